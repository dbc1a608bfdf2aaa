"""From a source to its records."""

import io
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from itertools import chain, islice, pairwise
from typing import BinaryIO

from solver.formats import detect, limits, registry
from solver.formats.common.draft import Damage, Draft, Unit, until_damage
from solver.formats.common.replay import Refused, finish
from solver.formats.common.text.encoding import codec_named, is_binary
from solver.formats.common.text.lines import CHUNK, Text
from solver.formats.record import BadRecord, Record
from solver.formats.registry import Format
from solver.rules import Colour, InputError, Position
from solver.rules.errors import quoted
from solver.text import Message, code_of
from solver.text.characters import fold

_EMPTY = Message("the file is empty", code="empty-file")
_NO_SUCH_FILE = Message("no such file", code="no-such-file")
_NO_FEN_IN_LINK = Message(
    "the link holds no FEN, and xq fetches nothing: paste the FEN or save the game", code="no-fen"
)


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadOptions:
    #: The side to move, whatever the file says.
    side: Colour | None = None
    #: Whether placement warnings make a record bad.
    strict: bool = False
    #: The names of a format and of an encoding; both are otherwise found by content.
    format: str | None = None
    encoding: str | None = None
    #: Those of a PDF, such as `3,7-9`.
    pages: str | None = None


def read_records(
    source: str | os.PathLike[str], options: ReadOptions | None = None
) -> Iterator[Record | BadRecord]:
    """Stream the records of a file, `-`, a FEN or `start`. Raises `InputError` if it has none."""
    name, options = os.fspath(source), options or ReadOptions()
    check_options(options)
    if isinstance(source, str) and (typed := _typed_position(name)):
        yield from _records([typed], name, None, options)
        return
    file = file_holding(name)
    with _opened(file) as stream:
        yield from _read_stream(stream, file, options, name.removeprefix(file)[1:])


def file_holding(source: str) -> str:
    """The file that holds a source: `book.zip` for `book.zip/a.pgn`, and otherwise the source."""
    if not os.path.lexists(source):
        for slash in re.finditer("(?<=.)/(?=.)", source):
            with suppress(OSError, ValueError):
                if os.path.isfile(file := source[: slash.start()]):  # noqa: PTH113
                    with open(file, "rb") as stream:  # noqa: PTH123
                        return file if stream.read(2) == b"PK" else source
    return source


def read_bytes(
    data: bytes, name: str, options: ReadOptions | None = None
) -> Iterator[Record | BadRecord]:
    """The records of pasted text or an uploaded file. `name` is for messages, and is not opened."""
    return _read_stream(io.BytesIO(data), name, options or ReadOptions())


def read_with_diagram(
    data: bytes, name: str, options: ReadOptions, number: int, diagram: Position
) -> Record | BadRecord:
    """One record of a file, with its moves read as if it had this diagram."""
    stream, options = io.BytesIO(data), replace(options, side=diagram.side)
    head = stream.read(CHUNK)
    drafts, unit = _drafts(head, stream, *_identify(head, stream, name, options), options)
    draft = next(islice(drafts, number - 1, None))
    if isinstance(draft, Draft):
        draft.points = diagram.points
        draft.scan = draft.scan and draft.scan._replace(uncertain=(), other_boards=())
    return _record(draft, name, number, unit, options)


def saved_as(data: bytes, name: str, options: ReadOptions) -> tuple[Format, str]:
    """The format of a file, and the codec of its text. Raises `InputError`."""
    stream = io.BytesIO(data)
    form, text = _identify(stream.read(CHUNK), stream, name, options)
    return form, text.encoding() if text else _inner_codec(options)


def _inner_codec(options: ReadOptions) -> str:
    """That of the text in a binary file."""
    return codec_named(options.encoding or "gb18030")


def check_options(options: ReadOptions) -> None:
    """Raise `InputError` for an unknown format or encoding."""
    if options.format:
        registry.readable(options.format)
    if options.encoding:
        codec_named(options.encoding)
    if options.pages is not None:
        from solver.formats.pages import page_ranges

        page_ranges(options.pages)


def find_files(paths: Iterable[str | os.PathLike[str]]) -> Iterator[str]:
    """The sources that `paths` name: each folder gives its puzzle files, in sorted order.

    What is no folder passes unchanged, and so does a folder that gives nothing, so that
    `read_records` reports it in its turn.
    """
    from solver.formats.folders import files_in

    for path in (os.fspath(each) for each in paths):
        if path in ("-", "start", ""):
            yield path
            continue
        files = files_in(path)
        if (first := next(files, None)) is None:
            # Beside puzzle files, pictures are mostly diagrams and reports that were made of those.
            files = files_in(path, pictures=True)
        yield first or next(files, path)
        yield from files


@contextmanager
def _opened(name: str) -> Iterator[BinaryIO]:
    try:
        if name != "-":
            with open(name, "rb") as stream:  # noqa: PTH123 (pathlib is slow to import)
                yield stream
        elif sys.stdin is None:
            raise InputError(Message("standard input is closed", code="closed-stream"))
        else:
            yield sys.stdin.buffer
    except OSError as error:
        raise _refusal(name or quoted(name), _why_unreadable(name, error)) from None


def _why_unreadable(name: str, error: OSError) -> Message:
    from solver.text.system import cause_of

    if re.match("(?i)https?://", name):
        return _NO_FEN_IN_LINK
    if isinstance(error, FileNotFoundError):
        return _NO_SUCH_FILE
    if not os.path.isdir(name):  # noqa: PTH112
        return Message("cannot read: {cause}", code="cannot-read", cause=cause_of(error))
    if next(find_files([name])) == name:
        return Message("the folder holds no puzzle or game files", code="empty-folder")
    return Message("this is a folder: name a file in it", code="is-a-folder")


def _label(name: str) -> str:
    return Message("standard input") if name == "-" else name


def _refusal(name: str, cause: str) -> InputError:
    return InputError(Message("{place}: {remark}", place=_label(name), remark=cause))


def _typed_position(name: str) -> Draft | Damage | None:
    """The position that stands in place of a file name, if one does."""
    if name == "start":
        draft = Draft(1)
        draft.side = Colour.RED
        return draft
    if not re.search("(?i)[/／]|%2f|startpos", name) or os.path.lexists(name):
        return None
    from solver.formats.codecs.fen import read_typed

    return read_typed(name)


def _read_stream(
    stream: BinaryIO, name: str, options: ReadOptions, member: str | None = ""
) -> Iterator[Record | BadRecord]:
    """`member` picks a file or a folder of an archive. With None, an archive is refused."""
    head = stream.read(CHUNK)
    if len(head) < CHUNK:
        stream = io.BytesIO()  # At a terminal, another read would wait for another Ctrl-D.
    form, text = _identify(head, stream, name, options)
    if form.name == "zip":
        if member is None:
            cause = Message("an archive in an archive is not opened", code="nested-archive")
            raise _refusal(name, cause)
        yield from _read_archive(head, stream, name, options, member)
        return
    drafts, unit = _drafts(head, stream, form, text, options)
    yield from _records(
        _refused_as(name, drafts) if form.is_pictorial else drafts, name, unit, options
    )


def _refused_as(name: str, drafts: Iterator[Draft | Damage]) -> Iterator[Draft | Damage]:
    try:
        yield from drafts
    except InputError as error:
        raise _refusal(name, str(error)) from None


def _drafts(
    head: bytes, stream: BinaryIO, form: Format, text: Text | None, options: ReadOptions
) -> tuple[Iterator[Draft | Damage], Unit]:
    if text:
        drafts, unit = _text_drafts(text, form), Unit.LINE
    elif form.is_pictorial:
        drafts, unit = form.codec.read_pages(head, stream, options.pages), Unit.PAGE
    else:
        drafts, unit = form.codec.read(head, stream, _inner_codec(options)), Unit.OFFSET
    return _respelt(until_damage(drafts), options.side), getattr(form.codec, "UNIT", unit)


def _respelt(drafts: Iterator[Draft | Damage], side: Colour | None) -> Iterator[Draft | Damage]:
    """The readers of notation are loaded only when a record has moves."""
    for draft in drafts:
        if isinstance(draft, Draft) and draft.root.children:
            from solver.formats.common.moves.conventions import respelt

            yield from respelt(chain([draft], drafts), side)
        else:
            yield draft


def _read_archive(
    head: bytes, stream: BinaryIO, name: str, options: ReadOptions, wanted: str
) -> Iterator[Record | BadRecord]:
    """An archive reads like a folder: a file that cannot be read gives one bad record."""
    from solver.formats.codecs.zip import members

    inner = replace(options, format=None) if options.format == "zip" else options
    found = False
    try:
        for member, data in members(head, stream, options.encoding):
            if wanted and not f"{member}/".startswith(f"{wanted.rstrip('/')}/"):
                continue
            source, found = f"{name}/{member}", True
            try:
                if not isinstance(data, bytes):
                    raise _refusal(source, data)
                yield from _read_stream(io.BytesIO(data), source, inner, None)
            except InputError as error:
                yield BadRecord(source=source, number=1, error=str(error))
    except InputError as error:
        raise _refusal(name, str(error)) from None
    if not found and wanted:
        raise _refusal(f"{name}/{wanted}", _NO_SUCH_FILE)
    if not found:
        raise _refusal(name, Message("the archive holds no puzzle or game files", code="no-record"))


def _identify(
    head: bytes, stream: BinaryIO, name: str, options: ReadOptions
) -> tuple[Format, Text | None]:
    """The format of a stream that starts with `head`, and its text unless it is binary."""
    if not head:
        raise _refusal(name, _EMPTY)
    form = detect.binary_format(head)
    if options.format and not (form and form.name == "zip" and options.format != "xlsx"):
        form = registry.readable(options.format)  # In an archive it is that of the files.
    if form and form.is_binary:
        return form, None
    if kind := detect.foreign_kind(head):
        cause = Message(
            "this binary file is {kind}, which xq does not read", code="foreign-file", kind=kind
        )
        raise _refusal(name, cause)
    text = Text(head, stream, codec_named(options.encoding) if options.encoding else None)
    form = form or detect.text_format(text.start)
    if form is None:
        raise _refusal(name, _why_no_format(text))
    return form, text


def _why_no_format(text: Text) -> str:
    start = text.start
    if is_binary(start) or "\0" in start:
        return Message("this is a binary file, and not XQF, CBR or CBL", code="foreign-file")
    if re.match(r"(?i)\s*+https?://\S*+\s*+$", start):
        return _NO_FEN_IN_LINK
    size = 0
    for _, line in text.lines():
        if (size := size + len(line) + 1) > limits.RECORD_BYTES:
            break
    if text.damage:
        return Unit.LINE.at(text.damage.place, str(text.damage))
    if text.doubts:
        number, doubt = text.doubts[0]
        cause = Message("no board, FEN or moves found in it", code="no-record")
        return Message("{place}: {remark}", place=cause, remark=Unit.LINE.at(number, doubt))
    if fold(start).strip() and size > CHUNK + CHUNK // 8:
        return Message(
            "no board, FEN or moves found in its first {most} KB, the limit for finding the"
            " format: name it with --format",
            code="no-record",
            most=CHUNK // 1024,
        )
    if fold(start).strip():
        return Message("no board, FEN or moves found in it", code="no-record")
    if len(start) < CHUNK // 4:
        return _EMPTY
    return Message("it starts with blanks only", code="no-record")


def _text_drafts(text: Text, form: Format) -> Iterator[Draft | Damage]:
    """A record is warned of the first of its lines that raises each doubt about the encoding."""
    items = until_damage(form.codec.read(text.lines()))
    for item, following in pairwise(chain(items, [None])):
        assert item is not None
        doubts: dict[str, int] = {}
        while text.doubts and (following is None or text.doubts[0][0] < following.place):
            number, doubt = text.doubts.popleft()
            doubts.setdefault(doubt, number)
        if doubts and isinstance(item, Draft):
            item.warnings += (Unit.LINE.at(number, doubt) for doubt, number in doubts.items())
        yield item
    if text.damage:
        yield text.damage


def _records(
    drafts: Iterable[Draft | Damage], name: str, unit: Unit | None, options: ReadOptions
) -> Iterator[Record | BadRecord]:
    number = 0
    for number, draft in enumerate(drafts, 1):
        yield _record(draft, name, number, unit, options)
    if number == 0 and options.format:
        cause = Message("no record found in it as {form}", code="no-record", form=options.format)
        raise _refusal(name, cause)
    if number == 0:
        raise _refusal(name, Message("no record found in it", code="no-record"))


def _record(
    draft: Draft | Damage, name: str, number: int, unit: Unit | None, options: ReadOptions
) -> Record | BadRecord:
    place, stored = draft.place, None
    if isinstance(draft, Damage):
        cause = str(draft)
    else:
        if draft.scan:
            from solver.formats.common.pictures.drafts import note_doubts

            note_doubts(draft, options.side)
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
    bad = BadRecord(source=name, number=number, error="", title=draft.title.strip(), stored=stored)
    if bad.is_heading:
        cause = Message(
            "{title} is a heading: its board is empty", code="heading", title=quoted(bad.title)
        )
    if unit is None:
        return replace(bad, error=Message("the FEN: {cause}", cause=cause))
    if stored and stored.scan:
        cause = Message(
            "{cause}. The diagram was read as {fen}: compare that with the picture",
            code=code_of(cause),
            cause=cause,
            fen=stored.position.fen(),
        )
    error = Message(
        "{source}: record {number}, {place}: {cause}",
        source=_label(name),
        number=number,
        place=unit.place(place),
        cause=cause,
    )
    return replace(bad, error=error)
