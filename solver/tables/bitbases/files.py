"""The file that holds a bitbase, or its first parts. `docs/bitbases.md` gives its layout."""

import os
import shutil
import struct
import threading
import time
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

from solver.rules.goals import Goal
from solver.storage.files import blamed_on, whole_file
from solver.tables.bitbases.index import BLOCK_BYTES, Layout
from solver.tables.bitbases.scope import MAN, Scope
from solver.tables.files import (
    CHECKSUM,
    ENTRY,
    DamagedTableError,
    check_version,
    packed_block,
    unpacked,
)
from solver.tables.parts import Bitbase
from solver.text import Message

VERSION = 1
_MAGIC = b"xq-claim"
# Magic, version, the number of its goal, men, blocks, blocks stored, their bytes.
_HEADER = struct.Struct("<8sHBBIIQ")
#: Against level 1, files are a sixth larger, but a probe unpacks a block in under half the time.
_COMPRESSION_LEVEL = -1
_MOST_LAYOUT_BYTES = 1 << 22
#: A build that is killed loses the part in hand, and about so much before it.
SECONDS_BETWEEN_SAVES = 10.0
#: Each save copies the whole file, so they get rarer as the build goes on.
_MOST_SHARE_FOR_SAVES = 0.03


class BitbaseFile:
    """Reads blocks on demand. It keeps no file open, so any thread may use it.

    Raises `DamagedTableError` for what is wrong with the file, and `OSError` if it cannot be read.
    """

    def __init__(self, path: Path, bitbase: Bitbase) -> None:
        self.path, self.bitbase = path, bitbase
        with path.open("rb") as stream:
            self.size = os.fstat(stream.fileno()).st_size
            front = stream.read(_HEADER.size)
            if len(front) < _HEADER.size or not front.startswith(_MAGIC):
                raise DamagedTableError(bitbase, Message("it is not a table file"))
            _, version, goal, men, blocks, stored, data_bytes = _HEADER.unpack(front)
            check_version(bitbase, version, VERSION)
            self._directory_start = _HEADER.size + men * MAN.size + CHECKSUM.size
            self._data_start = self._directory_start + blocks * ENTRY.size
            if self._data_start + data_bytes != self.size:
                raise DamagedTableError(bitbase, Message("it has the wrong length"))
            front += stream.read(men * MAN.size)
            if stream.read(CHECKSUM.size) != CHECKSUM.pack(zlib.crc32(front)):
                raise DamagedTableError(bitbase, Message("its header does not match its checksum"))
        self.blocks: int = blocks
        self.stored_blocks: int = stored
        self.scope = Scope.unpacked(front[_HEADER.size :], list(Goal)[goal % len(Goal)])
        self.layout = Layout.of(self.block(0) or b"")
        if self.scope.bitbase != bitbase or self.layout.blocks != blocks:
            raise DamagedTableError(bitbase, Message("it holds another table"))

    @property
    def is_complete(self) -> bool:
        return self.stored_blocks == self.blocks

    def block(self, number: int) -> bytes | None:
        """None if its part is not built yet."""
        with self.path.open("rb", buffering=0) as stream:
            return self._block(stream, number)

    def read(self, first: int, into: memoryview) -> bool:
        """Fill `into` from consecutive blocks. False if they are not stored, or do not fit it."""
        with self.path.open("rb", buffering=0) as stream:
            for number, piece in enumerate(_pieces(first, into), first):
                block = self._block(stream, number)
                if block is None or len(block) != len(piece):
                    return False
                piece[:] = block
        return True

    def check(self) -> None:
        """Compare every block with its checksum."""
        with self.path.open("rb", buffering=0) as stream:
            stored = sum(bool(self.packed(stream, number)) for number in range(self.blocks))
        if stored != self.stored_blocks:
            raise DamagedTableError(self.bitbase, Message("its index is wrong"))

    def packed(self, stream: BinaryIO, number: int) -> bytes:
        """A block's checksum starts from its number, so that no other block can pass for it."""
        stream.seek(self._directory_start + number * ENTRY.size)
        listed = stream.read(ENTRY.size)
        if number >= self.blocks or not any(listed):
            return b""
        offset, size, checksum = ENTRY.unpack(listed.ljust(ENTRY.size, b"\0"))
        entry = self._data_start + offset, size, checksum
        return packed_block(self.bitbase, stream, self.size, entry, number)

    def _block(self, stream: BinaryIO, number: int) -> bytes | None:
        packed = self.packed(stream, number)
        most_bytes = BLOCK_BYTES if number else _MOST_LAYOUT_BYTES
        return unpacked(self.bitbase, packed, 1, most_bytes) if packed else None


def _pieces(first: int, data: memoryview) -> list[memoryview]:
    """As blocks. Block 0 is the layout, which has any size and comes alone."""
    size = BLOCK_BYTES if first else len(data)
    return [data[at : at + size] for at in range(0, len(data), size)]


class BitbaseWriter:
    """What the kernel builds into. It saves the finished parts, each time as a whole file.

    `spool` is an empty temporary file. `earlier` has the parts that a build before this finished.
    """

    def __init__(
        self,
        path: Path,
        scope: Scope,
        spool: BinaryIO,
        earlier: BitbaseFile | None,
        progress: Callable[[float], None] | None = None,
    ) -> None:
        self._path, self._scope, self._spool = path, scope, spool
        self._earlier, self._progress = earlier, progress
        self._lock = threading.Lock()
        self._directory = bytearray()
        #: The entries of the part in hand, by block.
        self._pending: dict[int, bytes] = {}
        self._stored = self._bytes = self._committed_bytes = 0
        self._saved = earlier.stored_blocks if earlier else 0
        self._next_save = time.monotonic() + SECONDS_BETWEEN_SAVES
        #: Whether the file has gained a part.
        self.has_saved = False

    def write(self, first: int, data: memoryview) -> None:
        import zstandard

        if first == 0:
            self._directory = bytearray(Layout.of(bytes(data)).blocks * ENTRY.size)
            if self._earlier and self._earlier.block(0) != bytes(data):
                self._earlier, self._saved = None, 0
        compressor = zstandard.ZstdCompressor(level=_COMPRESSION_LEVEL)
        self._add(first, list(map(compressor.compress, _pieces(first, data))))

    def read(self, first: int, into: memoryview) -> bool:
        """What is read from the earlier file is kept for the new one."""
        if self._earlier is None or not self._earlier.read(first, into):
            return False
        numbers = range(first, first + len(into) // BLOCK_BYTES)
        with self._path.open("rb", buffering=0) as stream:
            self._add(first, [self._earlier.packed(stream, number) for number in numbers])
        return True

    def commit(self, share: float) -> None:
        for number, entry in self._pending.items():
            self._directory[number * ENTRY.size : (number + 1) * ENTRY.size] = entry
        self._stored += len(self._pending)
        self._pending, self._committed_bytes = {}, self._bytes
        if self._progress:
            self._progress(share)
        if (began := time.monotonic()) >= self._next_save:
            self.save()
            rest = (time.monotonic() - began) / _MOST_SHARE_FOR_SAVES
            self._next_save = time.monotonic() + max(SECONDS_BETWEEN_SAVES, rest)

    def save(self) -> None:
        """No thread may be writing."""
        if self._stored <= self._saved:
            return
        scope, blocks = self._scope, len(self._directory) // ENTRY.size
        sizes = len(scope.men), blocks, self._stored, self._committed_bytes
        front = _HEADER.pack(_MAGIC, VERSION, scope.goal.number, *sizes) + scope.packed()
        with blamed_on(self._path):
            self._spool.truncate(self._committed_bytes)
            self._spool.seek(0)
        with whole_file(self._path) as stream:
            stream.write(front + CHECKSUM.pack(zlib.crc32(front)) + self._directory)
            shutil.copyfileobj(self._spool, stream)
        # The parts of the earlier file came first, so it has nothing more to give.
        self._saved, self._earlier, self.has_saved = self._stored, None, True

    def _add(self, first: int, blocks: list[bytes]) -> None:
        with self._lock, blamed_on(self._path):
            for number, packed in enumerate(blocks, first):
                if number not in self._pending:
                    checksum = zlib.crc32(packed, number)
                    self._pending[number] = ENTRY.pack(self._bytes, len(packed), checksum)
                    self._bytes += self._spool.write(packed)
