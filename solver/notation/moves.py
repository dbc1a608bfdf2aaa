"""Moves as people write them."""

from collections.abc import Iterable
from enum import StrEnum

from solver.notation import spelling
from solver.rules import Move, Position
from solver.text import Language, current_language


class Notation(StrEnum):
    ICCS = "iccs"
    WXF = "wxf"
    CHINESE = "chinese"
    VIETNAMESE = "vietnamese"


def chosen_notation(notation: Notation | None, language: Language | None = None) -> Notation:
    """`notation`, or else the one that readers of the language use: by default, the current."""
    is_chinese = (language or current_language()).is_chinese
    return notation or (Notation.CHINESE if is_chinese else Notation.ICCS)


_SPELLERS = {
    Notation.WXF: spelling.wxf,
    Notation.CHINESE: spelling.chinese,
    Notation.VIETNAMESE: spelling.vietnamese,
}
_TRADITIONAL = str.maketrans("车马帅将进后", "車馬帥將進後")


def write_move(
    position: Position, move: Move, notation: Notation, *, traditional: bool | None = None
) -> str:
    """Spell a move of the piece on `move.origin`, whoever is to move.

    Chinese is in `traditional` characters or not; by default, as the current language is.
    """
    if notation == Notation.ICCS:
        return move.iccs
    spell = _SPELLERS[Notation(notation)]
    text = spell(position.points, move.origin.offset, move.target.offset) or move.iccs
    if traditional is None:
        traditional = current_language() is Language.TRADITIONAL_CHINESE
    return text.translate(_TRADITIONAL) if traditional else text


def notation_words(notation: Notation) -> dict[str, object]:
    """For the script of a book's drills, in the current language's characters."""
    signs = spelling.signs_of(notation)
    table = _TRADITIONAL if current_language() is Language.TRADITIONAL_CHINESE else {}
    return {
        "name": notation,
        "pieces": {letter: sign.translate(table) for letter, sign in signs.pieces.items()},
        "directions": {key: sign.translate(table) for key, sign in signs.directions.items()},
        "places": {count: sign.translate(table) for count, sign in signs.places.items()},
        "redDigits": signs.red_digits,
    }


def write_line(
    position: Position,
    moves: Iterable[Move],
    notation: Notation,
    *,
    traditional: bool | None = None,
) -> list[str]:
    """Spell legal moves that follow each other."""
    written = []
    for move in moves:
        written.append(write_move(position, move, notation, traditional=traditional))
        position = position.play_unchecked(move)
    return written


def read_move(position: Position, text: str) -> Move:
    """The one legal move that `text` means, in any notation. Raises `InputError`.

    Ranks count from 0, as in ICCS, unless the move only makes sense with ranks from 1. What
    is a legal move both in WXF and in Vietnamese notation is WXF.
    """
    # Imported late: most runs read no move, and its patterns take time to compile.
    from solver.notation.dialects import dialect_of
    from solver.notation.move_text import resolve

    return resolve(position, text, dialect_of(position, [text]))
