"""Saving mined and composed puzzles."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.drills.drill import Drill
from solver.formats import Notation
from solver.formats.codecs.jsonl import record_to_json
from solver.formats.writing import format_of_path
from solver.render.sheet import puzzles_csv
from solver.rules import InputError
from solver.runtime.outputs import write_record_file, writer_for
from solver.storage.files import write_whole


def puzzle_json(puzzle: ProvedPuzzle | Drill) -> dict[str, Any]:
    """The puzzle's line of a `jsonl` file."""
    return record_to_json(puzzle.record())


class PuzzleFiles:
    """A file of records and a table, either of which may be absent.

    The records are in the format that their file's name ends in, or else `jsonl`. Whatever is
    wrong with the format or the encoding is raised at once, before any work.
    """

    def __init__(
        self, records: Path | None, table: Path | None, notation: Notation | None, encoding: str
    ) -> None:
        self._notation = notation or Notation.ICCS
        self._tables = [table] if table else []
        self._records = None
        if records and records.suffix.lower() == ".csv":
            self._tables.append(records)
        elif records:
            writer = writer_for(records, notation, encoding, format_or_jsonl(records))
            self._records = records, writer

    def write(self, puzzles: Sequence[ProvedPuzzle | Drill]) -> list[str]:
        """Returns a warning for whatever the format could not hold."""
        for path in self._tables:
            write_whole(path, puzzles_csv(puzzles, self._notation))
        if self._records is None:
            return []
        path, writer = self._records
        if not puzzles:
            write_whole(path, b"")
            return []
        records = (puzzle.record() for puzzle in puzzles)
        if writer.format.name != "jsonl":
            # Only jsonl has a place for the labels. Nobody who asks for PGN expects them.
            records = (replace(record, extra={}) for record in records)
        return write_record_file(path, writer, records)


def format_or_jsonl(path: Path) -> str:
    try:
        return format_of_path(path)
    except InputError:
        return "jsonl"
