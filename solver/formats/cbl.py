"""CBL, a library of CCBridge. This is version 3: an index, then CBR records in blocks."""

import os
import shutil
import struct
import tempfile
from collections.abc import Iterator
from typing import BinaryIO, NamedTuple

from solver.formats import cbl_packed, cbr, limits
from solver.formats.binary import Cursor
from solver.formats.draft import Damage, Draft

_SIGNATURE = b"CCBridgeLibrary\0"
_COUNT_AT, _INDEX_AT, _SLOT_SIZE, _BLOCK_SIZE, _TITLE_AT = 60, 66624, 276, 4096, 100
_UNUSED, _DELETED, _LIVE = 0, 5, 7


class _Entry(NamedTuple):
    order: int
    slot_at: int
    state: int
    start: int
    size: int
    room: int


def read(head: bytes, stream: BinaryIO, codec: str) -> Iterator[Draft | Damage]:
    if head.startswith(cbl_packed.SIGNATURE):
        yield from cbl_packed.read(head, stream, codec)
    elif not head.startswith(_SIGNATURE):
        raise Damage(0, "this is not a CBL file: it does not start with CCBridge")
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
            cause = f"the library is cut short: {lost:,} of its {len(entries):,} records are lost"
            raise Damage(end, cause, _title(stream, entry))
        try:
            yield _read_entry(stream, entry)
        except Damage as damage:
            damage.title = _title(stream, entry)
            yield damage


def _entries(head: bytes, stream: BinaryIO, end: int) -> Iterator[_Entry]:
    header = Cursor(head)
    header.take(_COUNT_AT, "the header")
    count = header.number("the header")
    if count > limits.LIBRARY_SLOTS:
        raise Damage(_COUNT_AT, f"the index is larger than the limit of {limits.LIBRARY_SLOTS:,}")
    start = _INDEX_AT + count * _SLOT_SIZE
    if start > end:
        raise Damage(end, "the library is cut short: it ends before its first record")
    stream.seek(_INDEX_AT)
    for slot_at in range(_INDEX_AT, start, _SLOT_SIZE):
        state, order, blocks, size = struct.unpack_from("<4I", stream.read(_SLOT_SIZE))
        if state not in (_UNUSED, _DELETED):
            yield _Entry(order, slot_at, state, start, size, blocks * _BLOCK_SIZE)
        start += blocks * _BLOCK_SIZE


def _read_entry(stream: BinaryIO, entry: _Entry) -> Draft:
    if entry.state != _LIVE or entry.size > entry.room:
        raise Damage(entry.slot_at, "the record's entry in the index is corrupted")
    if entry.size > limits.RECORD_BYTES:
        raise Damage(entry.slot_at, limits.TOO_LARGE)
    stream.seek(entry.start)
    data = Cursor(stream.read(entry.size), entry.start).take(entry.size, "the record")
    return cbr.read_record(data, entry.start)


def _title(stream: BinaryIO, entry: _Entry) -> str:
    stream.seek(entry.slot_at + _TITLE_AT)
    return cbr.wide_text(stream.read(_SLOT_SIZE - _TITLE_AT))
