"""An open collection: its records, their mends, and what the audit found."""

import threading
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace

from solver.analysis.audit.judging import heading_of, unjudged
from solver.analysis.audit.puzzle import Puzzle, why_no_puzzle
from solver.analysis.audit.results import Duplicate, Entry
from solver.analysis.audit.results.ordering import natural_key
from solver.analysis.audit.run.database import RunDatabase
from solver.analysis.audit.run.resuming import carried_over, may_improve, says_less
from solver.formats import BadRecord, Record
from solver.formats.codecs.jsonl import json_line, record_to_json
from solver.formats.record import as_stored
from solver.render.audit.totals import groups, shared_path
from solver.rules import InputError, Rules
from solver.text import Message
from solver.web.keeping import WorkFolder
from solver.web.settings import Settings
from solver.web.sources import Sources
from solver.web.store import size_of


class Collection:
    """Records are known by their place, from 0. The originals never change.

    All tabs share it. A mend is on disk before it is here, so to forget it loses nothing.
    """

    def __init__(
        self,
        sources: Sources,
        originals: Sequence[Record | BadRecord],
        size: int,
        folder: WorkFolder,
        settings: Settings,
    ) -> None:
        self.sources, self.originals, self.folder = sources, originals, folder
        self.key, self.name = folder.path.name, sources.name
        #: The bytes that it takes in memory.
        self.size = size
        self.changed: dict[int, Record] = {}
        #: For each choice of rules, since each tab makes its own. None stands for both sets.
        self.entries: dict[Rules | None, dict[int, Entry]] = {each: {} for each in (None, *Rules)}
        #: What the user should know of the kept work, by the subject or place that it concerns.
        self.notices: dict[str | int, str] = {}
        files = {record.source for record in originals}
        #: As in a report: what all the sources begin with, the folder of each, and those in order.
        self.shared_path, self.folder_of = shared_path(files), groups(files)
        self.folders = sorted(set(self.folder_of.values()), key=natural_key)
        self._budget, self._extras = settings.budget, settings.extras
        self._duplicates: dict[int, Duplicate] | None = None
        self._stamps: dict[int, tuple[int, int]] = {}
        self._lock = threading.RLock()

    def __len__(self) -> int:
        return len(self.originals)

    def record(self, place: int) -> Record | BadRecord:
        return self.changed.get(place) or self.originals[place]

    def records(self) -> list[Record | BadRecord]:
        return [self.record(place) for place in range(len(self))]

    def as_stored(self, place: int) -> Record | None:
        return as_stored(self.originals[place])

    def with_duplicate(self, place: int, entry: Entry) -> Entry:
        """With the earlier record that has its position, which any change may alter."""
        with self._lock:
            if self._duplicates is None:
                self._duplicates = _duplicates(self.records())
            first = self._duplicates.get(place)
        return replace(entry, heading=replace(entry.heading, duplicate_of=first))

    def change(self, place: int, record: Record | None) -> None:
        """Put `record` in the place of the original, or with None put the original back.

        Raises `InputError`, and changes nothing, unless the change can be kept.
        """
        original = self.as_stored(place)
        if original is None:
            return
        with self._lock:
            self.folder.prepare(self.sources)
            self.folder.write_mend(place, original.position, record)
            self.notices.pop("unkept", None)
            self._read_mends()

    def add_entry(
        self, place: int, record: Record | BadRecord, entry: Entry, rules: Rules | None
    ) -> None:
        """Take the result for `record`, unless that has changed meanwhile, or more is known."""
        with self._lock:
            known = self.entries[rules].get(place)
            if self.record(place) is record and not (known and says_less(entry, known)):
                # A search has only a share of the memory, but the next run will be given the whole.
                budget = replace(entry.budget or self._budget, memory_mb=self._budget.memory_mb)
                entry = replace(entry, budget=budget)
                self._take_entry(place, entry, rules)
                self.keep(lambda: self.folder.add_entry(place, entry))

    def keep(self, write: Callable[[], None] = lambda: None) -> None:
        """Write what can be made again. If that fails the work goes on, and the user is told."""
        try:
            self.folder.prepare(self.sources)
            write()
        except InputError as error:
            self.notices["unkept"] = Message(
                "The audit cannot be kept, and no mend can be applied: {cause}", cause=str(error)
            )
        else:
            self.notices.pop("unkept", None)

    def refresh(self) -> None:
        """Take in what an earlier server, or another one, has written."""
        with self._lock:
            self._read_mends()
            for place, stored in self.folder.new_entries():
                rules = stored.chosen_rules
                known = self.entries[rules].get(place)
                is_new = 0 <= place < len(self) and (known is None or _adds_to(known, stored))
                if is_new and (entry := self._restored(stored, self.record(place))):
                    self._take_entry(place, entry, rules)

    def take_over(self, earlier: "Collection") -> None:
        """Copy the work on those records of another version that are exactly as they were."""
        places = defaultdict(list)
        for place, record in reversed(list(enumerate(earlier.originals))):
            places[_content(record)].append(place)
        for place, original in enumerate(self.originals):
            if isinstance(original, Record) and (same := places[_content(original)]):
                was = same.pop()
                if was in earlier.changed:
                    self.change(place, earlier.changed[was])
                record = self.record(place)
                for rules, entries in earlier.entries.items():
                    if was in entries and (entry := self._restored(entries[was], record)):
                        self.add_entry(place, record, entry, rules)
        if earlier.changed:
            self.notices["earlier"] = Message(
                "{name} has changed since you mended it. Mends taken over, for the records that "
                "are as they were: {taken} of {total}. The earlier version is kept under Open.",
                name=self.name,
                taken=len(self.changed),
                total=len(earlier.changed),
            )

    def _restored(self, stored: Entry, record: Record | BadRecord) -> Entry | None:
        """`stored`, where `xq check --out` would keep it, and not try again."""
        if entry := unjudged(record):
            return (
                replace(entry, misprint=stored.misprint)
                if entry.verdict is stored.verdict
                else None
            )
        assert isinstance(record, Record)
        puzzle = Puzzle.of(record, rules=stored.chosen_rules)
        heading = heading_of(record, puzzle)
        entry = carried_over(stored, puzzle) if heading.digest == stored.heading.digest else None
        if entry is None or may_improve(entry, self._budget):
            return None
        is_worth_advice = entry.is_open and self._extras.wants_advice(entry)
        return None if is_worth_advice else replace(entry, heading=heading)

    def _take_entry(self, place: int, entry: Entry, rules: Rules | None) -> None:
        self.size += size_of(entry) - size_of(self.entries[rules].get(place))
        self.entries[rules][place] = entry

    def _read_mends(self) -> None:
        stamps = self.folder.mend_stamps()
        for place in {place for place, _ in stamps.items() ^ self._stamps.items()}:
            outdated = [entries.pop(place, None) for entries in self.entries.values()]
            self.size -= size_of(self.changed.pop(place, None), *outdated)
            self.notices.pop(place, None)
            self._duplicates = None
            if place in stamps:
                self._read_mend(place)
        self._stamps = stamps

    def _read_mend(self, place: int) -> None:
        original = self.as_stored(place) if place < len(self) else None
        try:
            mended = self.folder.mend(place, original.position if original else None)
        except InputError as error:
            self.notices[place] = str(error)
        else:
            assert original is not None
            # No change touches the remarks, and JSON has what is left out after them.
            self.changed[place] = replace(
                mended,
                source=original.source,
                number=original.number,
                remarks=original.remarks,
                left_out=mended.remarks[len(original.remarks) :],
            )
            self.size += size_of(mended)


def _adds_to(known: Entry, later: Entry) -> bool:
    return later.to_json() != known.to_json() and not says_less(later, known)


def _duplicates(records: Sequence[Record | BadRecord]) -> dict[int, Duplicate]:
    with RunDatabase() as database:
        firsts = {
            place: database.first_like(record.position, record.source, record.number)
            for place, record in enumerate(records)
            if isinstance(record, Record) and not why_no_puzzle(record)
        }
    return {place: first for place, first in firsts.items() if first}


def _content(record: Record | BadRecord) -> bytes:
    if isinstance(record, BadRecord):
        return b""
    return json_line(record_to_json(record))
