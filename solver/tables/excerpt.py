"""The cells that one side needs, to know the value of every move that it may come to make."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from solver.rules import Colour, InputError, Position
from solver.tables.files import ROWS_PER_BLOCK
from solver.tables.needs import Ending
from solver.tables.parts import Part, has_table, stored_as
from solver.tables.tablebase import Tablebase
from solver.text import Message


class Half(NamedTuple):
    """The cells of a part for one side to move, in the table's colours."""

    part: Part
    side: Colour

    @property
    def name(self) -> str:
        return f"{self.part.name} {self.side}"

    def cells(self, tablebase: Tablebase) -> tuple[int, bytes]:
        """The bytes in a cell, and the cells. Raises `InputError` if they cannot be read."""
        blocks = [
            tablebase.block(self.part, self.side, number)
            for number in range(-(-self.part.rows // ROWS_PER_BLOCK))
        ]
        read = [block for block in blocks if block]
        if len(read) < len(blocks):
            raise InputError(table_gone(self.part.name))
        return read[0][0], b"".join(cells for _, cells in read)


def table_gone(name: str) -> Message:
    return Message(
        "the table {name} has gone or is damaged: run the command again",
        code="table-missing",
        name=name,
    )


def halves_for(position: Position, player: Colour, tablebase: Tablebase) -> list[Half] | None:
    """Those with the opponent to move, for all that can follow. None if one is not built."""
    names, halves = tablebase.names(), set()
    for ending in _following(Ending.of(position)):
        if not has_table(ending.material):
            continue
        # Where both sides have the same pieces, either colouring may be the one that is built.
        colourings = (ending, player.opponent), (Ending(ending.black, ending.red), player)
        stored = [
            Half(each.part, side)
            for each, side in colourings
            if stored_as(each.material) == each.material and each.part.name in names
        ]
        if not stored:
            return None
        halves.add(stored[0])
    return sorted(halves)


def stored_bytes(halves: Iterable[Half], tablebase: Tablebase) -> int:
    """About what they take when compressed: half of each one's file."""
    return sum(tablebase.folder.path_of(half.part).stat().st_size for half in halves) // 2


def _following(first: Ending) -> set[Ending]:
    """It, and all that captures and the advances of soldiers can make of it."""

    def steps(ending: Ending) -> Iterator[Ending]:
        red, black = ending
        yield from (Ending(force, black) for force in (*red.after_losses(), *red.after_advances()))
        yield from (
            Ending(red, force) for force in (*black.after_losses(), *black.after_advances())
        )

    found, pending = {first}, [first]
    while pending:
        new = set(steps(pending.pop())) - found
        found |= new
        pending += new
    return found
