"""FEN text, in the dialects that people paste, to and from a bare board."""

import re

from solver.rules.errors import IllegalPositionError, quoted
from solver.rules.pieces import EMPTY, PIECES, Colour
from solver.rules.squares import COLS, ROWS

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"

_SIDES = {"w": Colour.RED, "r": Colour.RED, "b": Colour.BLACK}
_EXPAND = str.maketrans(
    {str(n): EMPTY * n for n in range(1, 10)} | {"H": "N", "h": "n", "E": "B", "e": "b"}
)
_KNOWN = frozenset(PIECES) | frozenset("123456789HhEe")


def parse(text: str) -> tuple[str, Colour]:
    """Return the ninety points and the side to move, or raise with every defect of the text."""
    board, *fields = text.split() or [""]
    ranks = board.split("/")
    if len(ranks) != ROWS:
        raise IllegalPositionError(
            f"{quoted(text.strip())} is not a FEN: "
            f"it needs {ROWS} ranks separated by '/', and has {len(ranks)}"
        )
    defects = []
    rows = [rank.translate(_EXPAND) for rank in ranks]
    for number, (rank, row) in enumerate(zip(ranks, rows, strict=True)):
        if len(row) == COLS and _KNOWN.issuperset(rank):
            continue
        place = f"rank {ROWS - 1 - number} ({quoted(rank)})"
        if unknown := sorted(set(rank) - _KNOWN):
            defects.append(f"{place} has an unknown letter {quoted(unknown[0])}")
        else:
            defects.append(f"{place} has {len(row)} points, not {COLS}")
    side = _SIDES.get(fields[0].lower()) if fields else Colour.RED
    if side is None:
        defects.append(f"unknown side to move {quoted(fields[0])}: use w or b")
    if stray := [field for field in fields[1:] if field != "-" and not field.isdecimal()]:
        defects.append(f"unexpected {quoted(stray[0])} after the side to move")
    if defects or side is None:
        raise IllegalPositionError(*defects)
    return "".join(rows), side


def write(points: str, side: Colour) -> str:
    board = "/".join([points[at : at + COLS] for at in range(0, ROWS * COLS, COLS)])
    packed = re.sub(r"\.+", lambda gap: str(len(gap[0])), board)
    return f"{packed} {'w' if side is Colour.RED else 'b'}"
