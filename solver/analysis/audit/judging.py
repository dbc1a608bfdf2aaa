"""The verdict on one puzzle, with its evidence and what would put it right."""

import time
from dataclasses import replace

from solver.analysis.audit.case import Case
from solver.analysis.audit.certifying import is_certified
from solver.analysis.audit.misprints import likely_misprint
from solver.analysis.audit.puzzle import Puzzle, why_no_puzzle
from solver.analysis.audit.results import Code, Entry, Finding, Heading, Verdict
from solver.analysis.audit.results.findings import worst_first
from solver.analysis.audit.solutions import note_slower_keys
from solver.analysis.audit.verdicts import examine, verdict_of
from solver.analysis.patterns.naming import pattern_names
from solver.formats import BadRecord, Record
from solver.formats.carried import carried_json
from solver.formats.record import as_stored
from solver.proof import Mode, Solution
from solver.search import Budget
from solver.search.solver import Solver
from solver.text import Message


def judge(
    puzzle: Puzzle,
    budget: Budget | Solver,
    *,
    as_mate: bool = False,
    advise: bool = True,
    certify: bool = False,
) -> Entry:
    """Raises `ProofError` if the checker rejects a mate, which would be a fault in xq.

    `as_mate` asks for the shortest mate and its keys even where only a win is claimed, and for no
    slower keys. `advise` looks for a misprint in a diagram that fails. `certify` sends the
    negative half of the verdict to the checker too.
    """
    started, solver = time.monotonic(), Solver.of(budget)
    case = solver.afresh_if_false(lambda: _examined(Case(puzzle, solver, as_mate)))
    certified = is_certified(case) if certify else None
    diagram_fails = case.found(Code.WRONG_RESULT, Code.NO_MATE, Code.ILLEGAL_MOVE)
    misprint = likely_misprint(puzzle, case.searches) if advise and diagram_fails else None
    if misprint:
        # The variations were meant for that other diagram.
        case.findings = [finding for finding in case.findings if not finding.has_path]
    if not as_mate:
        note_slower_keys(case)
    nodes, seconds = case.searches.meter.nodes, time.monotonic() - started
    solution = replace(case.solution, certificate=None, nodes=nodes, seconds=seconds)
    outcome, tree = case.outcome, case.tree
    proved = outcome.says_anything or case.chinese_outcome is not None
    return Entry(
        verdict=verdict_of(case),
        genre=case.genre,
        claim=puzzle.claim,
        printed=puzzle.printed,
        corrected=case.corrected,
        solution=solution,
        outcome=outcome,
        chinese_outcome=case.chinese_outcome,
        chosen_rules=puzzle.rules,
        verified=proved or any(finding.outcome for finding in case.findings),
        full_proof=certified,
        findings=worst_first(case.findings),
        all_slower_keys=case.all_slower_keys,
        duals=tuple(case.duals),
        duals_in=case.duals_in,
        plies=tree.plies() if tree else (),
        variations=tree.variations() if tree else (),
        tree_digest=puzzle.tree_digest(),
        all_lose_but=tree.all_lose_but() if tree else None,
        patterns=tuple(pattern_names(solution)),
        misprint=misprint,
        finished=case.searches.finished,
        limit=case.searches.limit(),
        budget=budget.limits() if isinstance(budget, Budget) else None,
    )


def _examined(case: Case) -> Case:
    examine(case)
    return case


def heading_of(record: Record | BadRecord, puzzle: Puzzle | None = None) -> Heading:
    read, carried = as_stored(record), carried_json(record)
    return Heading(
        source=record.source,
        record=record.number,
        title=record.title,
        digest=puzzle.digest() if puzzle else None,
        warnings=tuple(record.warnings) if isinstance(record, Record) else (),
        tags=carried["tags"],
        fields=carried["fields"],
        scan=read.scan._replace(other_records=()) if read and read.scan else None,
    )


def unjudged(record: Record | BadRecord, mode: Mode | None = None) -> Entry | None:
    """The entry of a record that is invalid or no puzzle, and so needs no search."""
    if isinstance(record, Record):
        if not (reason := why_no_puzzle(record)):
            return None
        solution = Solution(position=record.position, mode=mode or record.mode or Mode.ANY)
        return Entry(
            verdict=Verdict.SKIPPED, heading=heading_of(record), solution=solution, reason=reason
        )
    heading = heading_of(record)
    if record.is_heading:
        empty = Message("a heading over an empty board", code="heading")
        return Entry(verdict=Verdict.SKIPPED, heading=heading, reason=empty)
    findings = (Finding(Code.UNREADABLE),)
    return Entry(verdict=Verdict.INVALID, heading=heading, findings=findings, error=record.error)
