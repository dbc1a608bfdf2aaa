"""The records that a command works on, with bad ones reported on the way."""

from collections.abc import Iterator
from itertools import chain, islice

from solver.cli.output import Code, ExitStatus, complain, error_fields, print_json, warn
from solver.formats import BadRecord, ReadOptions, Record
from solver.rules import InputError
from solver.runtime.inputs import about, selected
from solver.text import Message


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


def one_or_many(
    source: str, options: ReadOptions, number: int | None, *, for_tree: bool
) -> tuple[Iterator[Record | BadRecord], bool]:
    """The selected records, and whether there is just one, which is all that `--tree` can draw."""
    records = selected(source, options, number)
    ahead = list(islice(records, 2))
    single = len(ahead) == 1
    if for_tree and not single:
        raise InputError(
            Message(
                "{source}: --tree draws one record: choose it with --record N",
                code="one-record-only",
                source=source,
            )
        )
    return chain(ahead, records), single
