"""An audit as one page that needs nothing else.

The first rows are plain HTML. The others are packed, and unpacked only when they are shown, which
keeps a report of 100,000 records small and quick.
"""

import base64
import gzip
import hashlib
import io
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import BinaryIO

from solver.analysis.audit.results import Entry, Severity, Verdict
from solver.analysis.audit.results.ordering import in_report_order
from solver.notation import Notation
from solver.render.audit.labels import VERDICTS, severity_count
from solver.render.audit.rows import row_html
from solver.render.audit.searching import equivalents, measures, orders, searchable
from solver.render.audit.totals import COLUMNS, Totals, column_names
from solver.render.html.board import board_parts
from solver.render.html.templates import bundled, left_open, template
from solver.text import say

_ROWS_IN_A_PACK = 100


def write_html(
    entries: Iterable[Entry], totals: Totals, stream: BinaryIO, notation: Notation
) -> None:
    """`entries` are listed as they come."""
    script = bundled("render/audit/audit.js")
    parts = template("render/audit/page.html").generate(
        totals=totals,
        severities={kind: severity_count(kind, totals.severities[kind]) for kind in Severity},
        verdicts=VERDICTS,
        orders=orders(),
        undecided=Verdict.UNDECIDED,
        columns=dict(zip((*COLUMNS, "records"), column_names(), strict=True)),
        folders=totals.by_folder(),
        records=_Records(iter(entries), totals, notation),
        packed=_packed,
        board_parts=board_parts(notation),
        script=script,
        digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
    stream.writelines(part.encode() for part in parts)


def report_html(entries: Sequence[Entry], notation: Notation) -> str:
    """The page for entries that are all at hand, in any order."""
    stream = io.BytesIO()
    write_html(in_report_order(entries), Totals(entries), stream, notation)
    return stream.getvalue().decode()


class _Records:
    def __init__(self, entries: Iterator[Entry], totals: Totals, notation: Notation) -> None:
        self._entries, self._notation = entries, notation
        self._shared, self._groups = len(totals.shared_path()), totals.groups()
        self._folders = {folder: number for number, folder in enumerate(totals.by_folder(), 1)}
        #: A line for each row so far: its severity, verdict, folder, length, difficulty and words.
        self.index: list[str] = []

    def packs(self) -> Iterator[list[str]]:
        while rows := [self._row(entry) for entry in islice(self._entries, _ROWS_IN_A_PACK)]:
            yield rows

    def settings(self) -> dict[str, object]:
        """For the script, once all rows are made."""
        return {
            "pack": _ROWS_IN_A_PACK,
            "equivalents": equivalents("".join(self.index)),
            "shown": say("{matching} of {all} records", **left_open("matching", "all")),
        }

    def _row(self, entry: Entry) -> str:
        heading, measured = entry.heading, measures(entry)
        path, folder = heading.source[self._shared :], self._folders[self._groups[heading.source]]
        words = searchable(heading.title, path, heading.record, entry.patterns)
        numbers = f"{folder} {measured.length} {measured.difficulty}"
        self.index.append(f"{entry.severity or ''} {entry.verdict} {numbers} {words}")
        return row_html(entry, self._notation, path, measured)


def _packed(texts: list[str]) -> str:
    data = json.dumps(texts, ensure_ascii=False).encode()
    return base64.b64encode(gzip.compress(data, 6, mtime=0)).decode()
