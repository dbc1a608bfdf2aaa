"""How hard a puzzle is likely to be for a person: a heuristic, never a proved fact."""

from abc import ABC, abstractmethod
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict, dataclass
from typing import Any

from solver.analysis.common.sacrifices import accepted_sacrifices
from solver.rules import Colour, InputError, Move, Position, movegen
from solver.rules.errors import quoted
from solver.text import Language, Message, localised

#: From level 1 up. JSON has the English.
GRADE_NAMES = (
    Message("beginner", context="difficulty"),
    Message("easy", context="difficulty"),
    Message("medium", context="difficulty"),
    Message("hard", context="difficulty"),
    Message("expert", context="difficulty"),
)
#: The highest score of each level but the last.
_CEILINGS = (1, 3, 6, 10)


@dataclass(frozen=True)
class _Features(ABC):
    """What makes a task hard, and what that adds up to."""

    @property
    @abstractmethod
    def score(self) -> int: ...

    @property
    def level(self) -> int:
        """From 1 to 5."""
        return 1 + bisect_left(_CEILINGS, self.score)

    @property
    def name(self) -> Message:
        return GRADE_NAMES[self.level - 1]

    def to_json(self) -> dict[str, Any]:
        summary = {"level": self.level, "name": self.name, "score": self.score}
        return summary | {"features": asdict(self)}


@dataclass(frozen=True)
class Grade(_Features):
    """The features of the main line that make a mate hard to see."""

    moves: int
    quiet_key: bool
    retreating_key: bool
    later_quiet_moves: int
    sacrifices: int

    @property
    def score(self) -> int:
        key = (2 if self.quiet_key else 0) + (1 if self.retreating_key else 0)
        return self.moves + key + self.later_quiet_moves + self.sacrifices


@dataclass(frozen=True)
class DrillGrade(_Features):
    """The features of the main line that make an ending hard to play."""

    #: To the mate, in a win.
    moves: int
    only_moves: int
    #: In a draw, the turns at which half of the moves or more would lose.
    narrow_turns: int

    @property
    def score(self) -> int:
        return self.moves // 4 + self.only_moves + self.narrow_turns


def grade(position: Position, line: Sequence[Move]) -> Grade:
    """The grade of a line that ends in mate."""
    board, red = position.points, position.side is Colour.RED
    quiet = []
    for ply, move in enumerate(line):
        board = movegen.after(board, move.origin.offset, move.target.offset)
        if ply % 2 == 0:
            quiet.append(not movegen.in_check(board, not red))
    advance = line[0].target.rank - line[0].origin.rank
    return Grade(
        moves=len(quiet),
        quiet_key=quiet[0],
        retreating_key=advance < 0 if red else advance > 0,
        later_quiet_moves=sum(quiet[1:]),
        sacrifices=sum(1 for _ in accepted_sacrifices(position, line)),
    )


def level_named(text: str | int) -> int:
    """The level of a grade given by its number, or by its name in any language."""
    wanted = str(text).strip().lower()
    for level, name in enumerate(GRADE_NAMES, 1):
        if wanted == str(level) or any(wanted == localised(name, each) for each in Language):
            return level
    raise InputError(
        Message(
            "{text} is not a difficulty: use 1 to 5, or beginner, easy, medium, hard, expert",
            code="unknown-difficulty",
            text=quoted(text),
        )
    )
