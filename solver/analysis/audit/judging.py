"""The verdict on one puzzle. It is given only once every verdict ahead of it is ruled out."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from solver.analysis.allowance import Allowance
from solver.analysis.audit import lines
from solver.analysis.audit.lines import Line
from solver.analysis.audit.puzzle import Puzzle, ends_in_mate
from solver.analysis.patterns import pattern_names
from solver.proof import Result, Solution
from solver.reports.entries import Entry, Verdict, new_entry
from solver.rules import Colour, Move, Position
from solver.search import Budget, OutOfBudgetError, Prover
from solver.search.backends.interface import MAX_MATE
from solver.search.prover import Sequel

#: With a printed line to go through, the first search leaves the rest of the budget for that.
_SOLVING_SHARE = 0.85
#: Once a claim is refuted, the true length is only evidence, and there may be no mate at all.
#: Looking for it gets this many times what the refutation took, and at least so many seconds.
_LONGER_MATE_FACTOR = 10
_LONGER_MATE_SECONDS = 0.5


def judge(puzzle: Puzzle, budget: Budget) -> Entry:
    """The verdict and its evidence. `finished` is false if more budget could add to either."""
    return _Case(puzzle, budget).entry()


class _Case:
    def __init__(self, puzzle: Puzzle, budget: Budget) -> None:
        self._allowance = Allowance(Colour(puzzle.side), puzzle.mode, budget)
        self._puzzle, self._budget = puzzle, budget
        self._position = Position(puzzle.points, Colour(puzzle.side))
        self._printed = Line.of(self._position, [Move.of(move) for move in puzzle.printed])
        self._mates = not puzzle.bad_move and ends_in_mate(self._printed.positions)
        self._claim = puzzle.mate
        if self._claim is None and self._mates and not puzzle.draw:
            self._claim = (len(puzzle.printed) + 1) // 2
        self._faults: list[dict[str, Any]] = []
        self._finished = True
        self._sequel: Sequel | None = None

    def entry(self) -> Entry:
        claim = self._claim
        first = self._allowance.share(_SOLVING_SHARE) if self._puzzle.printed else self._budget
        solution = self._solve(first, claim and min(claim, MAX_MATE))
        if claim and solution.mate is not None and solution.mate < claim:
            verdict = Verdict.SHORTER
            if solution.shortest:
                self._follow_line(solution, solution.mate)
        elif claim and (solution.no_mate_at_all or solution.no_mate_within >= claim):
            verdict = Verdict.REFUTED
            solution = self._refute(solution, claim)
        else:
            verdict = self._weigh(solution)
        if bad := self._puzzle.bad_move:
            fault = {"kind": "illegal", "ply": bad.ply, "move": bad.text, "defence": None}
            self._faults.append(fault | {"reason": bad.reason})
        duals = self._duals(solution, verdict)
        return new_entry(
            verdict,
            solution,
            claim=claim,
            claims_draw=self._puzzle.draw,
            printed=list(self._puzzle.printed),
            faults=self._faults,
            **duals,
            patterns=pattern_names(solution) if solution.mate else [],
            finished=self._finished,
            nodes=self._allowance.nodes,
            seconds=round(self._allowance.seconds, 6),
        )

    def _weigh(self, solution: Solution) -> Verdict:
        """The verdicts from `bad-line` on, for a puzzle not shown to be shorter or refuted."""
        if solution.mate is None or not solution.shortest:
            # While a claim is open, `shorter` or `refuted` may yet apply, whatever else is wrong.
            illegal = self._puzzle.bad_move and self._claim is None
            return Verdict.BAD_LINE if illegal else Verdict.UNDECIDED
        followed = self._follow_line(solution, solution.mate)
        if self._faults or self._puzzle.bad_move:
            return Verdict.BAD_LINE
        if not followed:
            return Verdict.UNDECIDED
        if len(solution.keys) > 1:
            return Verdict.COOKED
        return Verdict.SOUND if solution.all_keys else Verdict.UNDECIDED

    def _follow_line(self, solution: Solution, mate: int) -> bool:
        """Note where the printed line misses the shortest mate. False if the budget ends first."""
        moves = self._printed.moves
        if tuple(moves) == solution.line[: len(moves)]:
            return True
        with self._asking() as prover:
            self._note(lines.first_miss(self._printed, solution, mate, prover))
            return True
        if solution.all_keys and moves[0] not in solution.keys:
            self._note(self._printed.fault("misses", 0))
        return False

    def _refute(self, refutation: Solution, claim: int) -> Solution:
        """Note the defence, and return the true solution if it is near, else `refutation`."""
        wanted = max(_LONGER_MATE_SECONDS, _LONGER_MATE_FACTOR * self._allowance.seconds)
        if self._printed.moves:
            self._note_overlooked_defence(min(claim, MAX_MATE))
        if refutation.no_mate_at_all:
            return refutation
        left, finished = self._allowance.share(1), self._finished
        capped = left.seconds is None or wanted < left.seconds
        longer = self._solve(replace(left, seconds=wanted) if capped else left, None)
        if longer.result is Result.UNKNOWN:
            self._finished = finished and capped
        if longer.mate == claim + 1 and not longer.shortest:
            # Joined, the bounds would meet, and promise best play of a line that may not be.
            return refutation
        bound = max(longer.no_mate_within, refutation.no_mate_within)
        by_checks = max(longer.no_checks_mate_within, refutation.no_checks_mate_within)
        return replace(
            refutation if longer.result is Result.UNKNOWN else longer,
            no_mate_within=bound,
            no_checks_mate_within=by_checks,
        )

    def _note_overlooked_defence(self, length: int) -> None:
        with self._asking() as prover:
            self._note(lines.overlooked_defence(self._printed, length, self._puzzle.mode, prover))

    def _duals(self, solution: Solution, verdict: Verdict) -> dict[str, Any]:
        """On the printed line where that is a whole solution, else on the proved one."""
        if solution.mate is None or not solution.shortest:
            return {}
        as_printed = self._mates and verdict in (Verdict.SOUND, Verdict.COOKED)
        found: list[dict[str, Any]] = []
        if solution.mate > 1:
            line = self._printed if as_printed else Line.of(self._position, solution.line)
            best = tuple(line.moves) == solution.line
            with self._asking() as prover:
                found.extend(lines.duals(line, solution.mate, best, prover))
        return {"duals": found, "duals_in": "printed" if as_printed else "line"}

    def _solve(self, budget: Budget, max_mate: int | None) -> Solution:
        # One table at a time keeps to the budget's memory.
        self._sequel = None
        self._sequel = Sequel(self._position, self._puzzle.mode, budget, max_mate)
        solution = self._sequel.solution
        self._allowance.nodes += solution.nodes
        if solution.result is not Result.NO_MATE and not (solution.shortest and solution.all_keys):
            self._finished = False
        return solution

    @contextmanager
    def _asking(self) -> Iterator[Prover]:
        """Questions on the table of the last search. The block ends quietly with the budget."""
        assert self._sequel is not None
        self._sequel.allow(self._allowance.share(1))
        try:
            yield self._sequel
        except OutOfBudgetError:
            self._finished = False
        finally:
            self._allowance.nodes += self._sequel.nodes

    def _note(self, fault: dict[str, Any] | None) -> None:
        if fault:
            self._faults.append(fault)
