"""Solving records: each one's shortest mate and keys, or the bounds that its budget allows."""

import sys
import time
from collections.abc import Callable, Generator, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

from solver.analysis.common.checking import check_solution
from solver.analysis.common.records import map_records
from solver.formats import BadRecord, Record
from solver.formats.carried import carried_json
from solver.proof import FullCertificate, Mode, Proof, Result, Solution, verify_claim
from solver.proof.certificate import ProofNode, TableNode
from solver.rules import Position, Rules
from solver.rules.lines import passes_move_limit
from solver.runtime.workers import processes_for
from solver.search import Budget
from solver.search.solver import Solver
from solver.text import Message


class SolveOptions(NamedTuple):
    #: For each record. Its `threads` are all the cores to use, as processes or as threads.
    budget: Budget
    #: `None` leaves it to each record, and then allows any move.
    mode: Mode | None = None
    max_mate: int | None = None
    #: Stop at the first proof, however long.
    first: bool = False
    #: Run the checker on each mate.
    check: bool = True
    keep_certificate: bool = False
    #: Also prove that there is no shorter mate and no other key, or else no mate.
    full_proof: bool = False
    #: Read endgame tables, and build one that fits the budget.
    tables: bool = True
    #: They only set the limit on moves without a capture, which a mate may pass.
    rules: Rules = Rules.WXF


class SolvedRecord(NamedTuple):
    record: Record
    solution: Solution
    #: Whether the checker has accepted the mate.
    verified: bool
    warnings: list[str]
    #: What would build a table that settles an undecided record.
    build_command: str | None
    #: It has passed the checker.
    full_proof: FullCertificate | None
    rules: Rules

    @property
    def passes_move_limit(self) -> bool:
        return passes_move_limit(self.solution.position, self.solution.line, self.rules)

    def to_json(self) -> dict[str, Any]:
        known = {"record": self.record.number, "title": self.record.title}
        more = {
            "verified": self.verified,
            "full_proof": self.full_proof is not None,
            "build_command": self.build_command,
            "passes_move_limit": self.passes_move_limit,
        }
        return known | carried_json(self.record) | self.solution.to_json() | more


def solve_records(
    records: Iterable[Record | BadRecord],
    options: SolveOptions,
    on_progress: Callable[[Solution], None] | None = None,
) -> Generator[SolvedRecord | BadRecord, None, None]:
    """An answer for each record, in order. One that has no answer to show comes back bad.

    `on_progress` is given the bounds now and then, unless the records go to other processes.
    """
    cores = options.budget.threads
    processes, records = processes_for(records, cores)
    options = options._replace(budget=replace(options.budget, threads=cores // processes))
    job = partial(_solve, options, on_progress if processes == 1 else None)

    def problem(record: Record) -> tuple[Position, Mode]:
        return record.position, options.mode or record.mode or Mode.ANY

    with closing(map_records(job, records, processes, problem)) as results:
        for result in results:
            if isinstance(result, BadRecord):
                yield result
            else:
                record, (solution, verified, warnings, command, full) = result
                rest = record.warnings + warnings, command, full, options.rules
                yield SolvedRecord(record, solution, verified, *rest)


def tree_to_show(solution: Solution) -> Proof | None:
    """Its certificate. One that only names a table gets the best line, and every defence to it."""
    certificate: Proof | None = solution.certificate
    if certificate is None or len(certificate.nodes) > 1 or not certificate.tables():
        return certificate
    from solver.rules.material import Material

    line, position = solution.line, solution.position
    played: list[ProofNode] = []
    off_the_line: list[TableNode] = []
    for ply in range(0, len(line), 2):
        after, replies = position.play(line[ply]), {}
        for reply in after.legal_moves():
            if reply == line[ply + 1]:
                replies[reply.iccs], position = len(played) + 1, after.play(reply)
            else:
                replies[reply.iccs] = (len(line) + 1) // 2 + len(off_the_line)
                off_the_line.append(TableNode(Material.of(after.play(reply)).name))
        played.append(ProofNode(line[ply].iccs, replies))
    return replace(certificate, nodes=(*played, *off_the_line))


def _solve(
    options: SolveOptions,
    on_progress: Callable[[Solution], None] | None,
    problem: tuple[Position, Mode],
) -> tuple[Solution, bool, list[str], str | None, FullCertificate | None]:
    """A `SolvedRecord` without its record, which would be slow to send between processes."""
    started, certify = time.perf_counter(), options.keep_certificate or options.check
    solver = Solver(options.budget, tables=options.tables)
    solution = solver.solve(
        *problem,
        max_mate=options.max_mate,
        first=options.first,
        certify=certify,
        on_progress=on_progress,
    )
    verified = options.check and check_solution(solution)
    full, lacks = _full_proof(solver, solution) if options.full_proof else (None, [])
    verified |= bool(full and full.mate)
    certificate = solution.certificate if options.keep_certificate else None
    solution = replace(solution, certificate=certificate, seconds=time.perf_counter() - started)
    warnings, command = _table_notices() + lacks, None
    if certify and solution.mate and not verified and certificate is None:
        warnings.append(
            Message(
                "the mate is proved, but writing its certificate needs more --memory or --time",
                code="no-certificate",
            )
        )
    if options.tables and solution.mode is Mode.ANY and solution.result is Result.UNKNOWN:
        from solver.search.endgames import provide

        lacking = provide(solution.position, seconds=0)
        warnings += lacking.notices
        command = lacking.command
    return solution, verified, warnings, command, full


def _full_proof(solver: Solver, solution: Solution) -> tuple[FullCertificate | None, list[str]]:
    """Or else the warning that says why there is none."""
    if not (solution.shortest or solution.result is Result.NO_MATE):
        why = Message("the length is not settled")
    elif not solver.stores.has_kernel:
        why = Message("that needs the native kernel")
    elif proof := solver.on(solver.meter.overtime()).full_proof(solution):
        verify_claim(proof)
        return proof, []
    else:
        why = Message("writing it needs more --memory or --time")
    return None, [Message("there is no full proof: {why}", code="no-full-proof", why=why)]


def _table_notices() -> list[str]:
    """A short mate is found without even loading the code for tables."""
    if "solver.tables" not in sys.modules:
        return []
    from solver.tables import open_tablebase

    return list(open_tablebase().take_notices())
