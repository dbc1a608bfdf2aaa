"""Moves as people write them."""

from collections.abc import Iterable
from enum import StrEnum

from solver.notation import spelling
from solver.rules import Move, Position


class Notation(StrEnum):
    ICCS = "iccs"
    WXF = "wxf"
    CHINESE = "chinese"


def write_move(position: Position, move: Move, notation: Notation) -> str:
    """Spell a move of the piece on `move.origin`, whoever is to move."""
    if notation == Notation.ICCS:
        return move.iccs
    spell = spelling.wxf if Notation(notation) is Notation.WXF else spelling.chinese
    return spell(position.points, move.origin.offset, move.target.offset) or move.iccs


def write_line(position: Position, moves: Iterable[Move], notation: Notation) -> list[str]:
    """Spell legal moves that follow each other."""
    written = []
    for move in moves:
        written.append(write_move(position, move, notation))
        position = position.play_unchecked(move)
    return written


def read_move(position: Position, text: str) -> Move:
    """The one legal move that `text` means, in any notation. Raises `InputError`.

    Ranks count from 0, as in ICCS, unless the move only makes sense with ranks from 1.
    """
    # Imported late: most runs read no move, and its patterns take time to compile.
    from solver.notation.move_text import first_rank_of, resolve

    return resolve(position, text, first_rank_of(position, [text]))
