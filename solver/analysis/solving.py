"""Solving one record, with its proof checked, in a form that another process can run."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.analysis.checking import check_solution
from solver.proof import Mode, ProofError, Solution
from solver.rules import Position
from solver.search import Budget, solve
from solver.text import Message


class Problem(NamedTuple):
    position: Position
    mode: Mode


class Solved(NamedTuple):
    solution: Solution
    verified: bool
    #: Why the checker rejected the proof. That is a fault in xq, and the mate is not to be shown.
    rejection: str = ""


@dataclass(frozen=True, slots=True, kw_only=True)
class Solver:
    budget: Budget
    max_mate: int | None
    first: bool
    keep_certificate: bool
    check: bool
    on_progress: Callable[[Solution], None] | None = None

    def __call__(self, problem: Problem | None) -> Solved | None:
        """`None` holds the place of a record that could not be read."""
        if problem is None:
            return None
        started = time.perf_counter()
        solution = solve(
            *problem,
            self.budget,
            max_mate=self.max_mate,
            first=self.first,
            certify=self.keep_certificate or self.check,
            on_progress=self.on_progress,
        )
        try:
            verified = self.check and check_solution(solution)
        except ProofError as error:
            rejection = Message(
                "internal error: the checker rejects the proof: {error}",
                code="proof-rejected",
                error=error,
            )
            return Solved(solution, verified=False, rejection=rejection)
        certificate = solution.certificate if self.keep_certificate else None
        seconds = time.perf_counter() - started
        return Solved(replace(solution, certificate=certificate, seconds=seconds), verified)
