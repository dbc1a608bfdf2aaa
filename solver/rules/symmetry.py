"""Positions that are the same puzzle, though mirrored or with the colours exchanged."""

from typing import NamedTuple

from solver.rules import Colour, Position

_ROWS = [slice(start, start + 9) for start in range(81, -1, -9)]


class Likeness(NamedTuple):
    """`board` is equal for all four forms of a position; the rest says which form this is."""

    board: str
    mirrored: bool
    colour_swapped: bool


def likeness(position: Position) -> Likeness:
    # Turning the rows over and reading the board backwards differ by exactly a mirror image.
    points = position.points
    turned = "".join([points[row] for row in _ROWS])
    swapped = position.side is Colour.BLACK
    if swapped:
        plain, mirrored = turned.swapcase(), points[::-1].swapcase()
    else:
        plain, mirrored = points, turned[::-1]
    return Likeness(min(plain, mirrored), mirrored < plain, swapped)
