"""The lines that follow the heading of a mined or composed puzzle."""

from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.drills.drill import Drill
from solver.analysis.patterns.catalogue import pattern_name
from solver.formats import Notation
from solver.render.words import turns
from solver.text import localised, say
from solver.text.phrasing import with_commas


def puzzle_lines(puzzle: ProvedPuzzle | Drill, notation: Notation) -> list[str]:
    lines = [
        say("Solution: {line}", line="  ".join(turns(puzzle.position, puzzle.line, notation))),
        say("Position: {fen}", fen=puzzle.position.fen()),
    ]
    if puzzle.patterns:
        names = with_commas([localised(pattern_name(pattern)) for pattern in puzzle.patterns])
        lines.append(say("Patterns: {names}", names=names))
    return [*lines, say("Difficulty: {name}", name=puzzle.difficulty.name)]
