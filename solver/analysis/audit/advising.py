"""An engine's opinion of a diagram, and the printed moves that it thinks change the result."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results import Entry, Opinion, PlayedLine, Suspicion
from solver.analysis.common.consulting import consult, score_of
from solver.rules.bounds import Bounds
from solver.runtime.engines import Estimate
from solver.search import Budget

#: A score from this on is taken for a win, and one within that for a draw.
_WINNING, _LEVEL = 700, 150
#: What a move must lose, at the least, to be suspected.
_LEAST_LOSS = 600
#: A diagram that is settled needs only a short look.
_SETTLED_SECONDS = 0.2


class Advice(NamedTuple):
    opinion: Opinion | None
    suspicions: tuple[Suspicion, ...]
    warnings: tuple[str, ...]


def advice_on(puzzle: Puzzle, engine: str, budget: Budget, known: Entry | None = None) -> Advice:
    """Where `known` has the result of every printed move, the engine sees only the diagram."""
    line = PlayedLine.of(puzzle.position, puzzle.printed)
    if known and all(bounds.value for bounds in _proved_along(known)):
        line, budget = PlayedLine.of(puzzle.position, ()), replace(budget, seconds=_SETTLED_SECONDS)
    name, estimates, warnings = consult(engine, line.positions, budget)
    suspicions = [
        suspicion
        for suspicion in _suspicions(line, estimates)
        if len(suspicion.path) not in puzzle.mistakes
    ]
    return Advice(estimates[0] and Opinion(name, *estimates[0]), tuple(suspicions), warnings)


def with_advice(entry: Entry, advice: Advice) -> Entry:
    """A suspicion that is proved, one way or the other, is a suspicion no more."""
    along = _proved_along(entry)
    told = {finding.ply for finding in entry.findings if finding.outcome and not finding.has_path}
    suspicions = tuple(
        suspicion
        for suspicion in advice.suspicions
        if (ply := len(suspicion.path)) not in told and changes_result(along, ply) is None
    )
    notices = entry.notices + advice.warnings
    return replace(entry, opinion=advice.opinion, suspicions=suspicions, notices=notices)


def changes_result(along: Sequence[Bounds], ply: int) -> bool | None:
    """Whether a printed move does, where that is proved. `along` is for the side that begins."""
    before, after = (each if ply % 2 else each.for_opponent() for each in along[ply - 1 : ply + 1])
    if after.at_most.score < before.at_least.score:
        return True
    return False if after.at_least.score >= before.at_most.score else None


def _proved_along(entry: Entry) -> list[Bounds]:
    return [entry.outcome or Bounds(), *(ply.bounds for ply in entry.printed_plies)]


def _suspicions(line: PlayedLine, estimates: Sequence[Estimate | None]) -> Iterator[Suspicion]:
    for index, (best, answer) in enumerate(pairwise(estimates)):
        reply_score = score_of(line.positions[index + 1], answer)
        if best is None or reply_score is None or best.move == line.moves[index]:
            continue
        before, after = best.score, -reply_score
        loses_a_win = before >= _WINNING and after <= _LEVEL
        loses_a_draw = before >= -_LEVEL and after <= -_WINNING
        if (loses_a_win or loses_a_draw) and before - after >= _LEAST_LOSS:
            sign = -1 if index % 2 else 1
            yield Suspicion(line.moves[: index + 1], sign * before, sign * after, best.move)
