"""A FEN among other text."""

import re

from solver.formats.common.draft import Draft
from solver.rules import fen
from solver.text.characters import fold

_RANKS = re.compile(
    r"(?<![A-Za-z0-9])[A-Za-z0-9]++(?: *+/ *+[^\s/|]++(?= *+/))*+ *+/ *+[A-Za-z0-9]*"
)
_FEN_CHARACTERS = "KABNRCPHEkabnrcphe123456789/ "
_TAIL = re.compile(
    r"(?:[\s,]++([A-Za-z]|(?i:red|white|black))(?![^\s|,;\"'\])]))?(?:\s++(?:-|\d++)(?![^\s|,;\"'\])]))*+"
)


def find_board(folded: str) -> re.Match[str] | None:
    """The ranks of a FEN in a folded line, even if they are too few or misspelt."""
    if "/" not in folded:
        return None
    best = max(_RANKS.finditer(folded), key=lambda found: found[0].count("/"), default=None)
    if best is None or best[0].count("/") >= 7:
        return best
    # What has fewer ranks may be a date, a fraction or a path.
    board = best[0]
    plausible = not board.strip(_FEN_CHARACTERS) and re.search("[1-9]", board)
    return best if plausible and (board.count("/") > 2 or re.search("[A-Za-z]", board)) else None


def read_fen(draft: Draft, folded: str, board: re.Match[str]) -> int:
    """Give `draft` the position whose ranks `find_board` found, and return where the FEN ends."""
    tail = _TAIL.match(folded, board.end())
    assert tail is not None
    draft.points, draft.side = fen.parse(f"{board[0].replace(' ', '')} {(tail[1] or 'w')[0]}")
    return tail.end()


def read_field(draft: Draft, text: str) -> list[str]:
    """Give `draft` the position of a field that holds a FEN. Returns any `moves ...` after it."""
    text, _, moves = fold(text).partition(" moves")
    if " /" in text or "/ " in text:
        text = "/".join(rank.strip() for rank in text.split("/"))
    draft.points, draft.side = fen.parse(text)
    return moves.split()
