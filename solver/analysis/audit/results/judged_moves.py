"""What is proved after each printed move, from the view of the side to move in the diagram."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solver.rules import Move, Position
from solver.rules.bounds import Bounds, Value
from solver.rules.lines import positions_along


class Ply(NamedTuple):
    """A move of the main line."""

    bounds: Bounds = Bounds()
    #: Every other move has a worse result. A slower win, or a quicker loss, is the same result.
    forced: bool = False
    #: There are other moves, and they all lose.
    others_lose: bool = False

    def to_json(self) -> dict[str, Any]:
        return self.bounds.to_json() | {"forced": self.forced, "others_lose": self.others_lose}


class Variation(NamedTuple):
    #: The line that it leaves: 0 is the main line, and 1 the first variation.
    parent: int
    #: How many of that line's own moves are played before it.
    leaves_after: int
    moves: tuple[Move, ...]
    #: For each move, the result after it if that is proved.
    outcomes: tuple[Value | None, ...]

    def to_json(self) -> dict[str, Any]:
        return self._asdict() | {
            "moves": [move.iccs for move in self.moves],
            "outcomes": [str(value or "unknown") for value in self.outcomes],
        }


class Fork(NamedTuple):
    """Where a variation begins: the position, and the plies that lead there from the diagram."""

    position: Position
    ply: int
    #: How many variations it lies within.
    depth: int


def forks(
    diagram: Position, printed: Sequence[Move], variations: Sequence[Variation]
) -> Iterator[Fork]:
    """That of each variation, in turn."""
    starts = [Fork(diagram, 0, -1)]
    along = [list(positions_along(diagram, printed))]
    for parent, leaves_after, moves, _ in variations:
        above = starts[parent]
        starts.append(Fork(along[parent][leaves_after], above.ply + leaves_after, above.depth + 1))
        yield starts[-1]
        along.append(list(positions_along(starts[-1].position, moves)))
