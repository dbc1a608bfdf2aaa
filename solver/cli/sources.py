"""The records that a command works on, with bad ones reported on the way."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from pathlib import Path

from solver.cli.output import Code, Outcome, complain, print_json, warn
from solver.formats import BadRecord, ReadOptions, Record, read_records
from solver.rules import InputError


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


def failed(record: Record | BadRecord, reason: str) -> BadRecord:
    """Stands for a record that was read, but that the command could not do its work on."""
    error = f"{record.source}: record {record.number}: {reason}"
    return BadRecord(source=record.source, number=record.number, error=error)


def report_bad(record: BadRecord, outcome: Outcome, as_json: bool) -> None:
    outcome.add(Code.BAD_INPUT)
    complain(record.error)
    if as_json:
        print_json({"record": record.number, "error": record.error})


def report_warnings(record: Record) -> None:
    for warning in record.warnings:
        warn(f"{record.source}: record {record.number}: {warning}")


def good_records(
    source: str, options: ReadOptions, number: int | None, outcome: Outcome, as_json: bool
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
            raise InputError(f"{path}: two outputs cannot go to one file")
    existing = [path for path in outputs if path.is_file()]
    for source, path in product(sources, existing):
        if is_same_file(source, path):
            raise InputError(f"{path}: the output would replace an input: name another")


def is_same_file(source: str, path: Path) -> bool:
    try:
        return os.path.samestat(os.fstat(0) if source == "-" else Path(source).stat(), path.stat())
    except OSError:
        return False
