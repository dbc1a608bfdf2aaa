"""A collection as one tab has it: its records, their changes, and what the audit found."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from solver.formats import BadRecord, Record
from solver.reports.entries import Entry


@dataclass(slots=True)
class Collection:
    """Records are known by their place, from 0. The originals, which tabs share, never change."""

    name: str
    originals: Sequence[Record | BadRecord]
    changed: dict[int, Record] = field(default_factory=dict)
    entries: dict[int, Entry] = field(default_factory=dict)
    #: What each record could be changed to, as last offered.
    offers: dict[int, list[Record]] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.originals)

    def record(self, place: int) -> Record | BadRecord:
        return self.changed.get(place) or self.originals[place]

    def records(self) -> list[Record | BadRecord]:
        return [self.record(place) for place in range(len(self))]

    def change(self, place: int, record: Record | None) -> None:
        """Put `record` in the place of the original, or with None put the original back."""
        if record is None:
            self.changed.pop(place, None)
        else:
            self.changed[place] = record
        self.entries.pop(place, None)
        self.offers.pop(place, None)
