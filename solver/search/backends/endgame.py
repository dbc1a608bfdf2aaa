"""Handing the endgame tables to the kernel's searches."""

from functools import lru_cache

from solver.rules import Colour
from solver.search import _kernel
from solver.tables import Tablebase, open_tablebase
from solver.tables.parts import Part

#: Unpacked blocks that the kernel keeps, in each process.
CACHE_MB = 64
SIDES = (Colour.RED, Colour.BLACK)


def attached_tables(tablebase: Tablebase | None = None) -> "_kernel.Tables | None":
    """The tables as kernel functions take them, or None if there are none. It is cheap to ask."""
    tablebase = tablebase or open_tablebase()
    names = tablebase.names()
    return _attached(tablebase, names, tablebase.folder.listings) if names else None


def names_for_kernel(names: "frozenset[str] | list[str]") -> str:
    return "".join([f"{name}/" for name in names if name.isascii()])


@lru_cache(maxsize=1)
def _attached(tablebase: Tablebase, names: frozenset[str], listing: int) -> "_kernel.Tables":
    """`listing` is only part of the key: a file may be replaced while the names stay the same."""

    def read(name: str, side: int, number: int) -> bytes:
        part = _part_named(name)
        block = tablebase.block(part, SIDES[side], number) if part else None
        return block[1] if block else b""

    return _kernel.attach_tables(names_for_kernel(names), read, CACHE_MB << 20)


_part_named = lru_cache(maxsize=1024)(Part.named)
