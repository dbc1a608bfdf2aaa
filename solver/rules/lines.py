"""Playing through a line of moves. Unless it says otherwise, a function trusts them to be legal."""

from collections.abc import Iterable, Iterator, Sequence
from functools import reduce
from itertools import accumulate

from solver.rules.errors import InputError
from solver.rules.moves import Move, MoveLike
from solver.rules.position import Position
from solver.rules.rule_sets import Rules


def positions_along(position: Position, line: Iterable[Move]) -> Iterator[Position]:
    """The position before each move, and then the last one."""
    return accumulate(line, Position.play_unchecked, initial=position)


def position_after(position: Position, line: Iterable[MoveLike]) -> Position:
    return reduce(Position.play_unchecked, map(Move.of, line), position)


def legal_part(position: Position, line: Iterable[MoveLike]) -> tuple[Move, ...]:
    """The moves of any line, up to the first that cannot be played."""
    moves = []
    for move in line:
        try:
            position = position.play(move)
        except InputError:
            break
        moves.append(Move.of(move))
    return tuple(moves)


def ply_at_move_limit(
    position: Position, line: Sequence[Move], rules: Rules, plies_before: int = 0
) -> int | None:
    """After how many plies a draw may first be claimed for want of a capture. A mate comes first.

    `plies_before` were played without a capture before `position`.
    """
    plies = plies_before
    if plies + len(line) < 2 * rules.move_limit:
        return None
    for ply, reached in enumerate(positions_along(position, line)):
        if plies >= 2 * rules.move_limit and reached.has_legal_move():
            return ply
        plies = 0 if ply < len(line) and reached.piece_at(line[ply].target) else plies + 1
    return None


def passes_move_limit(position: Position, line: Sequence[Move], rules: Rules) -> bool:
    """Whether a draw could be claimed before the line's end."""
    ply = ply_at_move_limit(position, line, rules)
    return ply is not None and ply < len(line)
