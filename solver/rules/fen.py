"""FEN text, in the dialects that people paste, to and from a bare board."""

from solver.rules.errors import IllegalPositionError, quoted
from solver.rules.pieces import EMPTY, PIECES, Colour
from solver.rules.squares import COLS, ROWS
from solver.text import Message

START = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"

_SIDES = {"w": Colour.RED, "r": Colour.RED, "b": Colour.BLACK}
_EXPAND = str.maketrans(
    {str(n): EMPTY * n for n in range(1, 10)} | {"H": "N", "h": "n", "E": "B", "e": "b"}
)
_GAPS = [(EMPTY * n, str(n)) for n in range(COLS, 0, -1)]
_KNOWN = frozenset(PIECES) | frozenset("123456789HhEe")


def parse(text: str) -> tuple[str, Colour]:
    """Return the ninety points and the side to move, or raise with every defect of the text."""
    board, *fields = text.split() or [""]
    ranks = board.split("/")
    if len(ranks) != ROWS:
        raise IllegalPositionError(
            Message(
                "{text} is not a FEN: it needs 10 ranks separated by '/', and has {ranks}",
                code="not-a-fen",
                text=quoted(text.strip()),
                ranks=len(ranks),
            )
        )
    defects: list[str] = []
    rows = [rank.translate(_EXPAND) for rank in ranks]
    for number, (rank, row) in enumerate(zip(ranks, rows, strict=True)):
        if len(row) == COLS and _KNOWN.issuperset(rank):
            continue
        place = Message("rank {rank} ({text})", rank=ROWS - 1 - number, text=quoted(rank))
        if unknown := sorted(set(rank) - _KNOWN):
            defects.append(
                Message(
                    "{place} has an unknown letter {letter}",
                    code="unknown-letter",
                    place=place,
                    letter=quoted(unknown[0]),
                )
            )
        else:
            defects.append(
                Message(
                    "{place} has {points} points, not 9",
                    code="rank-length",
                    place=place,
                    points=len(row),
                )
            )
    side = _SIDES.get(fields[0].lower()) if fields else Colour.RED
    if side is None:
        defects.append(
            Message(
                "unknown side to move {side}: use w or b",
                code="unknown-side",
                side=quoted(fields[0]),
            )
        )
    if stray := [field for field in fields[1:] if field != "-" and not field.isdecimal()]:
        defects.append(
            Message(
                "unexpected {text} after the side to move",
                code="text-after-fen",
                text=quoted(stray[0]),
            )
        )
    if defects or side is None:
        raise IllegalPositionError(*defects)
    return "".join(rows), side


def write(points: str, side: Colour) -> str:
    board = "/".join([points[at : at + COLS] for at in range(0, ROWS * COLS, COLS)])
    for gap, digit in _GAPS:
        board = board.replace(gap, digit)
    return f"{board} {'w' if side is Colour.RED else 'b'}"
