"""An audit's totals, by verdict and by file."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from solver.render.audit.findings import VERDICTS, Entry, is_false_draw, painted
from solver.text.phrasing import counted
from solver.text.safe import one_line

_BAR = 20
#: Beyond this many files, the table leaves out those with nothing to look at.
_ALL_FILES = 30


class Tally:
    def __init__(self) -> None:
        self.verdicts: Counter[str] = Counter()
        self.files: defaultdict[str, Counter[str]] = defaultdict(Counter)
        self._duals = self._duplicates = self._false_draws = 0

    def add(self, entry: Entry) -> None:
        self.verdicts[entry["verdict"]] += 1
        self.files[entry["source"]][entry["verdict"]] += 1
        self._duals += bool(entry["duals"])
        self._duplicates += bool(entry["duplicate_of"])
        self._false_draws += is_false_draw(entry)

    def present(self) -> list[str]:
        """The verdicts that some record has."""
        return [verdict for verdict in VERDICTS if self.verdicts[verdict]]

    def extent(self) -> str:
        return f"{counted(self.verdicts.total(), 'record')} in {counted(len(self.files), 'file')}"

    def remarks(self) -> str:
        """What is counted apart from the verdicts, as a sentence; empty if there is nothing."""
        parts = (
            (self._false_draws, "supposed draw", " with a forced mate"),
            (self._duals, "puzzle", " with duals"),
            (self._duplicates, "duplicate", ""),
        )
        found = [counted(count, noun) + rest for count, noun, rest in parts if count]
        return f"Among them: {', '.join(found)}." if found else ""

    def brief(self) -> str:
        counts = ", ".join(f"{self.verdicts[verdict]:,} {verdict}" for verdict in self.present())
        return f"{self.extent()}: {counts}." if counts else "No records."


def summary_lines(tally: Tally, colour: bool) -> Iterator[str]:
    if len(tally.files) > 1:
        yield from _by_file(tally)
        yield ""
    yield tally.extent()
    most = max(tally.verdicts.values(), default=1)
    for verdict in tally.present():
        count = tally.verdicts[verdict]
        bar = painted(verdict, ("█" * (_BAR * count // most) or "▏").ljust(_BAR), colour)
        yield f"  {verdict:9} {count:>{len(f'{most:,}')},}  {bar}  {VERDICTS[verdict][1]}"
    if remarks := tally.remarks():
        yield remarks


def _by_file(tally: Tally) -> Iterator[str]:
    """The name comes last, where its width on the screen cannot upset the columns."""
    columns = [(verdict, max(len(verdict), 6)) for verdict in tally.present()]
    yield "  ".join(verdict.rjust(width) for verdict, width in columns) + "  file"
    clean = 0
    for source, counts in tally.files.items():
        if len(tally.files) > _ALL_FILES and counts.keys() <= {"sound", "skipped"}:
            clean += 1
            continue
        cells = (str(counts[verdict] or ".").rjust(width) for verdict, width in columns)
        yield f"{'  '.join(cells)}  {one_line(source)}"
    if clean:
        yield f"and {counted(clean, 'file')} with every record sound or skipped"
