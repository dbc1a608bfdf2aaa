"""From records to a file."""

import os
from collections.abc import Callable, Iterable
from importlib import import_module
from typing import BinaryIO

from solver.formats.encoding import codec_named
from solver.formats.record import BadRecord, Record
from solver.formats.target import Target, Unfit
from solver.notation import Notation
from solver.rules import Colour, InputError
from solver.rules.errors import quoted

#: The module of `writers` whose `write_NAME` writes each format.
_WRITERS = {
    "jsonl": "plain",
    "txt": "plain",
    "fen": "plain",
    "epd": "plain",
    "pgn": "pgn",
    "xqf": "xqf",
    "ubb": "ubb",
}
TARGETS = tuple(_WRITERS)
#: What XQF cannot hold.
SECOND_RECORD = "more than one record in a file"
#: Those with a blank line between records.
_SPACED = ("txt", "pgn", "ubb")
_POSITIONS_ONLY = ("txt", "fen", "epd", "xqf")


def format_of_path(path: str | os.PathLike[str]) -> str:
    """The format that a file's extension names. Raises `InputError` if it names none."""
    name = os.fspath(path)
    _, dot, extension = name.lower().rpartition(".")
    if not dot or extension not in TARGETS:
        endings = ", ".join(f".{target}" for target in TARGETS)
        raise InputError(
            f"{name}: cannot tell the format from the name: end it in one of {endings}"
        )
    return extension


def write_records(
    records: Iterable[Record | BadRecord],
    stream: BinaryIO,
    to: str,
    *,
    notation: Notation = Notation.ICCS,
    encoding: str = "utf-8",
) -> list[str]:
    """Write each record as it comes, and return sentences on what the format could not hold.

    `notation` is for `pgn` and `txt`, and `encoding` for every text format but `jsonl`.
    Only `jsonl` keeps a bad record.
    Raises `InputError` if there are records and the format can hold none of them.
    """
    writer = RecordWriter(to, notation, encoding)
    for record in records:
        stream.write(writer.encode(record))
    return writer.finish()


def _error_line(record: BadRecord) -> bytes:
    from solver.formats.jsonl import bad_record_to_json, json_line

    return json_line(bad_record_to_json(record))


class RecordWriter:
    """Turns the records of one output into bytes, and keeps count of what is lost."""

    def __init__(self, to: str, notation: Notation, encoding: str) -> None:
        if to not in TARGETS:
            raise InputError(f"cannot write {quoted(to)}: use one of {', '.join(TARGETS)}")
        codec = codec_named(encoding)
        if "\n".encode(codec) != b"\n":
            raise InputError(f"cannot write in {quoted(encoding)}: use utf-8, gbk or big5")
        module = import_module(f"solver.formats.writers.{_WRITERS[to]}")
        self._write: Callable[[Record, Target], bytes] = getattr(module, f"write_{to}")
        self._target = Target(to, notation, codec)
        #: The number of records so far, bad ones aside.
        self.written = 0
        self._refusal = ""

    def encode(self, record: Record | BadRecord, *, alone: bool = False) -> bytes:
        """The record's part of the output, or a whole file if `alone`. Empty if it is left out."""
        name, follows = self._target.name, self.written and not alone
        if isinstance(record, BadRecord):
            if not (record.is_heading and record.stored):
                return _error_line(record) if name == "jsonl" else b""
            record = record.stored
        try:
            if name in _POSITIONS_ONLY and record.position.general(Colour.RED) is None:
                raise Unfit("chapter headings")
            if follows and name == "xqf":
                raise Unfit(SECOND_RECORD)
            data = self._write(record, self._target)
        except Unfit as unfit:
            self._refusal = f"{name} cannot hold {unfit}"
            self._target.lose(str(unfit), "left out")
            return b""
        finally:
            self._target.end_record()
        self.written += 1
        return b"\n" + data if follows and name in _SPACED else data

    def finish(self) -> list[str]:
        if self._refusal and not self.written:
            raise InputError(f"nothing was written: {self._refusal}")
        return self._target.report()
