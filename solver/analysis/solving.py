"""Solving one record, with its proof checked, in a form that another process can run."""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple

from solver.proof import Mode, ProofError, Solution, verify
from solver.rules import Position
from solver.search import Budget, solve


class Task(NamedTuple):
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

    def __call__(self, task: Task | None) -> Solved | None:
        """`None` holds the place of a record that could not be read."""
        if task is None:
            return None
        started = time.monotonic()
        solution = solve(
            *task,
            self.budget,
            max_mate=self.max_mate,
            first=self.first,
            certify=self.keep_certificate or self.check,
            on_progress=self.on_progress,
        )
        if not self.check or solution.certificate is None:
            return Solved(solution, verified=False)
        try:
            verify(solution.certificate)
        except ProofError as error:
            return Solved(solution, verified=False, rejection=str(error))
        certificate = solution.certificate if self.keep_certificate else None
        seconds = time.monotonic() - started
        return Solved(replace(solution, certificate=certificate, seconds=seconds), verified=True)
