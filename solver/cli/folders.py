"""The records in many files and folders, and the outputs that must not replace any of them."""

import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from stat import S_ISDIR
from typing import Annotated

import typer

from solver.cli.output import warn
from solver.cli.sources import is_same_file, selected
from solver.formats import BadRecord, ReadOptions, Record, read_records
from solver.formats.reading import FORMAT_NAMES, find_files
from solver.render.audit import page as audit_html
from solver.render.audit import sheet as audit_csv
from solver.rules import InputError
from solver.runtime.journal import holds_results

Jobs = Annotated[
    int | None,
    typer.Option("--jobs", min=1, max=256, show_default="all", help="The cores to use."),
]
Patterns = Annotated[
    list[str] | None,
    typer.Option(
        "--pattern",
        metavar="NAME",
        help="Only puzzles with this mating pattern, named in Chinese or English. "
        "Repeat it for any of several.",
    ),
]

_HEAD_BYTES = 256


class Inputs:
    """Each file once, in order. What is wrong with the arguments is raised before any work.

    `outputs` are the files to be written, by their flags.
    """

    def __init__(
        self,
        paths: Sequence[str],
        options: ReadOptions,
        number: int | None,
        outputs: Mapping[str, Path | None],
    ) -> None:
        next(read_records("start", options))  # Refuses an unknown format or encoding.
        self._options, self._number = options, number
        self._outputs = {flag: path for flag, path in outputs.items() if path is not None}
        self._folders = [Path(path).resolve() for path in paths if S_ISDIR(_mode(path))]
        self._sources: dict[str, str] = {}
        for path in paths:
            for source in self._expand(path):
                self._sources.setdefault(_identity(source), source)
        self._names = set(self._sources.values())
        self._check_outputs()

    def records(self) -> Iterator[Record | BadRecord]:
        """A file that cannot be read, or read further, gives one bad record."""
        for source in self._sources.values():
            last = 0
            try:
                for record in selected(source, self._options, self._number):
                    last = record.number
                    yield record
            except InputError as error:
                yield BadRecord(source=source, number=self._number or last + 1, error=str(error))

    def covers(self, source: str, number: int) -> bool:
        """Whether this run has read the record, or would have if it were still there."""
        if self._number not in (None, number):
            return False
        if source in self._names or (identity := _identity(source)) in self._sources:
            return True
        inside = any(Path(identity).is_relative_to(folder) for folder in self._folders)
        return inside and not _mode(identity)

    def _check_outputs(self) -> None:
        taken: dict[Path, str] = {}
        for flag, path in self._outputs.items():
            if path.is_dir():
                raise InputError(f"{path}: {flag} needs a file, and this is a folder")
            if path.exists() and not path.is_file():
                continue
            folder = path.resolve().parent
            if not folder.is_dir() or not os.access(folder, os.W_OK):
                cause = "is read-only" if folder.is_dir() else "does not exist"
                raise InputError(f"{path}: cannot write: its folder {cause}")
            if path.exists() and any(
                is_same_file(source, path) for source in self._sources.values()
            ):
                raise InputError(f"{path}: {flag} would replace an input: give it another name")
            if (other := taken.setdefault(path.resolve(), flag)) != flag:
                raise InputError(f"{path}: {other} and {flag} need a file each")

    def _expand(self, path: str) -> list[str]:
        found = [name for name in find_files([path]) if name == path or self._is_wanted(name)]
        if not found:
            raise InputError(f"{path}: the folder holds no puzzle or game files")
        is_source = path == "-" or (_mode(path) and not S_ISDIR(_mode(path)))
        if found == [path] and not is_source:
            # It may be a FEN. If it is a mistyped name, the reader has the words for that.
            next(read_records(path, self._options))
        return found

    def _is_wanted(self, name: str) -> bool:
        """Whether a file in a folder is one to read. Under a strange name it must prove that."""
        if self._is_ours(name):
            return False
        if Path(name).suffix[1:].lower() in FORMAT_NAMES:
            return True
        try:
            records = read_records(name, self._options)
            if any(isinstance(record, Record) or record.stored for record in records):
                return True
        except InputError:
            return True
        warn(f"{name}: passed over, since no position in it can be read")
        return False

    def _is_ours(self, name: str) -> bool:
        """Whether a file in a folder is a report of an audit, or an output not yet begun."""
        try:
            with Path(name).open("rb") as stream:
                head = stream.read(_HEAD_BYTES)
        except OSError:
            return False
        if not head:
            return any(is_same_file(name, path) for path in self._outputs.values())
        return holds_results(head) or head.startswith((audit_html.OPENING, audit_csv.OPENING))


def _mode(name: str) -> int:
    """The kind of file, or 0 for none: also for text, such as a long FEN, that no name can be."""
    try:
        return Path(name).stat().st_mode if name else 0
    except (OSError, ValueError):
        return 0


def _identity(source: str) -> str:
    return source if source == "-" else os.path.realpath(source)
