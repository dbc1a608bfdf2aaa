"""What has been proved of one puzzle so far."""

from contextlib import AbstractContextManager
from dataclasses import replace

from solver.analysis.audit.genres import genre_of
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.record_tree import RecordTree
from solver.analysis.audit.results import Code, Dual, Finding, PlayedLine
from solver.analysis.audit.searches import Searches
from solver.analysis.genre import Genre
from solver.proof import Mode, Outcome, Solution, Value
from solver.rules import Move, Position, Rules
from solver.search import Prover
from solver.search.backends.interface import MAX_MATE
from solver.search.solver import Solver


class Case:
    def __init__(self, puzzle: Puzzle, solver: Solver, as_mate: bool) -> None:
        self.puzzle = puzzle
        self.searches = Searches(solver.under(puzzle.rules or Rules.WXF))
        self.printed = PlayedLine.of(puzzle.position, puzzle.printed)
        claim = puzzle.claim
        may_win = not claim.readings or Value.WIN in claim.readings
        self.genre = Genre.PUZZLE if as_mate else genre_of(puzzle, self.searches)
        is_told = as_mate or puzzle.genre is Genre.PUZZLE
        #: Whether a second solution or a shorter mate counts against the record.
        self.is_mate_puzzle = self.genre is Genre.PUZZLE and (
            puzzle.asks_for_a_mate or (is_told and may_win)
        )
        #: Whether every attacking move has to check, because the record or the user says so.
        self.needs_checks = may_win and claim.by_checks and puzzle.mode is Mode.CHECKS
        #: The length to which the record is held. It is none if another place disputes the win.
        self.length = claim.length if claim.outcome is Value.WIN else None
        if self.length:
            self.length = min(self.length, MAX_MATE)
        #: Whether to look for the shortest mate and all its keys.
        self.needs_keys = self.is_mate_puzzle or bool(self.length)

        self.solution = Solution(position=puzzle.position, mode=puzzle.mode)
        self.outcome = Outcome(position=puzzle.position)
        #: Where no rules are chosen, and the Chinese ones may give another result.
        self.chinese_outcome: Outcome | None = None
        self.findings = puzzle.evident_findings()
        self.corrected: tuple[Move, ...] = ()
        self.duals: list[Dual] = []
        self.duals_in: str | None = None
        self.all_slower_keys = False
        #: Whether the budget has left open a slower key that would be a flaw.
        self.may_be_cooked = False
        #: The win is proved at each position of the printed line up to this ply.
        self.won_up_to = 0
        #: Whether every printed move is proved to keep to the stated length.
        self.keeps_length = not puzzle.printed
        #: All the printed moves, where they are to be judged.
        self.tree: RecordTree | None = None
        if puzzle.tree and not as_mate:
            self.tree = RecordTree(puzzle.position, puzzle.tree, self.searches.solver.rules)

    def note(self, finding: Finding | None) -> None:
        if finding and finding not in self.findings:
            self.findings.append(finding)

    def asking(
        self, mode: Mode | None = None, barred: Position | None = None
    ) -> AbstractContextManager[Prover]:
        """Questions about the claimant's mates, by default in the mode of the solution."""
        return self.searches.asking(
            self.solution.position.side, mode or self.solution.mode, None, barred
        )

    def withdraw(self, code: Code) -> None:
        self.findings = [finding for finding in self.findings if finding.code is not code]

    def found(self, *codes: Code) -> Finding | None:
        return next((finding for finding in self.findings if finding.code in codes), None)

    def take_solution(self, solution: Solution) -> None:
        """A checked solution of the diagram. A mate that is known already is never given up."""
        known = self.solution
        if known.mate and (solution.mate is None or solution.mate > known.mate):
            if solution.mode is known.mode:
                self.solution = _with_bounds(known, solution)
            return
        self.solution = _with_bounds(solution, known) if solution.mode is known.mode else solution
        if solution.mate and not (self.outcome.exact and self.outcome.mate != solution.mate):
            exact = self.outcome.exact
            self.outcome = self.solution.outcome()
            self.outcome = replace(self.outcome, exact=exact or self.outcome.exact)

    def take_outcome(self, outcome: Outcome) -> None:
        """An outcome of the diagram. The solution is kept in step, since both report `mate`."""
        known = self.solution
        if known.mate or (self.outcome.value and not outcome.value):
            return
        if outcome.mate and self.needs_checks:
            return
        self.outcome = outcome
        if outcome.mate:
            mate = Solution(
                position=known.position,
                mode=Mode.ANY,
                mate=outcome.mate,
                no_mate_within=outcome.mate - 1 if outcome.exact else 0,
                keys=outcome.line[:1],
                line=outcome.line,
                backend=known.backend,
            )
            self.solution = _with_bounds(mate, known) if known.mode is Mode.ANY else mate
        elif outcome.at_most is not Value.WIN:
            self.solution = replace(known, no_mate_at_all=True)

    def has_no_mate_within(self, length: int) -> bool:
        return self.solution.no_mate_at_all or self.solution.no_mate_within >= length


def _with_bounds(solution: Solution, other: Solution) -> Solution:
    """`solution`, with what `other` has ruled out in the same mode."""
    bound = max(solution.no_mate_within, other.no_mate_within)
    by_checks = max(solution.no_checks_mate_within, other.no_checks_mate_within, bound)
    return replace(solution, no_mate_within=bound, no_checks_mate_within=by_checks)
