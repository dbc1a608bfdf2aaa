"""Small tables that have every kind of piece and value, and ways to tamper with them."""

from solver.rules import Colour, Position
from solver.search.endgames.bitbase_building import build_bitbase
from solver.search.endgames.scopes import scope_with
from solver.search.endgames.zones import zones_for
from solver.tables import open_tablebase
from solver.tables.bitbases.reader import bitbases_of
from solver.tables.bitbases.scope import men_on, reach
from solver.tables.files import write_part
from solver.tables.index import CELLS_PER_ROW, locate

SMALL_TABLES = ("KRvKN", "KNvKAB", "KCAvKA", "KPPvKA", "KPvKP", "KNNvK", "KRvKAB")
#: The cannon holds off the soldiers only by chasing them, so no draw is proved.
CHASED_SOLDIERS = "9/9/4k4/9/9/9/4p4/p8/5K3/7C1 w"

LOST_BY_RULE, DRAW_AT_MOST, DRAWN, OPEN, DRAW_AT_LEAST, WON_BY_RULE = range(125, 131)
ILLEGAL = 255


def cells_of(tablebase, part):
    file = tablebase.open_part(part)
    cells = {side: bytearray(file.bytes_per_side) for side in Colour}
    for side in Colour:
        file.read_into(side, memoryview(cells[side]))
    return cells


def store(tablebase, part, cells):
    """Write cells as a build would, checksums and all."""
    red, black = (memoryview(cells[side]) for side in Colour)
    write_part(tablebase.folder.path_of(part), part, red, black, 1)
    tablebase.folder.forget()


def change_entry(tablebase, position, cell):
    address = locate(position)
    cells = cells_of(tablebase, address.part)
    cells[address.side][address.row * CELLS_PER_ROW + address.cell] = cell
    store(tablebase, address.part, cells)


def scope_from(position, goal, *, takes_guards=True, **widths):
    """For Red. `widths` has, by letter, which of their zones its pieces are kept to."""
    zones = [
        (letter, zones_for(letter, at)[widths[letter]] if letter in widths else reach(letter, at))
        for letter, at in men_on(Position.of(position).points)
    ]
    return scope_with(zones, goal, takes_guards=takes_guards)


def built_bitbase(scope, threads=1):
    """Its file, in the place that commands look."""
    assert build_bitbase(open_tablebase(), scope, threads)
    return bitbases_of(open_tablebase()).open(scope.bitbase)


def flip_a_bit(path, at):
    data = bytearray(path.read_bytes())
    data[at] ^= 1
    path.write_bytes(data)


def contents(tablebase):
    return {path.name: path.read_bytes() for path in tablebase.folder.path.glob("*.xqt")}
