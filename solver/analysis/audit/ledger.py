"""A run's bookkeeping, in a temporary database, so that memory does not grow with the records."""

import json
import pickle
import sqlite3
from collections.abc import Iterator
from typing import Any

from solver.formats import BadRecord, Record
from solver.reports.entries import Entry
from solver.rules import Position
from solver.rules.symmetry import likeness

_PAGE = 256
_SCHEMA = """
PRAGMA journal_mode = OFF;
PRAGMA synchronous = OFF;
CREATE TABLE done (place INTEGER PRIMARY KEY, line TEXT);
CREATE TABLE waiting (round INT, place INT, task BLOB, PRIMARY KEY (round, place));
CREATE TABLE originals (place INTEGER PRIMARY KEY, record BLOB);
CREATE TABLE boards (board TEXT PRIMARY KEY, first BLOB) WITHOUT ROWID;
CREATE TABLE earlier (digest TEXT, source BLOB, number INT, line TEXT, UNIQUE (source, number));
CREATE INDEX by_digest ON earlier (digest);
BEGIN;
"""


class Ledger:
    """A `place` is a record's position in the whole run, from 0."""

    def __init__(self) -> None:
        # The empty name is a file that is never visible, and so is gone however the run ends.
        self._db = sqlite3.connect("", isolation_level=None)
        self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    def finish(self, place: int, line: str) -> None:
        self._db.execute("INSERT INTO done VALUES (?, ?)", (place, line))

    def line(self, place: int) -> str | None:
        row = self._db.execute("SELECT line FROM done WHERE place = ?", (place,)).fetchone()
        return str(row[0]) if row else None

    def lines(self, start: int = 0) -> Iterator[str]:
        query = "SELECT line FROM done WHERE place >= ? ORDER BY place"
        return (line for (line,) in self._db.execute(query, (start,)))

    def postpone(self, round_: int, place: int, task: object) -> None:
        self._db.execute(
            "INSERT INTO waiting VALUES (?, ?, ?)", (round_, place, pickle.dumps(task))
        )

    def postponed(self, round_: int) -> Iterator[Any]:
        """Read page by page, since the table is written to meanwhile."""
        query = "SELECT place, task FROM waiting WHERE round = ? AND place > ? ORDER BY 1 LIMIT ?"
        place = -1
        while page := self._db.execute(query, (round_, place, _PAGE)).fetchall():
            place = page[-1][0]
            yield from (pickle.loads(task) for _, task in page)

    def keep_original(self, place: int, record: Record | BadRecord) -> None:
        self._db.execute("INSERT INTO originals VALUES (?, ?)", (place, pickle.dumps(record)))

    def originals(self) -> Iterator[tuple[Record | BadRecord, Entry]]:
        query = "SELECT record, line FROM originals JOIN done USING (place) ORDER BY place"
        return ((pickle.loads(data), json.loads(line)) for data, line in self._db.execute(query))

    def first_like(self, position: Position, source: str, number: int) -> dict[str, Any] | None:
        """Note a position, and return the first record that had it, if one did."""
        board, mirrored, swapped = likeness(position)
        row = self._db.execute("SELECT first FROM boards WHERE board = ?", (board,)).fetchone()
        if row is None:
            first = pickle.dumps((source, number, mirrored, swapped))
            self._db.execute("INSERT INTO boards VALUES (?, ?)", (board, first))
            return None
        source, number, was_mirrored, was_swapped = pickle.loads(row[0])
        return {
            "source": source,
            "record": number,
            "mirrored": mirrored != was_mirrored,
            "colour_swapped": swapped != was_swapped,
        }

    def remember(self, entry: Entry, line: str) -> None:
        """Note a result of an earlier run, in place of any before it for the same record."""
        row = (entry["digest"], _name(entry["source"]), entry["record"], line)
        self._db.execute("INSERT OR REPLACE INTO earlier VALUES (?, ?, ?, ?)", row)

    def recall(self, digest: str, source: str, number: int) -> Entry | None:
        """An earlier result for this very puzzle: the record's own, else one that has moved."""
        own = "SELECT line FROM earlier WHERE source = ? AND number = ? AND +digest = ?"
        moved = "SELECT line FROM earlier WHERE digest = ? ORDER BY rowid DESC LIMIT 1"
        row = (
            self._db.execute(own, (_name(source), number, digest)).fetchone()
            or self._db.execute(moved, (digest,)).fetchone()
        )
        return dict(json.loads(row[0])) if row else None

    def remembered(self) -> Iterator[tuple[str, int, str]]:
        """The source, the number and the line of each earlier result."""
        query = "SELECT source, number, line FROM earlier ORDER BY rowid"
        for source, number, line in self._db.execute(query):
            yield source.decode("utf-8", "surrogatepass"), number, line


def _name(source: str) -> bytes:
    return source.encode("utf-8", "surrogatepass")
