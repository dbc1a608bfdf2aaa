"""From a source to its records."""

import io
import os
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from importlib import import_module
from typing import BinaryIO

from solver.formats import detect
from solver.formats.draft import Damage, Draft
from solver.formats.encoding import codec_named, is_binary
from solver.formats.record import BadRecord, Record
from solver.formats.replay import Refused, finish
from solver.formats.text import CHUNK, Text
from solver.rules import Colour, InputError
from solver.rules.errors import quoted
from solver.text.characters import fold

#: The module that reads each format. Only the one that a file needs is imported.
_TEXT_READERS = {
    "txt": "board",
    "fen": "line_list",
    "jsonl": "jsonl",
    "pgn": "pgn",
    "wxf": "wxf",
    "ubb": "ubb",
}
_BINARY_READERS = ("xqf", "cbr", "cbl")
_ALIASES = {"board": "txt", "epd": "fen", "eglib": "fen", "json": "jsonl", "dhtmlxq": "ubb"}
#: What `--format` takes, and the extensions that files of these formats have.
FORMAT_NAMES = (*_TEXT_READERS, *_BINARY_READERS, *_ALIASES)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    #: The side to move, whatever the file says.
    side: Colour | None = None
    #: Whether placement warnings make a record bad.
    strict: bool = False
    #: One of `FORMAT_NAMES`, and the name of an encoding; both are otherwise found by content.
    format: str | None = None
    encoding: str | None = None


def read_records(
    source: str | os.PathLike[str], options: ReadOptions | None = None
) -> Iterator[Record | BadRecord]:
    """Stream the records of a file, `-`, a FEN or `start`. Raises `InputError` if it has none."""
    name, options = os.fspath(source), options or ReadOptions()
    form = _format_named(options.format) if options.format else None
    codec = codec_named(options.encoding) if options.encoding else None
    if isinstance(source, str) and (typed := _typed_position(name)):
        yield from _records([typed], name, "", options)
        return
    try:
        if name == "-":
            if sys.stdin is None:
                raise InputError("standard input is closed")
            yield from _read_stream(sys.stdin.buffer, name, form, codec, options)
        else:
            with open(name, "rb") as stream:  # noqa: PTH123 (pathlib is slow to import)
                yield from _read_stream(stream, name, form, codec, options)
    except IsADirectoryError:
        raise InputError(f"{name}: {_folder_trouble(name)}") from None
    except FileNotFoundError:
        raise InputError(f"{name or quoted(name)}: no such file") from None
    except OSError as error:
        raise InputError(f"{_label(name)}: cannot read: {error.strerror or error}") from None


def find_files(paths: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """The sources that `paths` name: each folder gives its puzzle files, in sorted order.

    What is no folder passes unchanged, and so does a folder that gives nothing, so that
    `read_records` reports it in its turn.
    """
    from solver.formats.folders import files_in

    for path in (os.fspath(each) for each in paths):
        found = False
        for file in () if path in ("-", "start", "") else files_in(path, FORMAT_NAMES):
            found = True
            yield file
        if not found:
            yield path


def _folder_trouble(name: str) -> str:
    if next(find_files([name])) == name:
        return "the folder holds no puzzle or game files"
    return "this is a folder: name a file in it"


def _format_named(name: str) -> str:
    key = name.lower().lstrip(".")
    if key not in FORMAT_NAMES:
        raise InputError(f"unknown format {quoted(name)}: use one of {', '.join(FORMAT_NAMES)}")
    return _ALIASES.get(key, key)


def _label(name: str) -> str:
    return "standard input" if name == "-" else name


def _typed_position(name: str) -> Draft | Damage | None:
    """The position that stands in place of a file name, if one does."""
    if name == "start":
        draft = Draft(1)
        draft.side = Colour.RED
        return draft
    if "/" not in fold(name) or os.path.lexists(name):
        return None
    from solver.formats.line_list import read_typed

    return read_typed(name)


def _read_stream(
    stream: BinaryIO, name: str, form: str | None, codec: str | None, options: ReadOptions
) -> Iterator[Record | BadRecord]:
    head = stream.read(CHUNK)
    if not head:
        raise InputError(f"{_label(name)}: the file is empty")
    if len(head) < CHUNK:
        stream = io.BytesIO()  # At a terminal, another read would wait for another Ctrl-D.
    form = form or detect.binary_format(head)
    if form in _BINARY_READERS:
        drafts = import_module(f"solver.formats.{form}").read(head, stream, codec or "gb18030")
        yield from _records(drafts, name, "offset", options)
        return
    if kind := detect.foreign_kind(head):
        raise InputError(f"{_label(name)}: this binary file is {kind}, which xq does not read")
    text = Text(head, stream, codec)
    form = form or detect.text_format(text.start)
    if form is None:
        raise InputError(f"{_label(name)}: {_no_format(text.start)}")
    yield from _records(_text_drafts(text, form), name, "line", options)


def _no_format(start: str) -> str:
    if is_binary(start) or "\0" in start:
        return "this is a binary file, and not XQF, CBR or CBL"
    if not fold(start).strip():
        return "the file is empty" if len(start) < CHUNK // 4 else "it starts with blanks only"
    return "no board, FEN or moves found in it"


def _text_drafts(text: Text, form: str) -> Iterator[Draft | Damage]:
    yield from import_module(f"solver.formats.{_TEXT_READERS[form]}").read(text.lines())
    if text.damage:
        raise text.damage


def _records(
    drafts: Iterable[Draft | Damage], name: str, unit: str, options: ReadOptions
) -> Iterator[Record | BadRecord]:
    number = 0
    try:
        for number, draft in enumerate(drafts, 1):
            yield _record(draft, name, number, unit, options)
    except Damage as damage:
        yield _record(damage, name, number + 1, unit, options)
    else:
        if number == 0:
            as_told = f" as {options.format}" if options.format else ""
            raise InputError(f"{_label(name)}: no record found in it{as_told}")


def _record(
    draft: Draft | Damage, name: str, number: int, unit: str, options: ReadOptions
) -> Record | BadRecord:
    place, stored = draft.place, None
    if isinstance(draft, Damage):
        cause = str(draft)
    else:
        try:
            record = finish(draft, unit, options.side, options.strict)
        except Damage as damage:
            place, cause = damage.place, str(damage)
        except Refused as refused:
            cause, stored = str(refused), refused.stored
            stored.source, stored.number = name, number
        else:
            record.source, record.number = name, number
            return record
    where = f"{_label(name)}: record {number}, {unit} {place}" if unit else "the FEN"
    title = draft.title.strip()
    bad = BadRecord(
        source=name, number=number, error=f"{where}: {cause}", title=title, stored=stored
    )
    if bad.is_heading:
        return replace(bad, error=f"{where}: {quoted(title)} is a heading: its board is empty")
    return bad
