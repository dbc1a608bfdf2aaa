"""How hard a puzzle is likely to be for a person: a heuristic, never a proved fact."""

from bisect import bisect_left
from typing import Any, NamedTuple

from solver.analysis.sacrifices import accepted_sacrifices
from solver.proof import Solution
from solver.rules import Colour, movegen

NAMES = ("beginner", "easy", "medium", "hard", "expert")
#: The highest score of each level but the last.
_CEILINGS = (1, 3, 6, 10)


class Grade(NamedTuple):
    """The features of the main line that make a mate hard to see, and what they add up to."""

    moves: int
    quiet_key: bool
    retreating_key: bool
    later_quiet_moves: int
    sacrifices: int

    @property
    def score(self) -> int:
        key = 2 * self.quiet_key + self.retreating_key
        return self.moves + key + self.later_quiet_moves + self.sacrifices

    @property
    def level(self) -> int:
        """From 1 to 5."""
        return 1 + bisect_left(_CEILINGS, self.score)

    @property
    def name(self) -> str:
        return NAMES[self.level - 1]

    def to_json(self) -> dict[str, Any]:
        summary = {"level": self.level, "name": self.name, "score": self.score}
        return summary | {"features": self._asdict()}


def grade(solution: Solution) -> Grade | None:
    """The grade of a solution's main line; `None` without a mate."""
    if solution.mate is None or not solution.line:
        return None
    board, red = solution.position.points, solution.position.side is Colour.RED
    quiet = []
    for ply, move in enumerate(solution.line):
        board = movegen.after(board, move.origin.offset, move.target.offset)
        if ply % 2 == 0:
            quiet.append(not movegen.in_check(board, not red))
    key = solution.line[0]
    advance = key.target.rank - key.origin.rank
    return Grade(
        moves=solution.mate,
        quiet_key=quiet[0],
        retreating_key=advance < 0 if red else advance > 0,
        later_quiet_moves=sum(quiet[1:]),
        sacrifices=sum(1 for _ in accepted_sacrifices(solution.position, solution.line)),
    )
