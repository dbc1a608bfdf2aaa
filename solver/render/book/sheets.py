"""How much of a printed sheet each puzzle needs, and which puzzles share one."""

from collections.abc import Sequence
from typing import NamedTuple

from solver.text.phrasing import columns

_COLUMNS, _ROWS = 3, 2
#: The lines to write on that fit under a diagram, and in a column beside it.
_LINES_UNDER, _LINES_BESIDE = 6, 15
#: The longest title, in Latin letters, that fits over a puzzle of one column and of two.
_TITLE_WIDTHS = (52, 300)


class Space(NamedTuple):
    """The columns and rows of a sheet that a puzzle takes, and how many lines it is given."""

    columns: int
    rows: int
    lines: int


def space_for(mate: int, title: str) -> Space:
    """There is a line for every move. A long mate has them beside its diagram."""
    title_width = columns(title)
    if mate <= _LINES_UNDER and title_width <= _TITLE_WIDTHS[0]:
        return Space(1, 1, _LINES_UNDER)
    lines = max(mate, _LINES_UNDER)
    if mate <= _LINES_BESIDE and title_width <= _TITLE_WIDTHS[1]:
        return Space(2, 1, lines)
    return Space(_COLUMNS, 1 if mate <= 2 * _LINES_BESIDE else _ROWS, lines)


def sheets(spaces: Sequence[Space]) -> list[list[int]]:
    """The places in `spaces` of the puzzles on each sheet. Their order is kept."""
    filled: list[list[int]] = []
    rows_left = columns_left = 0
    for place, space in enumerate(spaces):
        if space.columns > columns_left:
            if space.rows > rows_left:
                filled.append([])
                rows_left = _ROWS
            rows_left -= space.rows
            columns_left = _COLUMNS
        columns_left -= space.columns
        filled[-1].append(place)
    return filled
