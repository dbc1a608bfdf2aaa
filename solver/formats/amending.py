"""Correcting some records of a file, so that nothing else in it changes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from solver.formats import registry
from solver.formats.common.fields.roles import Role, role_of
from solver.formats.common.target import CORRECTION, Change, Target, Unfit, lacked_by
from solver.formats.common.text.encoding import codec_named
from solver.formats.reading import ReadOptions, read_bytes, saved_as
from solver.formats.record import BadRecord, Record, as_stored
from solver.formats.writing import RecordWriter
from solver.notation import Notation
from solver.rules import InputError
from solver.text import Message

_LINE_END = re.compile(r"\r\n|\r|\n")
_READ_FIELDS = (Role.MATE, Role.MODE, Role.EVALUATION, Role.MOVES, Role.SIDE)
_NOTES = Message("xq's own comments and variations")


class Amended(NamedTuple):
    data: bytes
    #: The corrected records as PGN, where the file cannot hold them. `data` is then unchanged,
    #: unless `keep_notes` was asked for.
    beside: bytes
    #: How many records are corrected, in either place.
    changed: int
    warnings: list[str]


def beside(path: Path) -> Path:
    """Where the corrections go that the file at `path` cannot hold."""
    return path.with_name(f"{path.name}.pgn")


def amended(
    data: bytes,
    name: str,
    corrected: Mapping[int, Record],
    options: ReadOptions | None = None,
    *,
    notation: Notation | None = None,
    encoding: str | None = None,
    keep_notes: bool = False,
) -> Amended:
    """The file `data` with `corrected` in place of the records of those numbers.

    Moves are spelt as their record spells them, or else in `notation`. A text stays in its
    encoding unless `encoding` names another. A field for a bare line gets no comments or
    variations: with `keep_notes`, each record that loses any goes beside the file too.
    Raises `InputError` if `data` cannot be read.
    """
    if not corrected and not encoding:
        return Amended(data, b"", 0, [])
    # What counts is how the file reads to someone who gives no side.
    options = replace(options or ReadOptions(), side=None, strict=False)
    notation = notation or Notation.ICCS
    form, codec = saved_as(data, name, options)
    if not corrected and form.is_binary:
        return Amended(data, b"", 0, [])
    target = Target(form.name, notation, codec)
    try:
        result, changed, abridged = _in_place(data, name, corrected, options, target, encoding)
    except Unfit as unfit:
        why = _cannot_hold(target, str(unfit))
        if not corrected:
            return Amended(data, b"", 0, [why])
        result, abridged = data, sorted(corrected)
        notice = Message(
            "the copy is unchanged, and the corrected records are beside it as PGN: {why}",
            code="corrections-beside",
            why=why,
        )
    else:
        why = _cannot_hold(target, _NOTES)
        if not (abridged and keep_notes):
            return Amended(result, b"", changed, [why] if abridged else [])
        notice = Message("{why}, so they are beside the copy as PGN", code="notes-beside", why=why)
    writer = RecordWriter("pgn", notation, encoding or "utf-8")
    pgn = b"".join(writer.encode(_with_place(corrected[number], name)) for number in abridged)
    return Amended(result, pgn, len(corrected), [notice, *writer.finish()])


def _cannot_hold(target: Target, what: str) -> Message:
    return Message("{name} cannot hold {what}", name=target.name.upper(), what=what)


def _with_place(record: Record, name: str) -> Record:
    place = f"{Path(record.source or name).name} #{record.number}"
    return replace(record, remarks=[place, *record.remarks])


def _in_place(
    data: bytes,
    name: str,
    corrected: Mapping[int, Record],
    options: ReadOptions,
    target: Target,
    encoding: str | None,
) -> tuple[bytes, int, list[int]]:
    """The corrected file, and what `_compared` says of it. Raises `Unfit`."""
    form = registry.readable(target.name)
    if corrected and not hasattr(form.codec, "amend"):
        raise Unfit(Message("corrections, since xq only reads this format"))
    changes = {}
    for record in read_bytes(data, name, options):
        before = as_stored(record)
        if before and record.number in corrected:
            changes[record.number] = _change(before, corrected[record.number])
    if len(changes) < len(corrected):
        raise Unfit(CORRECTION)
    rereading = options
    if form.is_binary:
        result = form.codec.amend(data, changes, target)
    else:
        codec = codec_named(encoding) if encoding else target.codec
        result = _amended_text(data, changes, target, codec)
        if encoding or options.encoding:
            rereading = replace(options, encoding=codec)
    old, new = read_bytes(data, name, options), read_bytes(result, name, rereading)
    return result, *_compared(old, new, changes)


def _change(before: Record, after: Record) -> Change:
    """Moves that are written anew have no place for an illegal variation, so it joins a comment."""
    if after.left_out and not before.same_moves(after):
        comment = "\n".join(filter(None, [after.root.comment, *after.left_out]))
        after = replace(after, root=replace(after.root, comment=comment))
    return Change(before, after)


def _amended_text(data: bytes, changes: Mapping[int, Change], target: Target, codec: str) -> bytes:
    """The text in `codec`. If that is its own, its byte-order mark and any stray bytes stay."""
    try:
        text = data.decode(target.codec, "surrogateescape")
        if text.encode(target.codec, "surrogateescape") != data:
            raise UnicodeError  # Some characters have two codes in Big5.
    except UnicodeError:
        raise Unfit(lacked_by(target.codec)) from None
    if changes:
        mark = "\ufeff" if text.startswith("\ufeff") else ""
        plain = _LINE_END.sub("\n", text.removeprefix(mark))
        plain = registry.readable(target.name).codec.amend(plain, changes, target)
        text = mark + _with_line_ends(plain, text.removeprefix(mark))
    if codec != target.codec:
        text = text.replace("\ufeff", "")
    try:
        return text.encode(codec, "surrogateescape")
    except UnicodeError:
        raise Unfit(lacked_by(codec)) from None


def _with_line_ends(text: str, original: str) -> str:
    """Each line of `text` ends as it did in `original`, and a new one as most do."""
    ends = _LINE_END.findall(original)
    usual = Counter(ends).most_common(1)[0][0] if ends else "\n"
    if len(set(ends)) < 2:
        return text.replace("\n", usual)
    *lines, last = text.split("\n")
    kept = [usual] * len(lines)
    matcher = SequenceMatcher(None, _LINE_END.split(original)[:-1], lines)
    for old, new, size in matcher.get_matching_blocks():
        kept[new : new + size] = ends[old : old + size]
    return "".join(line + end for line, end in zip(lines, kept, strict=True)) + last


def _compared(
    original: Iterator[Record | BadRecord],
    copy: Iterator[Record | BadRecord],
    changes: Mapping[int, Change],
) -> tuple[int, list[int]]:
    """How many records differ, and the numbers of those that are corrected without their new notes.

    Raises `Unfit` unless the files differ by the corrections alone.
    """
    changed, abridged = 0, []
    try:
        for old, new in zip_longest(original, copy):
            if old is None or new is None:
                raise Unfit(CORRECTION)
            change, got = changes.get(old.number), _content(new)
            if got != _content(change.after if change else old):
                if not change or got not in map(_content, _without_notes(change)):
                    raise Unfit(CORRECTION)
                abridged.append(old.number)
            changed += got != _content(old)
    except InputError:
        raise Unfit(CORRECTION) from None
    return changed, abridged


def _without_notes(change: Change) -> list[Record]:
    """What a field for a bare line holds of a correction, and what a file without one does.

    Either has all that the author wrote, but for the moves that are corrected.
    """
    before, after = change
    if not before.is_bare():
        return []
    lines = [after]
    if not (before.root.children or before.bad_move):
        lines.append(replace(after, root=before.root, mode=before.mode and after.mode))
    return [line.bare(record.root.comment) for line in lines for record in change]


def _content(record: Record | BadRecord) -> object:
    if isinstance(record, BadRecord):
        return record.title, record.stored and _content(record.stored)
    # A field such as `mate_in` counts through what is read from it.
    fields = [item for item in sorted(record.extra.items()) if role_of(item[0]) not in _READ_FIELDS]
    about = record.title, record.tags, repr(fields), record.remarks
    claim = record.mate, record.mode, record.role
    return record.position, record.counters, record.flat_moves(), about, claim
