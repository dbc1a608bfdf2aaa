"""The facts of one explanation, and how to lay out what is said about them."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from solver.formats import write_move
from solver.render.words import Words
from solver.rules import Move, Position
from solver.rules.lines import position_after
from solver.text.phrasing import columns

_WIDTH = 88
#: Keeps a move with its number when a line is wrapped.
_GLUE = "\0"
#: A line may break after a space or after Chinese punctuation.
_PIECES = re.compile(r"[^ ，。；：、]*[，。；：、]* *")
_HAN = "[一-鿿]"
_LATIN_MOVE = r"(?:(?:[a-i][0-9]){1,2}|[A-Z1-5][1-9+-][=+-][1-9])"


class Story:
    """`facts` is `Explanation.to_json()`, so every move given to a method here is in ICCS."""

    def __init__(self, facts: Mapping[str, Any], words: Words) -> None:
        self.facts = facts
        self.words = words
        self.say = words.say
        self.position = Position.from_fen(facts["fen"])
        self.attacker = words.side(self.position.side)
        self.defender = words.side(self.position.side.opponent)

    def after(self, line: Iterable[str]) -> Position:
        return position_after(self.position, line)

    def move(self, move: str, at: Position | None = None) -> str:
        return write_move(at or self.position, Move.of(move), self.words.notation)

    def moves(self, moves: Sequence[str], at: Position | None = None, either: bool = False) -> str:
        return self.words.listed([self.move(move, at) for move in moves], either=either)

    def line(self, line: Sequence[str], first_ply: int = 0) -> str:
        turns = self.words.turns(self.position, [Move.of(move) for move in line], first_ply)
        return "  ".join(turn.replace(" ", _GLUE) for turn in turns)

    def unknown(self, part: str, found: object = ()) -> list[str]:
        """The warning under a list that the budget cut short, if it did."""
        if part not in self.facts["unknown"]:
            return []
        if found:
            return [self.say("Whether there are more is unknown.", "是否还有其他，尚属未知。")]
        return [self.say("Unknown: the budget ran out.", "未知：搜索预算已用完。")]


def wrapped(text: str, indent: int = 0) -> str:
    """`text` broken to fit a terminal. Spaces at its start add to the indent of every row."""
    indent += len(text) - len(text.lstrip(" "))
    rows = [" " * indent]
    for piece in _PIECES.findall(_spaced(text.lstrip(" "))):
        if rows[-1].strip() and columns(rows[-1] + piece.rstrip()) > _WIDTH:
            rows.append(" " * (indent + 2 * bool(indent)))
        rows[-1] += piece
    return "\n".join(row.rstrip() for row in rows).replace(_GLUE, " ")


def _spaced(text: str) -> str:
    """Set moves in ICCS or WXF off from Chinese words; moves in Chinese notation need no space."""
    text = re.sub(f"(?<={_HAN})(?={_LATIN_MOVE})", " ", text)
    return re.sub(f"({_LATIN_MOVE})(?={_HAN})", r"\1 ", text)
