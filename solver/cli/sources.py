"""The records that a command works on, with bad ones reported on the way."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from solver.cli import options
from solver.cli.output import Code, ExitStatus, complain, error_fields, print_json, warn
from solver.formats import BadRecord, ReadOptions, Record
from solver.formats.carried import carried_json
from solver.runtime.inputs import Inputs, about


class Reading:
    """The options on input."""

    def __init__(
        self,
        number: options.RecordNumber = None,
        side: options.Side = None,
        strict: options.Strict = False,
        format: options.Format = None,
        encoding: options.Encoding = None,
        pages: options.Pages = None,
    ) -> None:
        self.number = number
        self.options = ReadOptions(
            side=side, strict=strict, format=format, encoding=encoding, pages=pages
        )

    def inputs(
        self, paths: Sequence[str], outputs: Mapping[str, Path | None] | None = None
    ) -> Inputs:
        """Warns of the files that are passed over."""
        inputs = Inputs(paths, self.options, self.number, outputs)
        for warning in inputs.warnings:
            warn(warning)
        return inputs


def report_bad(record: BadRecord, status: ExitStatus, as_json: bool) -> None:
    status.add(Code.BAD_INPUT)
    complain(record.error)
    if as_json:
        print_json({"record": record.number, **error_fields(record.error)})


def report_warnings(record: Record) -> None:
    for warning in record.warnings:
        warn(about(record, warning))


def good_records(
    records: Iterable[Record | BadRecord], status: ExitStatus, as_json: bool, *, quiet: bool = False
) -> Iterator[Record]:
    """The readable ones. Errors are printed in their turn, and so are warnings unless `quiet`."""
    for record in records:
        if isinstance(record, BadRecord):
            report_bad(record, status, as_json)
            continue
        if not quiet:
            report_warnings(record)
        yield record


def record_fields(record: Record) -> dict[str, object]:
    """The JSON keys that name a record among those of several files."""
    place = {"source": record.source, "record": record.number, "title": record.title}
    return place | carried_json(record) | {"fen": record.position.fen()}
