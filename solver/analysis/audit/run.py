"""An audit of many records: easy ones first, results kept as they come, and given in order."""

import json
import math
from collections.abc import Callable, Generator, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import NamedTuple, Protocol, TypeAlias

from solver.analysis.audit.judging import judge
from solver.analysis.audit.ledger import Ledger
from solver.analysis.audit.puzzle import Puzzle, why_no_puzzle
from solver.formats import BadRecord, Record
from solver.formats.jsonl import json_line
from solver.proof import Mode, Solution
from solver.reports.entries import Entry, Verdict, heading, new_entry
from solver.rules import Colour, Position
from solver.runtime.journal import Journal
from solver.runtime.workers import WorkerDied
from solver.search import Budget

#: Seconds for the early rounds. Each is a tenth of the next, so little work is done twice.
_EARLY_ROUNDS = (0.1, 1.0, 10.0, 100.0)
_LEAST_RAISE = 4


class Task(NamedTuple):
    place: int
    heading: Entry
    puzzle: Puzzle
    #: A verdict from an earlier round, whose evidence more time may complete.
    proved: Entry | None = None


Runner: TypeAlias = Callable[
    [Callable[[Task], Entry | WorkerDied], Iterable[Task]],
    Generator[tuple[Task, Entry | WorkerDied], None, None],
]


class Watcher(Protocol):
    def begin(self, what: str, total: int | None) -> None:
        """A new stage, of `total` steps if that is known."""

    def advance(self) -> None: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    budget: Budget
    #: Overrides the mode of every record.
    mode: Mode | None = None
    #: Whether `Audit.originals` will be wanted.
    keep_originals: bool = False


def rounds(seconds: float | None) -> list[float | None]:
    """The time that each round allows a record. The last is the whole of `seconds`."""
    limit = math.inf if seconds is None else seconds
    return [*(early for early in _EARLY_ROUNDS if early * _LEAST_RAISE <= limit), seconds]


def _attempt(budget: Budget, task: Task) -> Entry | WorkerDied:
    try:
        return judge(task.puzzle, budget)
    except (MemoryError, RuntimeError) as error:
        # Like a death, this must not end a long run, and every later one, at the same record.
        return WorkerDied(f"the search failed with {error!r}")


class Audit:
    def __init__(self, settings: Settings, journal: Journal | None = None) -> None:
        #: How many results were taken from the journal.
        self.reused = 0
        self._settings, self._journal = settings, journal
        budget = settings.budget
        self._limits = {
            "seconds": budget.seconds,
            "nodes": budget.nodes,
            "memory": budget.memory_mb,
        }
        self._ledger = Ledger()
        # How many entries there are, and how many of them `run` has yielded.
        self._done = self._due = 0
        self._resuming = False
        for entry, line in journal.earlier() if journal else ():
            self._ledger.remember(entry, line)
            self._resuming = True

    def close(self) -> None:
        self._ledger.close()

    def run(
        self, records: Iterable[Record | BadRecord], runner: Runner, watcher: Watcher | None = None
    ) -> Generator[tuple[Entry, str], None, None]:
        """Yield each record's entry, and that as a line of JSON, in the order of `records`."""
        tasks, count = self._enrol(records), None
        if watcher:
            # The time left needs the total. Unwatched, the workers start while records are read.
            watcher.begin("Reading", None)
            count = 0
            for task in tasks:
                self._ledger.postpone(0, task.place, task)
                count += 1
                watcher.advance()
            tasks = self._ledger.postponed(0)
        plan = rounds(self._settings.budget.seconds)
        for round_, seconds in enumerate(plan):
            if watcher:
                limit = "no time limit" if seconds is None else f"{seconds:g} s each"
                watcher.begin(f"Round {round_ + 1} of {len(plan)}, {limit}", count)
            count = 0
            attempt = partial(_attempt, replace(self._settings.budget, seconds=seconds))
            with closing(runner(attempt, tasks)) as results:
                for task, result in results:
                    entry = self._entry(task, result)
                    if round_ + 1 < len(plan) and _needs_more_time(entry, seconds):
                        proved = None if entry["verdict"] == Verdict.UNDECIDED else entry
                        self._ledger.postpone(round_ + 1, task.place, task._replace(proved=proved))
                        count += 1
                    else:
                        entry = task.heading | entry
                        line = self._finish(task.place, entry)
                        if task.place == self._due:
                            self._due += 1
                            yield entry, line
                        yield from self._now_due()
                    if watcher:
                        watcher.advance()
            if not count:
                break
            tasks = self._ledger.postponed(round_ + 1)
        yield from self._now_due()

    def held_back(self) -> Iterator[tuple[Entry, str]]:
        """After an interrupted `run`: the results that were waiting for a slower one."""
        return ((json.loads(line), line) for line in self._ledger.lines(self._due))

    def entries(self) -> Iterator[Entry]:
        return map(json.loads, self._ledger.lines())

    def originals(self) -> Iterator[tuple[Record | BadRecord, Entry]]:
        """Each record that is not invalid, with its entry."""
        return self._ledger.originals()

    def tidy_journal(self, covered: Callable[[str, int], bool]) -> None:
        """Leave one line for each record, in order. Those not `covered` by this run are kept."""
        if self._journal:
            earlier = self._ledger.remembered()
            others = (line for source, number, line in earlier if not covered(source, number))
            self._journal.rewrite(chain(others, self._ledger.lines()))

    def _enrol(self, records: Iterable[Record | BadRecord]) -> Iterator[Task]:
        """Settle the records that need no search, and yield the others."""
        for place, record in enumerate(records):
            head = heading(record.source, record.number, record.title)
            if isinstance(record, BadRecord) and not record.is_heading:
                self._finish(place, head | new_entry(Verdict.INVALID, None, error=record.error))
                continue
            if self._settings.keep_originals:
                self._ledger.keep_original(place, record)
            if isinstance(record, BadRecord):
                entry = new_entry(Verdict.SKIPPED, None, reason="a heading over an empty board")
                self._finish(place, head | entry)
                continue
            head["warnings"] = record.warnings
            if reason := why_no_puzzle(record):
                mode = self._settings.mode or record.mode or Mode.ANY
                unsolved = Solution(position=record.position, mode=mode)
                self._finish(place, head | new_entry(Verdict.SKIPPED, unsolved, reason=reason))
                continue
            puzzle = Puzzle.of(record, self._settings.mode)
            where = record.source, record.number
            head["digest"] = puzzle.digest()
            head["duplicate_of"] = self._ledger.first_like(record.position, *where)
            earlier = self._ledger.recall(head["digest"], *where) if self._resuming else None
            if earlier and self._still_stands(earlier):
                self.reused += 1
                moved = where != (earlier["source"], earlier["record"])
                self._finish(place, earlier | head, is_new=moved)
            else:
                yield Task(place, head, puzzle)

    def _still_stands(self, earlier: Entry) -> bool:
        if earlier["verdict"] != Verdict.UNDECIDED or earlier["finished"] is True:
            return True
        had = earlier["budget"]
        return isinstance(had, dict) and all(
            _at_least(had.get(name, 0), now) for name, now in self._limits.items()
        )

    def _entry(self, task: Task, result: Entry | WorkerDied) -> Entry:
        if not isinstance(result, WorkerDied):
            kept = task.proved if result["verdict"] == Verdict.UNDECIDED else None
            return (kept or result) | {"budget": self._limits}
        position = Position(task.puzzle.points, Colour(task.puzzle.side))
        unsolved = Solution(position=position, mode=task.puzzle.mode)
        # With no budget on record, the next run tries again.
        known = task.proved or new_entry(Verdict.UNDECIDED, unsolved, finished=False)
        return known | {"error": result.reason}

    def _finish(self, place: int, entry: Entry, *, is_new: bool = True) -> str:
        line = json_line(entry)[:-1].decode()
        self._ledger.finish(place, line)
        self._done += 1
        if self._journal and is_new:
            self._journal.add(line)
        return line

    def _now_due(self) -> Iterator[tuple[Entry, str]]:
        while self._due < self._done and (line := self._ledger.line(self._due)):
            self._due += 1
            yield json.loads(line), line


def _needs_more_time(entry: Entry, seconds: float | None) -> bool:
    """False also for a search that was cut short with time to spare, by the limit on nodes."""
    if entry["finished"] or "error" in entry or seconds is None:
        return False
    return bool(entry["seconds"] >= seconds / 2)


def _at_least(had: object, now: float | None) -> bool:
    """Compare two limits, where `None` is no limit."""
    return had is None or (now is not None and isinstance(had, int | float) and had >= now)
