"""The pieces that a new puzzle may have, and those that it must."""

import re
import unicodedata
from typing import NamedTuple

from solver.rules import InputError
from solver.rules.errors import quoted
from solver.rules.validation import SET_SIZE
from solver.text import Message

#: What a side may have unless more is asked for. A game seldom ends with four soldiers advanced.
_FREE = "RRCCNNPPPAABB"
_SIDE = re.compile("K?([RCNPAB]*)")
_OTHER_LETTERS = str.maketrans(
    "GHES" + "帅帥将將" + "车車俥" + "炮砲包" + "马馬傌" + "兵卒" + "仕士" + "相象" + "对對胜勝",
    "KNBP" + "KKKK" + "RRR" + "CCC" + "NNN" + "PP" + "AA" + "BB" + "VVVV",
)


class PieceSet(NamedTuple):
    """Letters, one for each piece but the generals. Capitals are the attacker's."""

    allowed: str = _FREE + _FREE.lower()
    required: str = ""

    @staticmethod
    def parse(text: str) -> "PieceSet":
        """`KRNvKAA` gives both sides' pieces exactly. `KRN` leaves the defender's free."""
        plain = unicodedata.normalize("NFKC", text).upper().translate(_OTHER_LETTERS)
        sides = [_SIDE.fullmatch(side) for side in "".join(plain.split()).split("V")]
        pieces = [side[1] for side in sides if side]
        if len(pieces) != len(sides) or len(sides) > 2 or not plain.strip():
            raise InputError(
                Message(
                    "{text} is no material: write the attacker's pieces, v, and the defender's, "
                    "such as KRNvKAA, in the letters K R C N P A B",
                    code="bad-material",
                    text=quoted(text),
                )
            )
        if any(side.count(letter) > SET_SIZE[letter] for side in pieces for letter in side):
            raise InputError(
                Message(
                    "{text} has more pieces of one kind than a set has",
                    code="bad-material",
                    text=quoted(text),
                )
            )
        required = "".join(sorted(pieces[0] + "".join(pieces[1:]).lower()))
        return PieceSet(required if len(pieces) == 2 else required + _FREE.lower(), required)

    @property
    def is_exact(self) -> bool:
        return self.allowed == self.required

    @property
    def name(self) -> str:
        """Of the required pieces, as a table is named."""
        return material_name(self.required)

    def spare(self, board: str) -> str:
        """The pieces that may still be put on `board`."""
        return _without(self.allowed, board)

    def missing(self, board: str) -> str:
        """The pieces that must still be put on `board`."""
        return _without(self.required, board)

    def surplus(self, board: str) -> str:
        """The pieces of `board` that are not allowed."""
        return _without(re.sub("[.Kk]", "", board), self.allowed)


def material_name(letters: str) -> str:
    """`KRNvKA` for `RNa`."""
    attackers = "".join(kind * letters.count(kind) for kind in "RCNPAB")
    defenders = "".join(kind * letters.count(kind.lower()) for kind in "RCNPAB")
    return f"K{attackers}vK{defenders}"


def _without(letters: str, taken: str) -> str:
    kinds = dict.fromkeys(letters)
    return "".join(letter * max(0, letters.count(letter) - taken.count(letter)) for letter in kinds)
