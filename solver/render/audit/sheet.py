"""An audit as a table for a spreadsheet."""

import csv
import io
import unicodedata
from collections.abc import Iterable
from typing import BinaryIO

from solver.formats import Notation
from solver.render.audit.findings import Entry, evidence, keys_of, numbered, place_of
from solver.rules import Position
from solver.text.safe import one_line

_COPIED = ("source", "record", "title", "verdict", "claim", "mate", "shortest", "no_mate_within")
_COLUMNS = (
    *_COPIED,
    "mode",
    "keys",
    "line",
    "duals",
    "duplicate_of",
    "patterns",
    "evidence",
    "fen",
)
#: How the file starts. Without the byte-order mark, Excel would not read it as UTF-8.
OPENING = ",".join(_COLUMNS).encode("utf-8-sig")


def write_csv(entries: Iterable[Entry], stream: BinaryIO, notation: Notation) -> None:
    text = io.TextIOWrapper(stream, encoding="utf-8", newline="")
    try:
        text.write(OPENING.decode() + "\r\n")
        # Quoting keeps a semicolon in a title from starting a cell where that is the separator.
        table = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
        for entry in entries:
            row = _row(entry, notation)
            table.writerow([_cell(row.get(column)) for column in _COLUMNS])
    finally:
        text.detach()


def _row(entry: Entry, notation: Notation) -> dict[str, object]:
    row = {name: entry[name] for name in (*_COPIED, "mode", "fen")}
    row["evidence"] = " | ".join(evidence(entry, notation))
    if entry["mate"]:
        row["keys"] = " ".join(keys_of(entry, notation))
        row["line"] = numbered(Position.from_fen(entry["fen"]), entry["line"], notation)
        row["duals"] = len(entry["duals"])
        row["patterns"] = " ".join(entry["patterns"])
    if entry["duplicate_of"]:
        row["duplicate_of"] = place_of(entry["duplicate_of"])
    return row


def _cell(value: object) -> object:
    """Text that a spreadsheet would take for a formula gets an apostrophe in front."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    start = unicodedata.normalize("NFKC", text).lstrip(" \ufeff\u200b")
    return f"'{text}" if start.startswith(("=", "+", "-", "@")) else text
