"""A drill, as `book` and `compose` give it."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from solver.analysis.common.difficulty import DrillGrade
from solver.analysis.patterns.naming import Line
from solver.formats import MoveNode, Record
from solver.proof import Mode
from solver.rules import Colour, Move, Position
from solver.rules.bounds import Bounds, Value


class Task(StrEnum):
    MATE = "mate"
    WIN = "win"
    HOLD = "hold"

    def is_kept_by(self, value: Bounds) -> bool:
        """Whether a move with this value is proved to do for a drill."""
        return value.at_least.score >= (Value.DRAW if self is Task.HOLD else Value.WIN).score


@dataclass(frozen=True, kw_only=True)
class Drill:
    """If `student` is not to move in `position`, the first move of `line` sets the task."""

    title: str = ""
    position: Position
    student: Colour
    task: Task
    #: Best play down to the mate, or the most testing attack and how it is met.
    line: Line
    #: The student's moves to mate. None for a draw.
    mate: int | None
    #: The student's first moves that keep the result, with that of `line` first.
    keys: tuple[Move, ...]
    #: The places in `line` where the student has a choice, and one move alone keeps the result.
    only_moves: tuple[int, ...]
    difficulty: DrillGrade

    # What every puzzle has.
    mode = Mode.ANY
    patterns = ()

    @property
    def key(self) -> Move:
        return self.keys[0]

    @property
    def opening(self) -> Move | None:
        return None if self.position.side is self.student else self.line[0]

    def facts_json(self) -> dict[str, Any]:
        """What a record has no place for."""
        return {
            "task": str(self.task),
            "student": str(self.student),
            "keys": [key.iccs for key in self.keys],
            "only_moves": [index + 1 for index in self.only_moves],
            "patterns": [],
            "difficulty": self.difficulty.to_json(),
            "verified": True,
        }

    def record(self) -> Record:
        """One that states the result and no length, as an ending does."""
        root = MoveNode()
        root.extend(self.line)
        win = "1-0" if self.student is Colour.RED else "0-1"
        return Record(
            position=self.position,
            root=root,
            title=self.title,
            tags={"Result": win if self.task is Task.WIN else "1/2-1/2"},
            extra=self.facts_json(),
        )
