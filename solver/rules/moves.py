"""A move as two points, with its ICCS spelling and its geometry."""

import re
from typing import NamedTuple, TypeAlias

from solver.rules.errors import InputError, quoted
from solver.rules.pieces import Colour
from solver.rules.squares import Square, SquareLike
from solver.text import Message


class Move(NamedTuple):
    origin: Square
    target: Square

    @staticmethod
    def of(value: "MoveLike") -> "Move":
        """Read `"h2e2"`, `"H2-E2"` or a pair of squares. Legality is not checked."""
        if not isinstance(value, str):
            return Move(Square.of(value[0]), Square.of(value[1]))
        parts = re.fullmatch(r"([a-i][0-9])-?([a-i][0-9])", value.strip().lower())
        if parts is None:
            raise InputError(
                Message(
                    "{text} is not an ICCS move such as h2e2", code="not-a-move", text=quoted(value)
                )
            )
        return Move(Square.of(parts[1]), Square.of(parts[2]))

    @property
    def iccs(self) -> str:
        return self.origin.iccs + self.target.iccs

    def crosses_river(self) -> bool:
        return self.origin.over_river(Colour.RED) != self.target.over_river(Colour.RED)

    def passes(self) -> tuple[Square, ...]:
        """The points passed on the way: along a line, a horse's leg, or an elephant's eye."""
        row, col = self.origin
        rows, cols = self.target.row - row, self.target.col - col
        down, right = (rows > 0) - (rows < 0), (cols > 0) - (cols < 0)
        shape = abs(rows), abs(cols)
        if shape == (2, 1):
            return (Square(row + down, col),)
        if shape == (1, 2):
            return (Square(row, col + right),)
        if 0 in shape or shape in ((1, 1), (2, 2)):
            return tuple(Square(row + n * down, col + n * right) for n in range(1, max(shape)))
        raise InputError(
            Message(
                "no piece moves from {origin} to {target}",
                code="not-a-move",
                origin=self.origin,
                target=self.target,
            )
        )

    def mirrored(self) -> "Move":
        return Move(self.origin.mirrored(), self.target.mirrored())

    def flipped(self) -> "Move":
        """The same move in `Position.colour_swapped`."""
        return Move(self.origin.flipped(), self.target.flipped())

    def __str__(self) -> str:
        return self.iccs


MoveLike: TypeAlias = Move | str | tuple[SquareLike, SquareLike]
