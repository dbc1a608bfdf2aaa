"""An audit's totals: by severity, by verdict and by folder."""

import os
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator

from solver.analysis.audit.results import Entry, Severity, Verdict
from solver.analysis.audit.results.ordering import natural_key
from solver.render.audit.labels import SEVERITIES, VERDICTS, severity_count
from solver.text import say
from solver.text.phrasing import with_commas

#: Within one folder, so few files are collections, and each is worth a row of its own.
_FEW_FILES = 30
#: The columns of the totals by folder, before the number of records.
COLUMNS = (*Severity, Verdict.UNDECIDED)


class Totals:
    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.verdicts: Counter[Verdict] = Counter()
        #: Records, each under its worst finding.
        self.severities: Counter[Severity] = Counter()
        self.duplicates = self.suspicions = self._variations = self._moves = self._judged = 0
        self._files: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for entry in entries:
            self.add(entry)

    def add(self, entry: Entry) -> None:
        self.verdicts[entry.verdict] += 1
        counts = self._files[entry.heading.source]
        counts["records"] += 1
        if entry.verdict is Verdict.UNDECIDED:
            counts[Verdict.UNDECIDED] += 1
        if severity := entry.severity:
            self.severities[severity] += 1
            counts[severity] += 1
        self.duplicates += bool(entry.heading.duplicate_of)
        self.suspicions += bool(entry.suspicions)
        self._variations += len(entry.variations)
        self._moves += entry.move_count
        self._judged += entry.judged_count

    def remarks(self) -> Iterator[str]:
        if self._variations and self.verdicts.total() > 1:
            yield say(
                "Judged {judged:,} of the {moves:,} printed moves, variations included.",
                judged=self._judged,
                moves=self._moves,
            )
        if self.suspicions:
            yield say(
                "Unproved: the engine suspects a move in {count:,} record.",
                plural="Unproved: the engine suspects a move in {count:,} records.",
                count=self.suspicions,
            )

    def present(self) -> list[Verdict]:
        """The verdicts that some record has."""
        return [verdict for verdict in VERDICTS if self.verdicts[verdict]]

    def extent(self) -> str:
        count, files = self.verdicts.total(), len(self._files)
        return say(
            "{records} in {files}",
            records=say("{count:,} record", plural="{count:,} records", count=count),
            files=say("{count:,} file", plural="{count:,} files", count=files),
        )

    def headline(self) -> str:
        """`2 errors, 1 flaw, 0 notes: 40 records in 3 files`."""
        counts = [severity_count(severity, self.severities[severity]) for severity in SEVERITIES]
        return say("{counts}: {extent}", counts=with_commas(counts), extent=self.extent())

    def brief(self) -> str:
        """The headline and the verdicts, in one line."""
        counts = [
            say("{count:,} {verdict}", count=self.verdicts[verdict], verdict=VERDICTS[verdict][0])
            for verdict in self.present()
        ]
        if not counts:
            return say("No records.")
        return say(
            "{headline} ({verdicts}).", headline=self.headline(), verdicts=with_commas(counts)
        )

    def shared_path(self) -> str:
        return shared_path(self._files)

    def groups(self) -> dict[str, str]:
        return groups(self._files)

    def by_folder(self) -> dict[str, Counter[str]]:
        """For each of `groups`, in order: its `records`, and those in each of `COLUMNS`."""
        folders: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for source, folder in self.groups().items():
            folders[folder].update(self._files[source])
        return {folder: folders[folder] for folder in sorted(folders, key=natural_key)}


def shared_path(sources: Collection[str]) -> str:
    """What all the sources begin with, up to a separator. For one file, that is all of it."""
    if len(sources) < 2:
        return "".join(sources)
    shared = os.path.commonprefix(list(sources))  # noqa: RUF071 (it is cut at a separator)
    return shared[: max(shared.rfind("/"), shared.rfind(os.sep)) + 1]


def groups(sources: Collection[str]) -> dict[str, str]:
    """The folder under which each source is counted, without the shared path."""
    shared = len(shared_path(sources))
    folders = {source: os.path.dirname(source[shared:]) for source in sources}  # noqa: PTH120
    if len(set(folders.values())) == 1 and len(folders) <= _FEW_FILES:
        return {source: source[shared:] for source in sources}
    return {source: folder or "." for source, folder in folders.items()}


def column_names() -> list[str]:
    return [
        say("errors", context="column"),
        say("flaws", context="column"),
        say("notes", context="column"),
        say("undecided", context="verdict"),
        say("records", context="column"),
    ]
