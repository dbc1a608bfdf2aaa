"""Colours and pieces."""

from enum import StrEnum
from typing import NamedTuple

from solver.rules.errors import InputError, quoted
from solver.text import Message


class Colour(StrEnum):
    RED = "red"
    BLACK = "black"

    @property
    def opponent(self) -> "Colour":
        return Colour.BLACK if self is Colour.RED else Colour.RED


class Kind(StrEnum):
    GENERAL = "general"
    ADVISOR = "advisor"
    ELEPHANT = "elephant"
    HORSE = "horse"
    CHARIOT = "chariot"
    CANNON = "cannon"
    SOLDIER = "soldier"


class Piece(NamedTuple):
    colour: Colour
    kind: Kind

    @staticmethod
    def of(value: "Piece | str") -> "Piece":
        """A piece, from itself or from its letter in a FEN or a board file."""
        if isinstance(value, Piece):
            return value
        piece = PIECES.get(str(value).translate(_FROM_BOARD_LETTERS))
        if piece is None:
            raise InputError(
                Message(
                    "{text} is not a piece: use one of KABNRCP, in lower case for Black",
                    code="not-a-piece",
                    text=quoted(value),
                )
            )
        return piece

    @property
    def letter(self) -> str:
        """The FEN letter: one of `KABNRCP`, a capital for Red."""
        return _LETTER_OF[self]

    @property
    def character(self) -> str:
        """The simplified Chinese character."""
        return _CHARACTERS[self.letter]

    def __str__(self) -> str:
        return f"{self.colour} {self.kind}"


EMPTY = "."
LETTERS = {Colour.RED: "KABNRCP", Colour.BLACK: "kabnrcp"}
PIECES = {
    letter: Piece(colour, kind)
    for colour, letters in LETTERS.items()
    for letter, kind in zip(letters, Kind, strict=True)
}
_FROM_BOARD_LETTERS = str.maketrans("GEHSgehs", "KBNPkbnp")
_LETTER_OF = {piece: letter for letter, piece in PIECES.items()}
_CHARACTERS = dict(zip(PIECES, "帅仕相马车炮兵将士象马车炮卒", strict=True))
