"""The tables that are there: listing, verifying and removing them."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from typing import Any

from solver.rules import InputError
from solver.rules.material import Material
from solver.search.endgames import verifying
from solver.search.endgames.verifying import Soundness, Verified
from solver.tables import Tablebase, cache, parts
from solver.tables.bitbases.files import BitbaseFile
from solver.tables.files import DamagedTableError, TableFile
from solver.tables.folder import DAMAGED_SUFFIX, LOCK_SUFFIX, SUFFIX, UNASKED_SUFFIX
from solver.tables.index import CELLS_PER_ROW
from solver.tables.needs import positions_from, with_sources
from solver.tables.parts import Bitbase, Part, Stored
from solver.text import Message
from solver.text.system import cause_of

#: The files of each table, by its name. A bitbase is one file.
Tables = dict[str, list[Stored]]


@dataclass(frozen=True, slots=True)
class Listed:
    name: str
    positions: int
    size: int
    #: For a bitbase these count blocks.
    parts: int
    all_parts: int
    damaged: list[Stored]
    #: Whether xq built any of it unasked, and so may remove that.
    is_cached: bool
    #: Of a bitbase.
    claim: str | None = None
    is_restricted: bool = False

    def to_json(self) -> dict[str, Any]:
        row = {
            "table": self.name,
            "positions": self.positions,
            "bytes": self.size,
            "parts": self.parts,
            "all_parts": self.all_parts,
            "cached": self.is_cached,
            "damaged": [part.name for part in self.damaged],
        }
        return row | ({"claim": self.claim, "restricted": self.is_restricted} if self.claim else {})


@dataclass(frozen=True, slots=True)
class Report:
    """On one table: the worst of its parts, and the reasons."""

    name: str
    soundness: Soundness
    reasons: list[Message]


def listing(tablebase: Tablebase) -> list[Listed]:
    """The smallest first. Only the files' headers are looked at."""
    tables = [_listed(tablebase, own) for own in _tables(tablebase).values()]
    return sorted(tables, key=lambda table: (table.positions, table.name))


def files_to_verify(tablebase: Tablebase, names: Sequence[str]) -> dict[Stored, int]:
    """Those of the named tables and of all below them, or else all; each with its rough cost."""
    tables = _tables(tablebase)
    there = [part for own in tables.values() for part in own]
    if names:
        named = [part for name in _named(tablebase, names, or_larger=True) for part in tables[name]]
        needed = {*named, *with_sources(part for part in named if isinstance(part, Part))}
        there = [part for part in there if part in needed]
    return {
        part: part.rows
        if isinstance(part, Part)
        else _listed(tablebase, [part]).positions // CELLS_PER_ROW
        for part in there
    }


def verify(
    tablebase: Tablebase,
    wanted: dict[Stored, int],
    *,
    quick: bool,
    threads: int,
    advance: Callable[[int], None],
) -> Iterator[Report]:
    """Each table as soon as its last part is done. `advance` gets the cost just spent."""
    waiting: dict[str, set[Stored]] = {}
    for part in wanted:
        waiting.setdefault(_table_of(part), set()).add(part)
    results: dict[str, list[Verified]] = {}
    tick = partial(advance, 0)
    own_parts = [part for part in wanted if isinstance(part, Part)]
    checks = chain(
        verifying.verify(tablebase, own_parts, quick=quick, threads=threads, tick=tick),
        (
            verifying.verify_bitbase(tablebase, bitbase, quick=quick, threads=threads, tick=tick)
            for bitbase in wanted
            if isinstance(bitbase, Bitbase)
        ),
    )
    for verified in checks:
        advance(wanted.get(verified.part, 0))
        name = _table_of(verified.part)
        results.setdefault(name, []).append(verified)
        waiting.get(name, set()).discard(verified.part)
        if not waiting.get(name):
            yield _report(name, results.pop(name))


def remove(tablebase: Tablebase, names: Sequence[str] | None) -> list[Listed]:
    """The named tables, or with None all. Nothing goes unless every name is right."""
    tables, folder = _tables(tablebase), tablebase.folder
    chosen = list(tables) if names is None else _named(tablebase, names)
    removed = [_listed(tablebase, tables[name]) for name in chosen]
    paths = [
        folder.path_of(part, suffix)
        for suffix in (SUFFIX, DAMAGED_SUFFIX, LOCK_SUFFIX, UNASKED_SUFFIX)
        for part in folder.stored(suffix)
        if names is None or _table_of(part) in chosen
    ]
    for path in paths:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            cause = cause_of(error)
            raise InputError(
                Message(
                    "{path}: cannot remove: {cause}", code="cannot-remove", path=path, cause=cause
                )
            ) from None
    folder.sweep()
    return removed


def _table_of(part: Stored) -> str:
    return part.material.name if isinstance(part, Part) else part.name


def _tables(tablebase: Tablebase) -> Tables:
    """With the files that have been set aside."""
    folder, suffixes = tablebase.folder, (SUFFIX, DAMAGED_SUFFIX)
    tables: Tables = {}
    for part in sorted({part for suffix in suffixes for part in folder.parts(suffix)}):
        tables.setdefault(part.material.name, []).append(part)
    return tables | {each.name: [each] for suffix in suffixes for each in folder.bitbases(suffix)}


def _named(tablebase: Tablebase, names: Sequence[str], *, or_larger: bool = False) -> list[str]:
    """A material names its bitbases too; `or_larger`, for want of any, those that lead to it."""
    tables, found = _tables(tablebase), []
    for name in names:
        if Bitbase.named(name):
            own = [name] if name in tables else []
        else:
            material = parts.stored_as(Material.parse(name))
            name, both = material.name, (material, material.swapped())
            own = [table for table, files in tables.items() if files[0].material in both]
            if or_larger and not own:
                bitbases = tablebase.folder.bitbases()
                own = [each.name for each in bitbases if any(map(each.has_room_for, both))]
        if not own:
            raise InputError(
                Message(
                    "there is no table {table} in {folder}",
                    code="missing-table",
                    table=name,
                    folder=tablebase.folder.path,
                )
            )
        found += own
    return list(dict.fromkeys(found))


def _listed(tablebase: Tablebase, own: list[Stored]) -> Listed:
    folder, first = tablebase.folder, own[0]
    size, files, damaged = 0, [], []
    for part in own:
        for suffix in (SUFFIX, DAMAGED_SUFFIX):
            with suppress(OSError):
                size += folder.path_of(part, suffix).stat().st_size
        try:
            path = folder.path_of(part)
            files.append(
                TableFile(path, part) if isinstance(part, Part) else BitbaseFile(path, part)
            )
        except (DamagedTableError, OSError):
            damaged.append(part)
    is_cached = any(cache.is_unasked(folder, part) for part in own)
    listed = Listed(_table_of(first), 0, size, 0, 0, damaged, is_cached)
    if isinstance(first, Part):
        good = [file.part for file in files if isinstance(file, TableFile)]
        return replace(
            listed,
            positions=max(map(positions_from, good), default=0),
            parts=len(good),
            all_parts=sum(1 for _ in parts.parts_of(first.material)),
        )
    if files and isinstance(file := files[0], BitbaseFile):
        listed = replace(
            listed,
            positions=file.layout.positions,
            parts=file.stored_blocks,
            all_parts=file.blocks,
            is_restricted=not file.layout.unrestricted,
        )
    return replace(listed, claim=str(first.goal))


def _report(name: str, results: list[Verified]) -> Report:
    worst = max((result.soundness for result in results), key=list(Soundness).index)
    reasons = [result.reason for result in results if result.reason and result.soundness is worst]
    return Report(name, worst, list(dict.fromkeys(reasons)))
