"""The rules of Minesweeper."""

from enum import Enum, auto
from itertools import product
from random import Random

from solver.extras.errors import BadValueError
from solver.text import say

SIZE = 10
MINES = 10

#: A row and a column, from the top left.
Spot = tuple[int, int]
SPOTS: tuple[Spot, ...] = tuple(product(range(SIZE), range(SIZE)))


class Look(Enum):
    """What the player sees on a square."""

    HIDDEN = auto()
    FLAGGED = auto()
    OPEN = auto()
    MINE = auto()


def neighbours(spot: Spot) -> list[Spot]:
    rows, cols = (range(max(0, at - 1), min(SIZE, at + 2)) for at in spot)
    return [other for other in product(rows, cols) if other != spot]


class Minefield:
    """One game. With `flood`, a square with no mined neighbour opens its neighbours too."""

    def __init__(self, rng: Random, *, flood: bool = True) -> None:
        self.mines = frozenset(rng.sample(SPOTS, MINES))
        self.opened: set[Spot] = set()
        self.flags: set[Spot] = set()
        self.exploded: Spot | None = None
        self._flood = flood

    @property
    def won(self) -> bool:
        """Whether every square is open or flagged."""
        return len(self.opened) + len(self.flags) == len(SPOTS)

    @property
    def lost(self) -> bool:
        return self.exploded is not None

    @property
    def over(self) -> bool:
        return self.won or self.lost

    @property
    def flags_left(self) -> int:
        return MINES - len(self.flags)

    def mines_near(self, spot: Spot) -> int:
        return len(self.mines.intersection(neighbours(spot)))

    def look(self, spot: Spot) -> Look:
        if spot not in SPOTS:
            raise BadValueError(say("{spot} is off the grid", spot=spot))
        if self.over and spot in self.mines:
            return Look.MINE
        if spot in self.opened:
            return Look.OPEN
        return Look.FLAGGED if spot in self.flags else Look.HIDDEN

    def open(self, spot: Spot) -> None:
        if self.look(spot) is not Look.HIDDEN or self.over:
            return
        if spot in self.mines:
            self.exploded = spot
            return
        pending = {spot}
        while pending:
            self.opened.add(spot := pending.pop())
            if self._flood and not self.mines_near(spot):
                pending |= set(neighbours(spot)) - self.opened - self.flags

    def toggle_flag(self, spot: Spot) -> None:
        look = self.look(spot)
        if self.over:
            return
        if look is Look.FLAGGED:
            self.flags.remove(spot)
        elif look is Look.HIDDEN and self.flags_left:
            self.flags.add(spot)
