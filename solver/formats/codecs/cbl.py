"""CBL, a library of CCBridge. This is version 3: an index, then CBR records in blocks."""

import hashlib
import io
import math
import os
import shutil
import struct
import tempfile
import uuid
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import BinaryIO, NamedTuple

from solver.formats import limits
from solver.formats.codecs import cbr
from solver.formats.common.binary import cbl_packed
from solver.formats.common.binary.stream import HEADER, Cursor
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.fields import tags
from solver.formats.common.target import Change, Layout, Target, Unfit
from solver.formats.record import Record
from solver.rules import Position
from solver.text import Message
from solver.text.characters import tidy

_SIGNATURE = b"CCBridgeLibrary\0"
_COUNT_AT, _INDEX_AT, _SLOT_SIZE, _BLOCK_SIZE, _TITLE_AT = 60, 66624, 276, 4096, 100
_UNUSED, _DELETED, _LIVE = 0, 5, 7
#: CCBridge starts every index with this many slots.
_FEWEST_SLOTS = 128
#: The offset and size of each text about the library itself. They are tags of its first record.
_FIELDS = {
    **{"Library": (64, 512), "LibrarySource": (576, 256), "LibraryAuthor": (832, 64)},
    **{"LibraryContact": (896, 64), "LibraryCreated": (960, 64), "LibraryModified": (1024, 64)},
    "LibraryDescription": (1088, 65536),
}


class _Entry(NamedTuple):
    order: int
    slot_at: int
    state: int
    start: int
    size: int
    room: int
    title: str


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft | Damage]:
    about: dict[str, str] = {}
    for item in _read_any_version(head, stream, codec, about):
        if isinstance(item, Draft):
            if item.title and not item.root.children:
                item.is_heading = item.points == Position.start().points
            for name, text in about.items():
                # A tag is one line, and `||` is CCBridge's own sign for a line break.
                tags.add_tag(item, name, tidy(text.strip()).replace("\n", "||"))
            about.clear()
        yield item


def _read_any_version(
    head: bytes, stream: BinaryIO, codec: str, about: dict[str, str]
) -> Iterator[Draft | Damage]:
    if head.startswith(cbl_packed.SIGNATURE):
        yield from cbl_packed.read(head, stream, codec, about)
    elif not head.startswith(_SIGNATURE):
        raise Damage(
            0,
            Message("this is not a CBL file: it does not start with CCBridge", code="wrong-format"),
        )
    elif stream.seekable() and stream.tell() == len(head):
        yield from _read_library(stream, about)
    else:
        # The records are listed in another order than they are stored, and a pipe cannot go back.
        with tempfile.TemporaryFile() as copy:
            copy.write(head)
            shutil.copyfileobj(stream, copy)
            yield from _read_library(copy, about)


def _read_library(stream: BinaryIO, about: dict[str, str]) -> Iterator[Draft | Damage]:
    end = stream.seek(0, os.SEEK_END)
    stream.seek(0)
    header = stream.read(_INDEX_AT)
    entries = sorted(_entries(header, stream, end))
    about |= {name: cbr.wide_text(header[at : at + size]) for name, (at, size) in _FIELDS.items()}
    last_whole = max((n for n, e in enumerate(entries) if e.start + e.size <= end), default=-1)
    for index, entry in enumerate(entries):
        if index > last_whole:
            lost = len(entries) - index
            cause = Message(
                "the library is cut short: {lost:,} of its {total:,} records are lost",
                code="cut-short",
                lost=lost,
                total=len(entries),
            )
            raise Damage(end, cause, entry.title)
        try:
            yield _read_entry(stream, entry)
        except Damage as damage:
            yield Damage(damage.place, str(damage), entry.title)


def _entries(head: bytes, stream: BinaryIO, end: int) -> Iterator[_Entry]:
    header = Cursor(head)
    header.take(_COUNT_AT, HEADER)
    count = header.number(HEADER)
    if count > limits.LIBRARY_SLOTS:
        raise Damage(
            _COUNT_AT,
            Message(
                "the index is larger than the limit of {most:,}",
                code="too-large",
                most=limits.LIBRARY_SLOTS,
            ),
        )
    start = _INDEX_AT + count * _SLOT_SIZE
    if start > end:
        raise Damage(
            end,
            Message("the library is cut short: it ends before its first record", code="cut-short"),
        )
    stream.seek(_INDEX_AT)
    for slot_at in range(_INDEX_AT, start, _SLOT_SIZE):
        slot = stream.read(_SLOT_SIZE)
        state, order, blocks, size = struct.unpack_from("<4I", slot)
        if state not in (_UNUSED, _DELETED):
            title = cbr.wide_text(slot[_TITLE_AT:])
            yield _Entry(order, slot_at, state, start, size, blocks * _BLOCK_SIZE, title)
        start += blocks * _BLOCK_SIZE


def _read_entry(stream: BinaryIO, entry: _Entry) -> Draft:
    if entry.state != _LIVE or entry.size > entry.room:
        raise Damage(
            entry.slot_at, Message("the record's entry in the index is corrupted", code="corrupted")
        )
    if entry.size > limits.RECORD_BYTES:
        raise Damage(entry.slot_at, limits.TOO_LARGE)
    stream.seek(entry.start)
    data = Cursor(stream.read(entry.size), entry.start).take(entry.size, Message("the record"))
    return cbr.read_record(data, entry.start)


def write(record: Record, target: Target) -> bytes:
    """The first record comes after the header of the library, which `_library` completes."""
    if not target.is_first:
        return cbr.write(record, target)
    header, own = bytearray(_INDEX_AT), dict(record.tags)
    for name, (at, size) in _FIELDS.items():
        text = own.pop(name, "").replace("||", "\r\n")
        header[at : at + size] = cbr.wide_field(text, size, target)
    return bytes(header) + cbr.write(replace(record, tags=own), target)


def amend(original: bytes, changes: Mapping[int, Change], target: Target) -> bytes:
    """Only the blocks of the corrected records change, and their entries in the index."""
    if not original.startswith(_SIGNATURE):
        raise Unfit(Message("corrections in a library of version 2"))
    entries = sorted(_entries(original, io.BytesIO(original), len(original)))
    data = bytearray(original)
    # From the last to the first, since a record that grows moves those after it.
    for number in sorted(changes, key=lambda number: -entries[number - 1].start):
        entry = entries[number - 1]
        old = original[entry.start : entry.start + entry.size]
        new = cbr.amend_record(old, changes[number], target)
        struct.pack_into("<2I", data, entry.slot_at + 8, _blocks(new), len(new))
        if new[cbr.TITLE] != old[cbr.TITLE]:
            title_at = entry.slot_at + _TITLE_AT
            data[title_at : title_at + len(new[cbr.TITLE])] = new[cbr.TITLE]
        room = _blocks(new) * _BLOCK_SIZE
        if room == entry.room:
            data[entry.start : entry.start + len(new)] = new
        else:
            data[entry.start : entry.start + entry.room] = new.ljust(room, b"\0")
    return bytes(data)


def _library(records: list[bytes]) -> Iterator[bytes]:
    blank, records = records[0][:_INDEX_AT], [records[0][_INDEX_AT:], *records[1:]]
    slots = max(len(records), _FEWEST_SLOTS)
    identity = hashlib.sha256(b"".join(record[cbr.ID] for record in records)).digest()[:16]
    header = struct.pack("<16sI16s16xIII", _SIGNATURE, 3, identity, 0x7FFFFFFF, 0, slots)
    yield header + blank[len(header) :]
    for order, record in enumerate(records):
        guid = f"{{{uuid.UUID(bytes_le=record[cbr.ID])}}}".upper().encode("utf-16-le")
        slot = struct.pack("<4I4x80s", _LIVE, order, _blocks(record), len(record), guid)
        yield (slot + record[cbr.TITLE]).ljust(_SLOT_SIZE, b"\0")
    yield bytes(_SLOT_SIZE * (slots - len(records)))
    for record in records:
        yield record.ljust(_blocks(record) * _BLOCK_SIZE, b"\0")


def _blocks(record: bytes) -> int:
    return math.ceil(len(record) / _BLOCK_SIZE)


LAYOUT = Layout(binding=_library, drops=cbr.LAYOUT.drops)
