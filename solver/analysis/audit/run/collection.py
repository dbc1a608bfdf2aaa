"""Auditing a collection: what `xq check` does, for any front end."""

import os
from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Any, Self

from solver.analysis.audit.results import Entry
from solver.analysis.audit.run.database import RunDatabase, file_of
from solver.analysis.audit.run.jobs import Extras, Overrides, job_for, run_job
from solver.analysis.audit.run.journal import Journal
from solver.analysis.audit.run.rounds import Judged, Progress, Rounds, Runner
from solver.analysis.audit.run.tidying import Tidying
from solver.analysis.genre import Genre
from solver.formats import BadRecord, ReadOptions, Record
from solver.formats.record import as_stored
from solver.proof import Mode
from solver.rules import Position, Rules
from solver.runtime.inputs import Inputs
from solver.runtime.workers import job_abandoned, unordered_map
from solver.search import Budget
from solver.text import Message


def check(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    budget: Budget | None = None,
    *,
    mode: Mode | None = None,
    claim: str | None = None,
    genre: Genre | None = None,
    rules: Rules | None = None,
    mends: bool = False,
    engine: str | None = None,
    jobs: int = 1,
    out: str | os.PathLike[str] | None = None,
) -> Iterator[Entry]:
    """The entry of each record in some files and folders, in order. Raises `InputError`.

    The budget is for each record. `mode`, `claim` and `genre` override the records' own. `mends`
    looks for a mend of each cook, and `engine` is the path of one that is to advise. With `out`,
    the results are stored in that file, and those already there are not searched for again.
    """
    names = [paths] if isinstance(paths, str | os.PathLike) else paths
    request = Request(
        paths=[os.fspath(name) for name in names],
        budget=budget or Budget(),
        overrides=Overrides.of(mode, claim, genre, rules),
        extras=Extras(mends, engine),
        jobs=jobs,
        out=None if out is None else Path(out),
    )
    with Audit(request) as audit, closing(audit.run()) as results:
        yield from (judged.entry for judged in results)


def check_record(
    record: Record | BadRecord | Position | str,
    budget: Budget | None = None,
    *,
    mode: Mode | None = None,
    claim: str | None = None,
    genre: Genre | None = None,
    rules: Rules | None = None,
    mends: bool = False,
    engine: str | None = None,
) -> Entry:
    """The entry of one record, position or FEN, judged in this process."""
    if isinstance(record, Position | str):
        record = Record(position=Position.of(record))
    budget, job = (
        budget or Budget(),
        job_for(record, Overrides.of(mode, claim or None, genre, rules)),
    )
    if isinstance(job, Entry):
        return job
    entry = run_job(budget, budget.seconds, Extras(mends, engine), job)
    return replace(entry, heading=job.heading)


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    #: Files, folders, `-` for standard input, or FENs.
    paths: Sequence[str]
    reading: ReadOptions = field(default_factory=ReadOptions)
    #: Only the record with this number, in each file.
    number: int | None = None
    budget: Budget
    overrides: Overrides
    jobs: int = 1
    #: Whether a record that is given the idle cores gets their memory too.
    is_memory_per_core: bool = False
    #: The address of a Dask scheduler, to use in place of `jobs`.
    scheduler: str | None = None
    out: Path | None = None
    #: The other files that will be written, by their flags. None of them may be an input.
    outputs: Mapping[str, Path | None] = field(default_factory=dict)
    extras: Extras = field(default_factory=Extras)
    #: Whether the database is to keep the entries, for a report, and the records too.
    keep_entries: bool = False
    keep_originals: bool = False


class Audit:
    """One run. What is wrong with the request is raised before any work. Use it in a `with`."""

    def __init__(self, request: Request, warn: Callable[[str], None] = lambda _: None) -> None:
        self._request, self._warn = request, warn
        outputs = {"--out": request.out, **request.outputs}
        self.inputs = Inputs(request.paths, request.reading, request.number, outputs)
        self._readable: set[str] = set()

    def __enter__(self) -> Self:
        request = self._request
        for warning in self.inputs.warnings:
            self._warn(warning)
        with ExitStack() as stack:
            self._runner = self._open_runner(stack)
            self.database = stack.enter_context(RunDatabase())
            journal = stack.enter_context(closing(Journal(request.out))) if request.out else None
            for heading, line in journal.earlier() if journal else ():
                self.database.remember(heading, line)
            budget = request.budget
            self.rounds = Rounds(
                budget=replace(budget, stop=job_abandoned) if request.scheduler else budget,
                overrides=request.overrides,
                database=self.database,
                journal=journal,
                extras=request.extras,
                keeps_entries=request.keep_entries,
                cores=0 if request.scheduler else request.jobs,
                is_memory_per_core=request.is_memory_per_core,
            )
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *exception: Any) -> None:
        self._stack.__exit__(*exception)

    def run(
        self,
        progress: Progress | None = None,
        on_record: Callable[[Record | BadRecord], None] | None = None,
    ) -> Generator[Judged, None, None]:
        """Do the work, and give each result in the order of the files."""
        yield from self.rounds.run(self._records(on_record), self._runner, progress)
        if journal := self.rounds.journal:
            self._tidy(journal)

    def _records(
        self, on_record: Callable[[Record | BadRecord], None] | None
    ) -> Iterator[Record | BadRecord]:
        source = None
        for place, record in enumerate(self.inputs.records(headings=True)):
            if on_record:
                on_record(record)
            if record.source != source and as_stored(record):
                source = record.source
                self._readable.add(file_of(source))
            if self._request.keep_originals:
                self.database.keep_original(place, record)
            yield record

    def _tidy(self, journal: Journal) -> None:
        reading = self._request.reading
        tidying = Tidying(
            database=self.database,
            covers=self.inputs.covers,
            readable=self._readable,
            familiar=self.rounds.familiar,
            is_forced=bool(reading.format or reading.encoding or reading.side),
        )
        journal.rewrite(tidying.lines())
        if journal.damaged:
            self._warn(
                Message(
                    "{path}: dropping {count:,} damaged line",
                    plural="{path}: dropping {count:,} damaged lines",
                    code="damaged-results",
                    path=journal.path,
                    count=journal.damaged,
                )
            )

    def _open_runner(self, stack: ExitStack) -> Runner:
        address = self._request.scheduler
        if address is None:
            return partial(unordered_map, jobs=self._request.jobs)
        from solver.runtime.workers.cluster import Cluster

        cluster = stack.enter_context(Cluster(address, on_warning=self._warn))
        if not cluster.threads():
            self._warn(
                Message(
                    "the scheduler at {address} has no workers yet; waiting for one",
                    code="no-workers",
                    address=address,
                )
            )
        return cluster.unordered_map
