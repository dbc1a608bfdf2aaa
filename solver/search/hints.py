"""Proving a printed line from its end backwards.

Each position of the line is far easier once the next is proved, since its hardest defence is then
known to lose. The line only chooses where to search. What is proved on the way is true of its
position, and stays in the table; a wrong line costs time and nothing else.
"""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from solver.rules import InputError, Move, MoveLike, Position
from solver.search.backends.interface import Limit
from solver.search.clock import Clock

#: Searches a position, with only the given first moves if there are any. It returns True for a win,
#: False if more would not help, and None at the limit.
Search = Callable[[Position, Limit, tuple[Move, ...]], bool | None]


class _Stop(NamedTuple):
    """A position of the line with the attacker to move, and the printed move if there is one."""

    position: Position
    printed: tuple[Move, ...]


class Hint:
    """The part of a line that is still to be proved."""

    def __init__(self, start: Position, line: Iterable[MoveLike]) -> None:
        self._stops = _stops(start, line)
        self._turns = 0

    def __bool__(self) -> bool:
        return bool(self._stops)

    def follow(self, search: Search, clock: Clock, nodes: int) -> None:
        """Spend up to `nodes` on the last position that is not proved, and on one before it.

        The line may be wrong, or its end too hard. So the earlier positions get a turn each, in
        which any move may be tried.
        """
        self._turns += 1
        last_node = clock.nodes + nodes * 3 // 4
        while self._stops and not clock.spent():
            position, printed = self._stops[-1]
            if search(position, clock.limit(last_node - clock.nodes), printed) is None:
                break
            self._stops.pop()
        if self._stops:
            place = -self._turns % len(self._stops)
            if search(self._stops[place].position, clock.limit(nodes // 4), ()):
                del self._stops[place:]


def _stops(start: Position, line: Iterable[MoveLike]) -> list[_Stop]:
    """The line is read as far as it is legal."""
    stops, position = [], start
    for written in line:
        try:
            after = position.play(written)
        except InputError:
            break
        if position.side is start.side:
            stops.append(_Stop(position, (Move.of(written),)))
        position = after
    if stops and position.side is start.side:
        stops.append(_Stop(position, ()))
    return stops
