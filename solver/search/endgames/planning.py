"""What a table needs built, and what that will cost."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.rules import Position
from solver.rules.material import Material
from solver.search.endgames import machine
from solver.tables import Tablebase, open_tablebase, parts, table_name
from solver.tables.needs import Ending, with_sources
from solver.tables.parts import Part
from solver.text import Message
from solver.text.amounts import size_text

# Measured on the library's endings. A row is ninety positions for each side to move.
_SECONDS_PER_ROW = 5e-6
_SECONDS_PER_PART = 0.003
_SHARE_OF_ONE_THREAD = 0.25  # reading, writing and the last few mates do not divide
_DISK_BYTES_PER_ROW = 25
_DISK_BYTES_PER_PART = 4096
_MEMORY_BYTES_PER_ROW = 560
_MEMORY_BYTES_PER_SLICE = 600
#: No machine holds a part with more rows, and listing the parts of its table would take long.
_MOST_ROWS = 1 << 31
#: Above this, the command for a position builds only what lies ahead of its soldiers.
_LARGEST_TO_SUGGEST_WHOLE = 300_000_000


class Cost(NamedTuple):
    """An estimate for building some parts."""

    parts: int
    seconds: float
    disk_bytes: int
    memory_bytes: int


@dataclass(frozen=True)
class Plan:
    """A table and all below it, for one placing of the soldiers or for all. Costs are estimates."""

    tablebase: Tablebase
    ending: Ending
    #: The position that the table is wanted for, if any.
    position: Position | None = None

    @property
    def name(self) -> str:
        return parts.stored_as(self.ending.material).name

    @property
    def positions(self) -> int:
        """For one side to move, mirror images once, and soldiers only on the ranks ahead."""
        return self.ending.positions

    @property
    def command(self) -> str:
        if self.position and self.of_command is self:
            return f'xq tables build "{self.position.fen()}"'
        return f"xq tables build {self.name}"

    @property
    def of_command(self) -> "Plan":
        """What `command` builds: the whole material, unless that is much more."""
        whole = Ending.whole(self.ending.material)
        is_too_large = whole.positions > max(self.positions, _LARGEST_TO_SUGGEST_WHOLE)
        return self if is_too_large else Plan(self.tablebase, whole)

    @cached_property
    def parts(self) -> list[Part]:
        """Each after those that it is built from."""
        top = self.ending.part
        return with_sources([top]) if top.rows <= _MOST_ROWS else [top]

    @property
    def missing(self) -> list[Part]:
        present = self.tablebase.names()
        return [part for part in self.parts if part.name not in present]

    @property
    def seconds(self) -> float:
        """On one core."""
        return cost_of(self.missing).seconds

    @property
    def disk_bytes(self) -> int:
        return cost_of(self.missing).disk_bytes

    @property
    def memory_bytes(self) -> int:
        return cost_of(self.missing).memory_bytes

    def refusal(self) -> Message | None:
        """Why this machine cannot build it, if it cannot."""
        top = self.ending.part
        needed = 0 if top.name in self.tablebase.names() else cost_of([top]).memory_bytes
        available = machine.memory_bytes()
        if needed <= available:
            needed = self.memory_bytes
        if needed > available:
            return Message(
                "{table} needs about {needed} of memory, and there is {available}",
                code="table-too-large",
                table=self.name,
                needed=size_text(needed),
                available=size_text(available),
            )
        return disk_refusal(self.name, self.disk_bytes, self.tablebase)


def plan_for(what: Position | Material, tablebase: Tablebase | None = None) -> Plan | None:
    """None if no table can hold it, or if it needs none having no attacking piece."""
    tablebase = tablebase or open_tablebase()
    if isinstance(what, Position):
        return Plan(tablebase, Ending.of(what), what) if table_name(what) else None
    return Plan(tablebase, Ending.whole(what)) if parts.has_table(what) else None


def cost_of(missing: Collection[Part], threads: int = 1) -> Cost:
    rows = sum(part.rows for part in missing)
    share = _SHARE_OF_ONE_THREAD + (1 - _SHARE_OF_ONE_THREAD) / threads
    # Parts are built one at a time, so the largest decides the memory.
    sizes = [p.rows * _MEMORY_BYTES_PER_ROW + p.slices * _MEMORY_BYTES_PER_SLICE for p in missing]
    return Cost(
        parts=len(missing),
        seconds=rows * _SECONDS_PER_ROW * share + len(missing) * _SECONDS_PER_PART,
        disk_bytes=rows * _DISK_BYTES_PER_ROW + len(missing) * _DISK_BYTES_PER_PART,
        memory_bytes=max(sizes, default=0),
    )


def disk_refusal(table: str, needed: int, tablebase: Tablebase) -> Message | None:
    free = machine.free_disk_bytes(tablebase.folder.path)
    if needed <= free:
        return None
    return Message(
        "{table} needs about {needed} of disk, and {folder} has {free} free",
        code="table-too-large",
        table=table,
        needed=size_text(needed),
        folder=tablebase.folder.path,
        free=size_text(free),
    )
