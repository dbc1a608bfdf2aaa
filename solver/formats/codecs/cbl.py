"""CBL, a library of CCBridge. This is version 3: an index, then CBR records in blocks."""

import hashlib
import math
import os
import shutil
import struct
import tempfile
import uuid
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from solver.formats import limits
from solver.formats.codecs import cbr
from solver.formats.common import cbl_packed
from solver.formats.common.binary import HEADER, Cursor
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.target import Layout, Target
from solver.formats.record import Record
from solver.rules import Position
from solver.text import Message

_SIGNATURE = b"CCBridgeLibrary\0"
_COUNT_AT, _INDEX_AT, _SLOT_SIZE, _BLOCK_SIZE, _TITLE_AT = 60, 66624, 276, 4096, 100
_UNUSED, _DELETED, _LIVE = 0, 5, 7
#: CCBridge starts every index with this many slots.
_FEWEST_SLOTS = 128


class _Entry(NamedTuple):
    order: int
    slot_at: int
    state: int
    start: int
    size: int
    room: int


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft | Damage]:
    for item in _read_any_version(head, stream, codec):
        if isinstance(item, Draft) and item.title and not item.root.children:
            item.is_heading = item.points == Position.start().points
        yield item


def _read_any_version(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft | Damage]:
    if head.startswith(cbl_packed.SIGNATURE):
        yield from cbl_packed.read(head, stream, codec)
    elif not head.startswith(_SIGNATURE):
        raise Damage(
            0,
            Message("this is not a CBL file: it does not start with CCBridge", code="wrong-format"),
        )
    elif stream.seekable() and stream.tell() == len(head):
        yield from _read_library(head, stream)
    else:
        # The records are listed in another order than they are stored, and a pipe cannot go back.
        with tempfile.TemporaryFile() as copy:
            copy.write(head)
            shutil.copyfileobj(stream, copy)
            yield from _read_library(head, copy)


def _read_library(head: bytes, stream: BinaryIO) -> Iterator[Draft | Damage]:
    end = stream.seek(0, os.SEEK_END)
    entries = sorted(_entries(head, stream, end))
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
            raise Damage(end, cause, _title(stream, entry))
        try:
            yield _read_entry(stream, entry)
        except Damage as damage:
            damage.title = _title(stream, entry)
            yield damage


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
        state, order, blocks, size = struct.unpack_from("<4I", stream.read(_SLOT_SIZE))
        if state not in (_UNUSED, _DELETED):
            yield _Entry(order, slot_at, state, start, size, blocks * _BLOCK_SIZE)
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


def _title(stream: BinaryIO, entry: _Entry) -> str:
    stream.seek(entry.slot_at + _TITLE_AT)
    return cbr.wide_text(stream.read(_SLOT_SIZE - _TITLE_AT))


def write(record: Record, target: Target) -> bytes:
    return cbr.write(record, target)


def _library(records: list[bytes]) -> Iterator[bytes]:
    slots = max(len(records), _FEWEST_SLOTS)
    identity = hashlib.sha256(b"".join(record[cbr.ID] for record in records)).digest()[:16]
    header = struct.pack("<16sI16s16xIII", _SIGNATURE, 3, identity, 0x7FFFFFFF, 0, slots)
    yield header.ljust(_INDEX_AT, b"\0")
    for order, record in enumerate(records):
        guid = f"{{{uuid.UUID(bytes_le=record[cbr.ID])}}}".upper().encode("utf-16-le")
        slot = struct.pack("<4I4x80s", _LIVE, order, _blocks(record), len(record), guid)
        yield (slot + record[cbr.TITLE]).ljust(_SLOT_SIZE, b"\0")
    yield bytes(_SLOT_SIZE * (slots - len(records)))
    for record in records:
        yield record.ljust(_blocks(record) * _BLOCK_SIZE, b"\0")


def _blocks(record: bytes) -> int:
    return math.ceil(len(record) / _BLOCK_SIZE)


LAYOUT = Layout(binding=_library)
