"""The files that a command writes: what is checked before any work, and files of records."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager, suppress
from itertools import product
from pathlib import Path
from types import TracebackType
from typing import Self

from solver.formats import BadRecord, Notation, Record
from solver.formats.extensions import format_of_output as format_of_output
from solver.formats.reading import find_files
from solver.formats.writing import RecordWriter, format_of_path
from solver.rules import InputError
from solver.storage.files import NothingToWrite, whole_file
from solver.text import Message


class RecordFile:
    """A file of records in the format that its extension names, or else `to`.

    The format and the encoding are checked at once. `with` writes the file whole or not at all,
    and leaves an earlier one alone if no record is added.
    """

    def __init__(
        self,
        path: Path,
        *,
        to: str | None = None,
        notation: Notation | None = None,
        encoding: str = "utf-8",
    ) -> None:
        self.path = path
        self._writer = RecordWriter(to or format_of_path(path), notation or Notation.ICCS, encoding)
        self.holds_one_record = self._writer.layout.holds_one_record
        #: What the format could not hold, once the file is written.
        self.losses: list[str] = []
        self._exit = ExitStack()

    @property
    def written(self) -> int:
        return self._writer.written

    def __enter__(self) -> Self:
        self._add = self._exit.enter_context(record_file(self.path, self._writer))
        return self

    def add(self, record: Record | BadRecord) -> None:
        self._add(record)

    def __exit__(
        self,
        kind: type[BaseException] | None,
        error: BaseException | None,
        traceback: TracebackType | None,
    ) -> None:
        self._exit.__exit__(kind, error, traceback)
        if error is None:
            self.losses = self._writer.finish()


@contextmanager
def record_file(path: Path, writer: RecordWriter) -> Iterator[Callable[[Record | BadRecord], int]]:
    """One of a writer's files, as the function that adds a record to it."""
    before = writer.written
    with suppress(NothingToWrite), whole_file(path) as stream:
        if stream.isatty():
            refuse_binary(writer)
        yield lambda record: stream.write(writer.encode(record))
        stream.writelines(writer.end_file())
        if writer.written == before:
            raise NothingToWrite


def refuse_binary(writer: RecordWriter) -> None:
    """Raise `InputError` unless the format is text, which alone may go to a terminal."""
    if writer.format.is_binary:
        raise InputError(
            Message(
                "{name} is binary: name a file with -o",
                code="binary-output",
                name=writer.format.name.upper(),
            )
        )


def check_outputs(outputs: Mapping[str, Path | None], sources: Sequence[str]) -> None:
    """Raise `InputError` unless each file, named by its flag, can be written and harms no other."""
    taken: dict[Path, str] = {}
    for flag, path in outputs.items():
        if path is None:
            continue
        if path.is_dir():
            raise InputError(
                Message(
                    "{path}: {flag} needs a file, and this is a folder",
                    code="output-is-folder",
                    path=path,
                    flag=flag,
                )
            )
        if path.exists() and not path.is_file():
            continue
        _check_folder_of(path)
        if path.exists() and any(is_same_file(source, path) for source in sources):
            raise InputError(
                Message(
                    "{path}: {flag} would replace an input: give it another name",
                    code="output-is-input",
                    path=path,
                    flag=flag,
                )
            )
        if (other := taken.setdefault(path.resolve(), flag)) != flag:
            raise InputError(
                Message(
                    "{path}: {other} and {flag} need a file each",
                    code="output-twice",
                    path=path,
                    other=other,
                    flag=flag,
                )
            )


def refuse_to_replace(outputs: Sequence[Path], sources: Iterable[str]) -> None:
    """Raise `InputError` if an output is one of the input files, or is named twice."""
    for place, path in enumerate(outputs):
        if path.resolve() in map(Path.resolve, outputs[:place]) and not path.is_char_device():
            raise InputError(
                Message("{path}: two outputs cannot go to one file", code="output-twice", path=path)
            )
    existing = [path for path in outputs if path.is_file()]
    if not existing:
        return
    for source, path in product(find_files(sources), existing):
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
    except (OSError, ValueError):
        return False


def _check_folder_of(path: Path) -> None:
    folder = path.resolve().parent
    if not folder.is_dir():
        raise InputError(
            Message(
                "{path}: cannot write: its folder does not exist", code="cannot-write", path=path
            )
        )
    if not os.access(folder, os.W_OK):
        raise InputError(
            Message("{path}: cannot write: its folder is read-only", code="cannot-write", path=path)
        )
