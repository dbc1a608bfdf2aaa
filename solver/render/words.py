"""What explanations and books both say, in English and in Chinese."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from solver.formats import Notation, write_line
from solver.rules import Colour, Kind, Move, Piece, Position
from solver.text.phrasing import listed, numbered_turns

_GRADES = ("入门", "简单", "中等", "较难", "高难")


class Language(StrEnum):
    ENGLISH = "en"
    CHINESE = "zh"

    @property
    def notation(self) -> Notation:
        """How its readers write moves unless they say otherwise."""
        return Notation.CHINESE if self is Language.CHINESE else Notation.ICCS


@dataclass(frozen=True, slots=True)
class Words:
    language: Language
    notation: Notation

    def say(self, english: str, chinese: str) -> str:
        return chinese if self.language is Language.CHINESE else english

    def side(self, colour: Colour) -> str:
        return self.say(colour.title(), "红方" if colour is Colour.RED else "黑方")

    def piece(self, colour: Colour, kind: str, square: str) -> str:
        character = Piece(colour, Kind(kind)).character
        return self.say(f"the {kind} on {square}", f"{square} 的{character}")

    def task(self, attacker: Colour, mate: int, checks: bool) -> str:
        """The stipulation of a puzzle."""
        side = self.side(attacker)
        if checks:
            return self.say(f"{side} mates in {mate}, all checks", f"{side}先行，{mate} 步连将杀")
        return self.say(f"{side} mates in {mate}", f"{side}先行，{mate} 步杀")

    def ending(self, status: str) -> str:
        return self.say(status, "困毙" if status == "stalemate" else "将死")

    def pattern(self, chinese: str, english: str) -> str:
        return self.say(f"{english} ({chinese})", chinese)

    def grade(self, level: int, name: str) -> str:
        return self.say(name, _GRADES[level - 1])

    def listed(self, items: Sequence[str], *, either: bool = False) -> str:
        """`a, b and c`, or `a, b or c`."""
        last = self.say(" or ", "或") if either else self.say(" and ", "和")
        return listed(items, last, self.say(", ", "、"))

    def turns(self, position: Position, line: Sequence[Move], first_ply: int = 0) -> list[str]:
        return numbered_turns(write_line(position, line, self.notation), first_ply)
