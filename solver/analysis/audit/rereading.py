"""Trying the other readings of a picture, before a finding is held against its book."""

from dataclasses import replace

from solver.analysis.audit.judging import judge
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results import Entry, Verdict
from solver.search import Budget


def unless_misread(entry: Entry, puzzle: Puzzle, budget: Budget) -> Entry:
    """`entry`, but undecided if the diagram may be another, against which nothing is proved."""
    if not entry.is_flawed:
        return entry
    for other in puzzle.other_readings:
        found = judge(other, budget, advise=False)
        # A line that is cut short says nothing, so a reading must keep the printed moves.
        if not found.is_flawed and len(other.printed) >= len(puzzle.printed):
            return replace(
                entry,
                verdict=Verdict.UNDECIDED,
                findings=(),
                corrected=(),
                misprint=None,
                other_reading=other.position.fen(),
                finished=found.finished,
                limit=found.limit,
            )
    return entry
