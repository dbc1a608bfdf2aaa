"""New puzzles as diagrams."""

from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.compose.run import Composed
from solver.analysis.drills.drill import Drill
from solver.formats import Notation
from solver.render.tasks import task_of
from solver.render.terminal.prose import DrawBoard
from solver.render.terminal.puzzle import puzzle_lines
from solver.text import say


def composed_text(puzzle: ProvedPuzzle | Drill, draw: DrawBoard, notation: Notation) -> str:
    task = task_of(puzzle)
    remarks = "".join(f"  {line}\n" for line in puzzle_lines(puzzle, notation))
    return f"{puzzle.title}  {task}\n\n{draw(puzzle.position, {})}\n\n{remarks}"


def summary_text(composed: Composed[ProvedPuzzle] | Composed[Drill]) -> str:
    return say(
        "Composed {puzzles} in {seconds:.1f} s. Attempts: {attempts:,}. Twins dropped: {twins:,}.",
        puzzles=say("{count:,} puzzle", plural="{count:,} puzzles", count=len(composed.puzzles)),
        seconds=composed.seconds,
        attempts=composed.attempts,
        twins=composed.twins,
    )
