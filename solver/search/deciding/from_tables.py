"""What the endgame tables say of a position, as evidence for each side."""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial

from solver import tables
from solver.proof import ClaimCertificate, Value
from solver.proof.certificate import TableNode
from solver.rules import Colour, Kind, Move, Position, Square
from solver.rules.bounds import Bounds
from solver.rules.chasing import is_idle
from solver.rules.goals import Goal, Question
from solver.rules.material import Material
from solver.rules.rule_sets import Rules
from solver.search.deciding.evidence import Evidence, claim_of
from solver.search.meter import Meter
from solver.search.stores import Stores
from solver.tables.rule_lines import line_to_perpetual_check

_GUARDS = (Kind.ADVISOR, Kind.ELEPHANT)
_PLIES_OF_A_DRAW = 6


def read_evidence(
    stores: Stores, meter: Meter, position: Position
) -> dict[Colour, Evidence] | None:
    """None if no table holds the position. What holds only under other rules is left out."""
    value = tables.probe(position) if stores.uses_tables else None
    if value is None:
        return None
    name = tables.table_name(position)
    found = {}
    for side, bounds in ((position.side, value), (position.side.opponent, value.for_opponent())):
        if bounds.at_least is not Value.LOSS and stores.rules in value.rules:
            found[side] = Evidence(
                at_least=bounds.at_least,
                length=bounds.mate,
                exact=bounds.exact,
                rules=bounds.rules,
                write=partial(_write, stores, meter, position, side, bounds),
                tables=frozenset([name] if name else []),
            )
    return found


def continuation(position: Position, rules: Rules) -> list[Move]:
    """Best play from a position in a table: to the mate, or a few moves that keep its value."""
    value = tables.probe(position)
    if value is None or rules not in value.rules:
        return []
    if value.by == "mate":
        return tables.best_line(position) or []
    if value.by is None:
        return _steady_line(position, _PLIES_OF_A_DRAW)
    return line_to_perpetual_check(tables.open_tablebase(), position) or _steady_line(position, 1)


def move_in_bitbase(position: Position, moves: Iterable[Move], goal: Goal) -> Move | None:
    """The first of `moves` that keeps the mover's claim. A bitbase cannot say which gets on."""

    def keeps_it(move: Move) -> bool:
        return tables.proves(Question(position.play_unchecked(move), position.side, goal))

    return next(filter(keeps_it, moves), None)


def _steady_line(position: Position, most_plies: int) -> list[Move]:
    line: list[Move] = []
    seen: set[Position] = set()
    while position not in seen and len(line) < most_plies:
        seen.add(position)
        move = _steady_move(position, seen)
        if move is None:
            break
        line.append(move)
        position = position.play_unchecked(move)
    return line


def _steady_move(position: Position, seen: set[Position]) -> Move | None:
    """Of the best moves, one that shows the result soon: a capture, or an idle repetition.

    A draw is shown without gifts. To throw a chariot away does not show that it cannot win.
    """
    values = tables.open_tablebase().move_values(position)
    merits = {
        move: (value.at_least.score, value.at_most.score, value.mated is None)
        for move, value in values.items()
        if value
    }
    best = max(merits.values(), default=None)
    is_drawn = best is not None and best[0] < Value.WIN.score and best[1] > Value.LOSS.score

    def clarity(move: Move) -> tuple[bool, bool, bool, bool]:
        after = position.play_unchecked(move)
        is_gift = is_drawn and _can_take(after, move.target)
        idle = is_idle(position.points, (move.origin.offset, move.target.offset))
        return not is_gift, bool(position.piece_at(move.target)), idle, after in seen

    return max((move for move in merits if merits[move] == best), key=clarity, default=None)


def _can_take(position: Position, moved: Square) -> bool:
    """Whether the side to move can take the piece that has just moved, or any but a guard."""
    victims = {move.target: position.piece_at(move.target) for move in position.legal_moves()}
    return moved in victims or any(
        piece and piece.kind not in _GUARDS for piece in victims.values()
    )


def _write(
    stores: Stores, meter: Meter, position: Position, side: Colour, bounds: Bounds
) -> ClaimCertificate | None:
    claimed = ClaimCertificate(
        claim=claim_of(bounds),
        side=side,
        fen=position.fen(),
        nodes=(),
        mate=bounds.mate,
        rules=bounds.rules,
    )
    if stores.has_kernel:
        from solver.search.deciding.graphs import write_for_file

        return write_for_file(stores, meter, claimed)
    reached, first = [position], None
    if position.side is not side:
        moves = position.legal_moves()
        reached = [position.play_unchecked(move) for move in moves]
        first = {move.iccs: index for index, move in enumerate(moves)}
    nodes = tuple(TableNode(Material.of(each).name) for each in reached)
    return replace(claimed, nodes=nodes, first=first)
