"""The records that a command works on, with bad ones reported on the way."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

from solver.cli.output import Code, ExitStatus, complain, error_fields, print_json, warn
from solver.formats import BadRecord, ReadOptions, Record, read_records
from solver.rules import InputError
from solver.text import Message


def selected(source: str, options: ReadOptions, number: int | None) -> Iterator[Record | BadRecord]:
    """All records of `source`, or the one that `--record` picks."""
    count = 0
    for record in read_records(source, options):
        count = record.number
        if number in (None, count):
            yield record
            if number is not None:
                return
    if number is not None:
        raise InputError(f"{source}: there is no record {number}; it has {count}")


def failed(record: Record | BadRecord, reason: object) -> BadRecord:
    """Stands for a record that was read, but that the command could not do its work on."""
    return BadRecord(source=record.source, number=record.number, error=about(record, reason))


def about(record: Record | BadRecord, text: object) -> Message:
    """An error or a warning, after the place of its record."""
    return Message(
        "{source}: record {number}: {text}", source=record.source, number=record.number, text=text
    )


def report_bad(record: BadRecord, outcome: ExitStatus, as_json: bool) -> None:
    outcome.add(Code.BAD_INPUT)
    complain(record.error)
    if as_json:
        print_json({"record": record.number, **error_fields(record.error)})


def report_warnings(record: Record) -> None:
    for warning in record.warnings:
        warn(about(record, warning))


def good_records(
    source: str, options: ReadOptions, number: int | None, outcome: ExitStatus, as_json: bool
) -> Iterator[Record]:
    """The readable records among `selected`. Errors and warnings are printed in their turn."""
    for record in selected(source, options, number):
        if isinstance(record, BadRecord):
            report_bad(record, outcome, as_json)
        else:
            report_warnings(record)
            yield record


def refuse_to_replace(outputs: Sequence[Path], sources: Iterable[str]) -> None:
    """Raise `InputError` if an output is one of the inputs, or is named twice."""
    for place, path in enumerate(outputs):
        if path.resolve() in map(Path.resolve, outputs[:place]) and not path.is_char_device():
            raise InputError(
                Message("{path}: two outputs cannot go to one file", code="output-twice", path=path)
            )
    existing = [path for path in outputs if path.is_file()]
    for source, path in product(sources, existing):
        if is_same_file(source, path):
            raise InputError(
                Message(
                    "{path}: the output would replace an input: name another",
                    code="output-is-input",
                    path=path,
                )
            )


def is_same_file(source: str, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(0) if source == "-" else Path(source).stat(), path.stat())
    except OSError:
        return False
