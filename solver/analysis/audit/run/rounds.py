"""Judging many records: easy ones first, results kept as they come, and given in order."""

import math
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple, Protocol, TypeAlias

from solver.analysis.audit.advising import Advice, with_advice
from solver.analysis.audit.genres import evident_genre
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results import Entry, Verdict
from solver.analysis.audit.run import resuming
from solver.analysis.audit.run.database import RunDatabase, file_of
from solver.analysis.audit.run.jobs import (
    Extras,
    Job,
    Overrides,
    attempt,
    job_for,
    needs_more_time,
)
from solver.analysis.audit.run.journal import Journal, as_line
from solver.formats import BadRecord, Record
from solver.proof import Solution
from solver.runtime.workers import WorkerDied, processes_for, unordered_map
from solver.search import Budget
from solver.text import Message

#: Seconds for the early rounds. Each is a tenth of the next, so little work is done twice.
_EARLY_ROUNDS = (0.1, 1.0, 10.0, 100.0)
_LEAST_RAISE = 4


class Progress(Protocol):
    def begin(self, what: str, total: int | None) -> None: ...

    def advance(self) -> None: ...


class Judged(NamedTuple):
    """The next record's entry, and that as a line of JSON."""

    entry: Entry
    line: str


Runner: TypeAlias = Callable[
    [Callable[[Job], Entry | WorkerDied], Iterable[Job]],
    Generator[tuple[Job, Entry | WorkerDied], None, None],
]


def round_times(seconds: float | None) -> list[float | None]:
    """The time that each round allows a record. The last is the whole of `seconds`."""
    limit = math.inf if seconds is None else seconds
    return [*(early for early in _EARLY_ROUNDS if early * _LEAST_RAISE <= limit), seconds]


@dataclass(kw_only=True)
class Rounds:
    budget: Budget
    overrides: Overrides
    database: RunDatabase
    journal: Journal | None
    extras: Extras
    #: Whether the database is to keep an entry once it has been given.
    keeps_entries: bool
    #: The cores of this machine that the runner uses; none for a cluster.
    cores: int
    is_memory_per_core: bool = False

    def __post_init__(self) -> None:
        #: How many results were taken from the journal, and the files that they belong to.
        self.reused = 0
        self.familiar: set[str] = set()
        self._stored_budget = self.budget.limits()
        # How many entries there are, and how many of them `run` has yielded.
        self._done = self._due = 0

    def run(
        self, records: Iterable[Record | BadRecord], runner: Runner, progress: Progress | None
    ) -> Generator[Judged, None, None]:
        """The workers start while the records are being read, unless `progress` needs a total."""
        jobs, count = self._enrol(records), 0
        if progress:
            progress.begin(Message("Reading"), None)
            for job in jobs:
                self.database.postpone(0, job.place, job)
                count += 1
                progress.advance()
            jobs = self.database.postponed(0)
        times, budget = round_times(self.budget.seconds), replace(self.budget, on_activity=None)
        for number, seconds in enumerate(times, 1):
            if progress:
                progress.begin(_round_name(number, len(times), seconds), count)
            processes, jobs = processes_for(jobs, self.cores)
            if number == 1 and processes == 1 and self.cores:
                # One record in all, or one core: it is searched here, and can report its work.
                runner, budget = partial(unordered_map, jobs=1), self.budget
            # Threads change which line is found, so easy records and a limit of nodes get none.
            if number > 1 and self.cores and budget.nodes is None:
                budget = self._on_cores(budget, max(self.budget.threads, self.cores // processes))
            count, try_once = 0, partial(attempt, budget, seconds, self.extras)
            with closing(runner(try_once, jobs)) as results:
                for job, result in results:
                    entry = self._entry(job, result)
                    if number < len(times) and needs_more_time(result) and not job.stands:
                        self.database.postpone(number, job.place, job._replace(known=entry))
                        count += 1
                    else:
                        yield from self._finish_and_give(job.place, entry)
                    if progress:
                        progress.advance()
            if not count:
                break
            jobs = self.database.postponed(number)
        yield from self._now_due()

    def held_back(self) -> Iterator[Judged]:
        """After an interrupted `run`: the results that were waiting for a slower one."""
        return (Judged(*result) for result in self.database.results(self._due))

    def _on_cores(self, budget: Budget, cores: int) -> Budget:
        memory_mb = self.budget.memory_mb * (cores if self.is_memory_per_core else 1)
        return replace(budget, threads=cores, memory_mb=memory_mb)

    def _enrol(self, records: Iterable[Record | BadRecord]) -> Iterator[Job]:
        """Settle the records that need no search, and yield the others."""
        for place, record in enumerate(records):
            job = job_for(record, self.overrides, place)
            if isinstance(job, Entry):
                self._finish(place, job)
            elif job.stands:
                yield job
            else:
                yield from self._unless_stored(job)

    def _unless_stored(self, job: Job) -> Iterator[Job]:
        """The job, with what an earlier run knew. Nothing if that leaves no work to do."""
        heading = job.heading
        if first := self.database.first_like(job.puzzle.position, heading.source, heading.record):
            heading = replace(heading, duplicate_of=first)
        stored = None
        if self.journal and (line := self.database.recall(heading)):
            self.familiar.add(file_of(heading.source))
            stored = self.journal.entry_in(line)
            stored = stored and resuming.carried_over(stored, job.puzzle)
        is_worth_advice = stored and stored.is_open and self.extras.wants_advice(stored)
        if stored is None or is_worth_advice or resuming.may_improve(stored, self.budget):
            yield job._replace(heading=heading, known=stored)
        elif resuming.needs_checking(stored) or self.extras.are_missing_from(stored):
            yield job._replace(heading=heading, known=stored, stands=True)
        else:
            self.reused += 1
            was = stored.heading.source, stored.heading.record
            has_moved = was != (heading.source, heading.record)
            self._finish(job.place, replace(stored, heading=heading), is_new=has_moved)

    def _entry(self, job: Job, result: Entry | WorkerDied) -> Entry:
        known = job.known
        if isinstance(result, WorkerDied):
            known = known or _nothing_known(job.puzzle)
            return replace(known, heading=job.heading, error=known.error or result.reason)
        if known and job.stands and result.solution == known.solution:
            self.reused += known.verdict is not Verdict.INVALID
            return replace(result, heading=job.heading)
        if known and resuming.says_less(result, known):
            known = with_advice(known, Advice(result.opinion, result.suspicions, result.notices))
            result = replace(known, error="", prover=result.prover, limit=result.limit)
        return replace(result, heading=job.heading, budget=self._stored_budget)

    def _finish_and_give(self, place: int, entry: Entry) -> Iterator[Judged]:
        if place == self._due:
            self._due += 1
            yield Judged(entry, self._finish(place, entry, keep=self.keeps_entries))
        else:
            self._finish(place, entry)
        yield from self._now_due()

    def _finish(self, place: int, entry: Entry, *, is_new: bool = True, keep: bool = True) -> str:
        line = as_line(entry.to_json())
        if self.journal and is_new:
            self.journal.add(line)
        self.database.finish(place, entry, line, keep)
        self._done += 1
        return line

    def _now_due(self) -> Iterator[Judged]:
        while self._due < self._done and (result := self.database.result(self._due)):
            self._due += 1
            yield Judged(*result)


def _nothing_known(puzzle: Puzzle) -> Entry:
    return Entry(
        verdict=Verdict.BAD_LINE if puzzle.bad_move else Verdict.UNDECIDED,
        claim=puzzle.claim,
        genre=evident_genre(puzzle),
        chosen_rules=puzzle.rules,
        printed=puzzle.printed,
        solution=Solution(position=puzzle.position, mode=puzzle.mode),
        findings=tuple(puzzle.evident_findings()),
        finished=False,
    )


def _round_name(number: int, rounds: int, seconds: float | None) -> Message:
    if seconds is None:
        return Message("Round {number} of {rounds}, no time limit", number=number, rounds=rounds)
    return Message(
        "Round {number} of {rounds}, {seconds:g} s each",
        number=number,
        rounds=rounds,
        seconds=seconds,
    )
