"""Probing the tables of one folder."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path
from typing import TypeVar

from solver.rules import Colour, Move, Position
from solver.rules.bounds import Bounds
from solver.rules.material import Material
from solver.tables.files import ROWS_PER_BLOCK, DamagedTableError, TableFile
from solver.tables.folder import SUFFIX, Folder, default_path
from solver.tables.index import CELLS_PER_ROW, is_bare, locate
from solver.tables.parts import Part, Stored, stored_as, stored_under
from solver.tables.values import BARE_DRAW, value_of_cell
from solver.text import Message
from solver.text.system import cause_of

_BLOCKS_KEPT = 256
_FILES_KEPT = 256
_T = TypeVar("_T")


class Tablebase:
    """Reads only the blocks that it is asked about, and keeps the latest."""

    def __init__(self, path: Path) -> None:
        self.folder = Folder(path)
        self._listing = 0
        self._materials: set[Material] = set()
        self._file = lru_cache(_FILES_KEPT)(self.open_part)
        self._kept_block = lru_cache(_BLOCKS_KEPT)(self.block)

    def probe(self, position: Position) -> Bounds | None:
        """None if no table here holds the position."""
        names = self.names()
        # Finding a position's place takes far longer than seeing that its table is not there.
        address = locate(position) if stored_as(Material.of(position)) in self._materials else None
        if address is None:
            # Guards cannot check, chase or shut in a general, so bare sides need no table.
            return BARE_DRAW if is_bare(position) and not position.defects() else None
        if address.part.name not in names:
            # Where both sides have the same pieces, another part holds the other colouring.
            address = locate(position.colour_swapped())
            if address is None or address.part.name not in names:
                return None
        number, row = divmod(address.row, ROWS_PER_BLOCK)
        block = self._kept_block(address.part, address.side, number)
        if block is None:
            return None
        cell_bytes, cells = block
        start = (row * CELLS_PER_ROW + address.cell) * cell_bytes
        cell = int.from_bytes(cells[start : start + cell_bytes], "little")
        return value_of_cell(cell, cell_bytes)

    def move_values(self, position: Position) -> dict[Move, Bounds | None]:
        """Every legal move with its value for the side that plays it."""
        after = {move: self.probe(position.play_unchecked(move)) for move in position.legal_moves()}
        return {move: value and value.before_move() for move, value in after.items()}

    def best_line(self, position: Position) -> list[Move] | None:
        """Best play down to the mate. None without a mate, or if a table on the way is missing."""
        value = self.probe(position)
        if value is None or value.by != "mate":
            return None
        line = []
        while value.mated != 0:
            for move in position.legal_moves():
                following = position.play_unchecked(move)
                reply = self.probe(following)
                if reply and reply.before_move() == value:
                    break
            else:
                return None
            line.append(move)
            position, value = following, reply
        return line

    def names(self) -> frozenset[str]:
        """The names of the parts and the bitbases that can be probed."""
        names = self.folder.names()
        if self._listing != self.folder.listings:
            # A file may have been replaced, and what was read of the old one does not fit it.
            stored = map(stored_under, names)
            self._materials = {each.material for each in stored if isinstance(each, Part)}
            self._listing = self.folder.listings
            self._file.cache_clear()
            self._kept_block.cache_clear()
        return names

    def open_part(self, part: Part) -> TableFile:
        self.folder.note_read([part.name + SUFFIX])
        return TableFile(self.folder.path_of(part), part)

    def block(self, part: Part, side: Colour, number: int) -> tuple[int, bytes] | None:
        """The bytes in a cell, and one block's cells. None, with a notice, for a bad file."""

        def read() -> tuple[int, bytes]:
            file = self._file(part)
            return file.cell_bytes, file.block(side, number)

        return self.unless_bad(part, read, self._file.cache_clear)

    def unless_bad(
        self, part: Stored, read: Callable[[], _T], forget: Callable[[], None]
    ) -> _T | None:
        """What `read` gives, or None with a notice. `forget` drops the headers that are kept."""
        try:
            try:
                return read()
            except DamagedTableError:
                # Another process may have rebuilt the file since its header was read.
                forget()
                return read()
        except DamagedTableError as error:
            self.folder.note(self.folder.set_aside(error))
        except FileNotFoundError:
            self.folder.forget()
        except OSError as error:
            self.folder.note(
                Message(
                    "{path} cannot be read and is not used: {cause}",
                    code="unreadable-table",
                    path=self.folder.path_of(part),
                    cause=cause_of(error),
                )
            )
        return None

    def take_notices(self) -> list[Message]:
        """Warnings about the files that were met since the last call."""
        return self.folder.take_notices()


def open_tablebase(path: Path | None = None) -> Tablebase:
    """The tables in `path`: by default `XQ_TABLES`, else the user's cache."""
    return _opened(path or default_path())


@lru_cache(maxsize=8)
def _opened(path: Path) -> Tablebase:
    return Tablebase(path)
