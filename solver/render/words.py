"""What explanations, books and new puzzles all say, in the current language."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from solver.formats import Notation, write_line
from solver.proof import Mode
from solver.reports.pattern_names import pattern_name
from solver.rules import Colour, Kind, Move, Piece, Position
from solver.rules.names import side_name
from solver.text import Message, current_language, localised, say
from solver.text.phrasing import listed, numbered_turns


def stipulation(attacker: Colour, mate: int, mode: Mode) -> Message:
    """What a puzzle asks for: `Red mates in 3`."""
    side = side_name(attacker)
    if mode is Mode.CHECKS:
        return Message("{side} mates in {mate}, all checks", side=side, mate=mate)
    return Message("{side} mates in {mate}", side=side, mate=mate)


def pattern_label(pattern: str) -> str:
    """A pattern's name. An English one has the Chinese after it."""
    name = localised(pattern_name(pattern))
    return name if current_language().is_chinese else f"{name} ({pattern})"


def with_commas(items: Sequence[str]) -> str:
    """`a, b, c`."""
    return ("、" if current_language().is_chinese else ", ").join(items)


def all_of(items: Sequence[str]) -> str:
    """`a, b and c`."""
    if len(items) < 2:
        return "".join(items)
    return say("{others} and {last}", others=with_commas(items[:-1]), last=items[-1])


def one_of(items: Sequence[str]) -> str:
    """`a, b or c`."""
    if len(items) < 2:
        return "".join(items)
    return say("{others} or {last}", others=with_commas(items[:-1]), last=items[-1])


def turns(
    position: Position, line: Sequence[Move], notation: Notation, first_ply: int = 0
) -> list[str]:
    """A line as numbered pairs of moves, from `first_ply` (from 0) on."""
    return numbered_turns(write_line(position, line, notation), first_ply)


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
