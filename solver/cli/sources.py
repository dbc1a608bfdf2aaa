"""The records that a command works on, with bad ones reported on the way."""

from collections.abc import Iterator

from solver.cli.output import Code, ExitStatus, complain, error_fields, print_json, warn
from solver.formats import BadRecord, ReadOptions, Record
from solver.runtime.inputs import about, selected


def report_bad(record: BadRecord, status: ExitStatus, as_json: bool) -> None:
    status.add(Code.BAD_INPUT)
    complain(record.error)
    if as_json:
        print_json({"record": record.number, **error_fields(record.error)})


def report_warnings(record: Record) -> None:
    for warning in record.warnings:
        warn(about(record, warning))


def good_records(
    source: str,
    options: ReadOptions,
    number: int | None,
    status: ExitStatus,
    as_json: bool,
    *,
    play: bool = True,
) -> Iterator[Record]:
    """The readable records among `selected`. Errors and warnings are printed in their turn."""
    for record in selected(source, options, number, play=play):
        if isinstance(record, BadRecord):
            report_bad(record, status, as_json)
        else:
            report_warnings(record)
            yield record
