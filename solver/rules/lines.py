"""Playing through a line of moves that are known to be legal."""

from collections.abc import Iterable, Iterator
from functools import reduce
from itertools import accumulate

from solver.rules.moves import Move, MoveLike
from solver.rules.position import Position


def positions_along(position: Position, line: Iterable[Move]) -> Iterator[Position]:
    """The position before each move, and then the last one."""
    return accumulate(line, Position.play_unchecked, initial=position)


def position_after(position: Position, line: Iterable[MoveLike]) -> Position:
    return reduce(Position.play_unchecked, map(Move.of, line), position)
