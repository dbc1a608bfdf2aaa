"""The records in the files and folders that a command is given."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from stat import S_ISDIR

from solver.formats import BadRecord, ReadOptions, Record, read_records
from solver.formats.history import position_meant
from solver.formats.reading import check_options, file_holding, find_files
from solver.formats.record import as_stored
from solver.formats.registry import is_xiangqi_extension
from solver.rules import InputError
from solver.text import Message, code_of

#: How the results, page and sheet of an audit begin. They quote positions, but are no input.
REPORT_OPENINGS = (
    b'{"format": "xq-check"',
    b"<!doctype html>\n<!-- xq check -->",
    b"source,record,title,verdict,",
)
_HEAD_BYTES = 256


class Inputs:
    """Each file once, in order. What is wrong with the arguments is raised before any work.

    `paths` are files, folders, `-`, FENs or `start`. `number` picks one record of each file.
    `outputs` are the files to be written, by their flags. Without `at_once`, a missing file is a
    bad record in its turn, and a file that is named twice is read twice.
    """

    def __init__(
        self,
        paths: Sequence[str],
        options: ReadOptions | None = None,
        number: int | None = None,
        outputs: Mapping[str, Path | None] | None = None,
        *,
        at_once: bool = True,
    ) -> None:
        from solver.runtime.guard import OutputGuard  # A typed FEN starts without it.

        self._options, self._number = options or ReadOptions(), number
        check_options(self._options)
        self._outputs = {flag: path for flag, path in (outputs or {}).items() if path is not None}
        self._folders = [Path(path).resolve() for path in paths if is_folder(path)]
        #: On the files of a folder that were passed over.
        self.warnings: list[str] = []
        found = [source for path in paths for source in self._expand(path, at_once)]
        self._by_identity: dict[str, str] = {}
        for source in found:
            self._by_identity.setdefault(_identity(source), source)
        #: The files, or what stands in their place, as they will be read.
        self.sources = list(self._by_identity.values()) if at_once else found
        self._names = set(self.sources)
        #: For each file whose end could not be read, the number of its last readable record.
        self._broken_off: dict[str, int] = {}
        self.guard = OutputGuard(self.sources)
        self.guard.named(self._outputs)

    def records(self, *, headings: bool = False) -> Iterator[Record | BadRecord]:
        """All records, with chapter headings only if `headings`.

        A file that cannot be read, or read further, gives one bad record.
        """
        records = (record for source in self.sources for record in self._records_of(source))
        return records if headings else _without_headings(records)

    def covers(self, source: str, number: int) -> bool:
        """Whether this run has read the record, or knows that it is no longer there."""
        if self._number not in (None, number):
            return False
        file = source if source in self._names else file_holding(source)
        name = file if file in self._names else self._by_identity.get(_identity(file))
        if name is not None and file != source:
            # The records of an archive are numbered by its files, and `number` counts them all.
            return self._number is None and name not in self._broken_off
        if name is not None:
            return number <= self._broken_off.get(name, number)
        identity = _identity(source)
        inside = any(Path(identity).is_relative_to(folder) for folder in self._folders)
        return inside and not _mode(identity)

    def _records_of(self, source: str) -> Iterator[Record | BadRecord]:
        last = self._broken_off[source] = 0
        try:
            for record in _picked(source, self._options, self._number):
                last = record.number
                if as_stored(record):
                    self._broken_off[source] = last
                yield record
        except InputError as error:
            yield BadRecord(source=source, number=self._number or last + 1, error=str(error))
        else:
            if self._broken_off[source] == last:
                del self._broken_off[source]

    def _expand(self, path: str, at_once: bool) -> list[str]:
        found = [name for name in find_files([path]) if name == path or self._is_wanted(name)]
        if not found and not at_once:
            return [path]
        if not found:
            raise InputError(
                Message(
                    "{path}: the folder holds no puzzle or game files",
                    code="empty-folder",
                    path=path,
                )
            )
        is_source = path == "-" or (_mode(path) and not is_folder(path))
        if at_once and found == [path] and not is_source:
            # It may be a FEN. If it is a mistyped name, the reader has the words for that.
            next(read_records(path, self._options))
        return found

    def _is_wanted(self, name: str) -> bool:
        """Whether a file in a folder is one to read. Under a strange name it must prove that."""
        if self._is_ours(name):
            return False
        if is_xiangqi_extension(Path(name).suffix):
            return True
        try:
            records = read_records(name, self._options)
            if any(map(as_stored, records)):
                return True
        except InputError as error:
            if code_of(error) != "no-record":
                return True
        self.warnings.append(
            Message(
                "{path}: passed over, since no position in it can be read",
                code="file-passed-over",
                path=name,
            )
        )
        return False

    def _is_ours(self, name: str) -> bool:
        """Whether a file in a folder is a report of an audit, or an output not yet begun."""
        try:
            with Path(name).open("rb") as stream:
                head = stream.read(_HEAD_BYTES)
        except OSError:
            return False
        if not head:
            return any(path.exists() and path.samefile(name) for path in self._outputs.values())
        return head.removeprefix(b"\xef\xbb\xbf").startswith(REPORT_OPENINGS)


def selected(
    source: str, options: ReadOptions | None = None, number: int | None = None, *, play: bool = True
) -> Iterator[Record | BadRecord]:
    """The records of one source, which may be a folder, or the one that `number` picks.

    Chapter headings are passed over. With `play`, `FEN moves ...` as typed or as an engine takes
    it gives the position after the moves. Raises `InputError` if the source itself cannot be read.
    """
    if is_folder(source):
        records = _in_folder(source, options, number)
    else:
        records = _without_headings(_picked(source, options, number))
    return map(position_meant, records) if play else records


def failed(record: Record | BadRecord, reason: object) -> BadRecord:
    """Stands for a record that was read, but that the command could not do its work on."""
    error = about(record, reason)
    return BadRecord(source=record.source, number=record.number, error=error)


def about(record: Record | BadRecord, remark: object) -> Message:
    """A warning or an error, with the file and the record that it concerns."""
    return Message(
        "{source}: record {number}: {remark}",
        source=record.source,
        number=record.number,
        remark=remark,
    )


def is_folder(source: str) -> bool:
    return source not in ("-", "start") and S_ISDIR(_mode(source))


def _in_folder(
    folder: str, options: ReadOptions | None, number: int | None
) -> Iterator[Record | BadRecord]:
    inputs = Inputs([folder], options, number)
    unsaid = inputs.warnings
    for record in inputs.records():
        if unsaid and isinstance(record, Record):
            record.warnings, unsaid = unsaid + record.warnings, []
        yield record


def _picked(
    source: str, options: ReadOptions | None, number: int | None
) -> Iterator[Record | BadRecord]:
    count = 0
    for count, record in enumerate(read_records(source, options), 1):
        if number in (None, count):
            yield record
            if number is not None:
                return
    if number is not None:
        raise InputError(
            Message(
                "{source}: there is no record {number}; it has {count}",
                code="no-such-record",
                source=source,
                number=number,
                count=count,
            )
        )


def _without_headings(records: Iterator[Record | BadRecord]) -> Iterator[Record | BadRecord]:
    """Where there is nothing but headings, the first stays, so that a command has an answer."""
    first_heading, found_other = None, False
    for record in records:
        if record.is_heading:
            first_heading = first_heading or record
        else:
            found_other = True
            yield record
    if first_heading and not found_other:
        yield first_heading


def _mode(name: str) -> int:
    """The kind of file, or 0 for none: also for text, such as a long FEN, that no name can be."""
    try:
        return Path(name).stat().st_mode if name else 0
    except (OSError, ValueError):
        return 0


def _identity(source: str) -> str:
    return source if source == "-" else os.path.realpath(source)
