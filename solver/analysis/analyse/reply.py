"""The move that xq plays in a game."""

from contextlib import closing
from typing import NamedTuple

from solver.proof import Outcome, Value
from solver.proof.analysis import Analysis
from solver.rules import Kind, Move, Position, Rules
from solver.rules.chasing import is_idle
from solver.rules.chinese.certain import Certain
from solver.rules.game import Game
from solver.search import Budget
from solver.search.solver import Solver

#: For choosing among moves of which nothing is proved.
_WORTH = {Kind.CHARIOT: 9, Kind.CANNON: 4, Kind.HORSE: 4, Kind.ADVISOR: 2, Kind.ELEPHANT: 2}
_BOARDS_FOR_THREATS = 100


class Reply(NamedTuple):
    move: Move
    is_proved_best: bool


def best_reply(game: Game, budget: Budget, rules: Rules) -> Reply | None:
    """The quickest win, a move that holds, or the longest defence. None if the game is over."""
    found = _analysed(game.position, budget, rules)
    allowed = [
        each for each in found.moves if not _forfeits(game, each.line[0], rules)
    ] or found.moves
    if not allowed:
        return None
    best = allowed[0]
    equals = [each.line[0] for each in allowed if _result(each) == _result(best)]
    position, whole = game.position, found.outcome
    # A draw is held only by a side that does not check or chase for ever, so idle moves come first.
    idle = _idle_moves(position, equals, rules)
    move = max(equals, key=lambda move: (_gain(position, move), move in idle))
    if best.by == "rule" and whole.line and whole.line[0] in equals:
        move = whole.line[0]
    is_proved = whole.value is not None and _result(best) == _result(whole)
    return Reply(move, is_proved and (whole.length is None or whole.exact))


def _analysed(position: Position, budget: Budget, rules: Rules) -> Analysis:
    """As far as the first moment when no more thought could find a better move."""
    with closing(Solver(budget, rules=rules).analyse(position)) as snapshots:
        for found in snapshots:
            whole = found.outcome
            if whole.exact and found.moves and _result(found.moves[0]) == _result(whole):
                break
    return found


def _result(outcome: Outcome) -> tuple[Value, Value, int | None]:
    return outcome.at_least, outcome.at_most, outcome.length


def _forfeits(game: Game, move: Move, rules: Rules) -> bool:
    repetition = game.play(move).repetition(rules)
    return repetition is not None and repetition.ruling.loser is game.position.side


def _idle_moves(position: Position, moves: list[Move], rules: Rules) -> list[Move]:
    test = Certain(_BOARDS_FOR_THREATS).is_idle if rules is Rules.CHINESE else is_idle
    return [
        move for move in moves if test(position.points, (move.origin.offset, move.target.offset))
    ]


def _gain(position: Position, move: Move) -> int:
    """What `move` captures, less the most that can be captured in return."""
    after = position.play_unchecked(move)
    losses = (_captured(after, reply) for reply in after.legal_moves())
    return _captured(position, move) - max(losses, default=0)


def _captured(position: Position, move: Move) -> int:
    piece = position.piece_at(move.target)
    return _WORTH.get(piece.kind, 1) if piece else 0
