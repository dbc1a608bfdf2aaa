"""What a puzzle or a drill asks for."""

from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.drills.drill import Drill, Task
from solver.render.words import stipulation
from solver.rules.names import side_name
from solver.text import localised, say


def task_of(puzzle: ProvedPuzzle | Drill) -> str:
    if not isinstance(puzzle, Drill):
        return localised(stipulation(puzzle.position.side, puzzle.mate, puzzle.mode))
    side = side_name(puzzle.student)
    if puzzle.task is Task.HOLD:
        return say("{side} to hold the draw", side=side)
    return say("{side} to win", side=side)
