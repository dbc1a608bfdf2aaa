"""Who wins after each move, by the endgame tables or by `decide`."""

from dataclasses import replace

from solver import tables
from solver.proof import Outcome, Value
from solver.rules import Move
from solver.rules.bounds import Bounds
from solver.search.meter import Meter
from solver.uci.searches.state import SearchState


def look_in_tables(state: SearchState) -> None:
    position, moves = state.position, state.moves
    if tables.probe(position) is None:
        return
    for move in state.request.allowed:
        value = tables.probe(position.play_unchecked(move))
        if value and state.request.rules in value.rules:
            moves.learn(_of_table(state, move, value.before_move()))
    for move in moves.ranked()[: state.request.lines]:
        known = moves.proved[move]
        if known.length and move not in state.finished:
            # Many long lines would overrun the clock, so only the first is sure to be followed.
            if not (state.finished and state.meter.is_late()):
                rest = tables.best_line(position.play_unchecked(move)) or []
                moves.learn(replace(known, line=(move, *rest)))
            state.finished.append(move)


def decide_moves(state: SearchState, meter: Meter) -> None:
    """Wins by rule, draws and long losses: of the position if that will do, else of each move."""
    if state.meter.is_spent():
        return
    request = state.request
    is_free = len(request.allowed) == len(state.position.legal_moves())
    if is_free and request.lines == 1 and not state.history.matters:
        _decide_position(state, meter)
    else:
        _decide_each(state, meter)
    state.show_what_is_proved()


def _of_table(state: SearchState, move: Move, value: Bounds) -> Outcome:
    """Moves that stay in a win by rule may go round for ever, so only `decide` can choose one."""
    if value.value is Value.WIN and value.by == "rule":
        value = Bounds(at_least=Value.DRAW)
    return Outcome(position=state.position, line=(move,), **value.fields())


def _decide_position(state: SearchState, meter: Meter) -> None:
    """Its upper bound is true of every move, and the rest of the move that begins its line."""
    outcome = state.solver.on(meter).decide(state.position)
    bound = Outcome(position=state.position, at_most=outcome.at_most, length=outcome.mated)
    for move in state.request.allowed:
        state.moves.learn(replace(bound, line=(move,)))
    if outcome.line:
        state.moves.learn(outcome)


def _decide_each(state: SearchState, meter: Meter) -> None:
    position, moves = state.position, state.moves
    open_moves = [move for move in moves.ranked() if moves.proved[move].value is None]
    for done, move in enumerate(open_moves):
        if state.meter.is_spent() or state.is_settled:
            break
        solver = state.solver.on(meter.part(1 / (len(open_moves) - done)))
        found = solver.decide(position.play_unchecked(move), certify=state.history.matters)
        moves.learn(found.before(position, move), found.certificates)
