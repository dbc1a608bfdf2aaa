"""The tables and bitbases as the kernel's searches probe them."""

from functools import cache, lru_cache
from typing import TYPE_CHECKING

from solver.search import _kernel
from solver.search.backends.interface import BLOCK_CACHE_MB
from solver.search.backends.tables import SIDES, listed
from solver.tables import Tablebase, open_tablebase
from solver.tables.folder import SUFFIX, Stamp
from solver.tables.parts import Bitbase, Stored, stored_under

if TYPE_CHECKING:
    from solver.tables.bitbases.reader import Bitbases


def attached_tables(
    tablebase: Tablebase | None = None, cache_mb: int = BLOCK_CACHE_MB
) -> "_kernel.Tables | None":
    """None if there are none. It is cheap."""
    return _attachment(tablebase or open_tablebase(), cache_mb).tables()


class _Attachment:
    """The folder changes with every build, and with every save of a search.

    The blocks that were read outlast that, unless one of their own files has changed.
    """

    def __init__(self, tablebase: Tablebase, cache_mb: int) -> None:
        self._tablebase, self._cache_mb = tablebase, cache_mb
        #: One value, so that another thread never sees half of a change: the folder's listing,
        #: the kernel's tables, and each file that they have read as it was before the first block.
        self._latest: tuple[int, _kernel.Tables | None, dict[Stored, Stamp | None]] = -1, None, {}

    def tables(self) -> "_kernel.Tables | None":
        folder = self._tablebase.folder
        if not self._tablebase.names():
            return None
        listing, tables, stamps = self._latest
        if listing != folder.listings:
            listing = folder.listings
            if any(folder.stamp_of(part) != stamp for part, stamp in stamps.copy().items()):
                tables, stamps = None, {}
            tables = self._attach(tables, stamps)
            self._latest = listing, tables, stamps
        return tables

    def _attach(
        self, earlier: "_kernel.Tables | None", stamps: dict[Stored, Stamp | None]
    ) -> "_kernel.Tables":
        tablebase = self._tablebase

        @cache
        def bitbases() -> "Bitbases":
            from solver.tables.bitbases.reader import bitbases_of

            bitbases_of(tablebase).refresh()
            return bitbases_of(tablebase)

        def read(name: str, side: int, number: int) -> bytes:
            if (part := stored_under(name)) is None:
                return b""
            tablebase.folder.note_read([name + SUFFIX])
            if part not in stamps:
                stamps[part] = tablebase.folder.stamp_of(part)
            if isinstance(part, Bitbase):
                return bitbases().block(part, number) or b""
            block = tablebase.block(part, SIDES[side], number)
            return block[1] if block else b""

        names = listed(tablebase.names())
        return _kernel.attach_tables(names, read, self._cache_mb << 20, earlier)


_attachment = lru_cache(maxsize=1)(_Attachment)
