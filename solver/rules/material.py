"""Which pieces are on the board, wherever they stand."""

import re
from typing import NamedTuple

from solver.rules.errors import InputError, quoted
from solver.rules.position import Position
from solver.text import Message

#: The order of the letters in a material's name.
ORDER = "KRCNPAB"
_NAME = re.compile(r"(K[RCNPAB]*)V(K[RCNPAB]*)")
_OTHER_LETTERS = str.maketrans("HE", "NB")


class Material(NamedTuple):
    """Each side's pieces, as capital letters in the order `KRCNPAB`."""

    red: str
    black: str

    @staticmethod
    def of(position: Position) -> "Material":
        points = position.points
        red = "".join([letter * points.count(letter) for letter in ORDER])
        black = "".join([letter * points.count(letter.lower()) for letter in ORDER])
        return Material(red, black)

    @staticmethod
    def parse(text: str) -> "Material":
        """Read a name such as `KRvKAABB`, in either case and with its pieces in any order."""
        sides = _NAME.fullmatch(text.strip().upper().translate(_OTHER_LETTERS))
        if sides is None:
            raise InputError(
                Message(
                    "{text} is not a material: write Red's pieces, v, and Black's, as in KRvKAABB",
                    code="bad-material",
                    text=quoted(text),
                )
            )
        red, black = ("".join(sorted(side, key=ORDER.index)) for side in sides.groups())
        return Material(red, black)

    @property
    def name(self) -> str:
        return f"{self.red}v{self.black}"

    def swapped(self) -> "Material":
        return Material(self.black, self.red)

    def __str__(self) -> str:
        return self.name
