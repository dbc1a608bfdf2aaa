"""The endgame tables of a book's drills, as `drill/tables.js` reads them."""

import base64
import zlib
from collections.abc import Iterable
from typing import Any, NamedTuple

from solver.analysis.drills.drill import Drill
from solver.rules import InputError
from solver.rules.material import Material
from solver.tables import open_tablebase
from solver.tables.excerpt import Half, halves_for, table_gone
from solver.tables.guards import KEYS, formation_count, formation_numbers
from solver.tables.parts import row_piece_of


class PageTables(NamedTuple):
    layout: dict[str, Any]
    #: By a half's name: its cells, deflated and in Base64.
    packed: dict[str, str]


def halves_of(drill: Drill) -> list[Half]:
    halves = halves_for(drill.position, drill.student, open_tablebase())
    if halves is None:
        raise InputError(table_gone(Material.of(drill.position).name))
    return halves


def page_tables(drills: Iterable[Drill]) -> PageTables:
    """Drills of one material share their tables."""
    halves = sorted({half for drill in drills for half in halves_of(drill)})
    materials = sorted({half.part.material for half in halves})
    guards = sorted({_guards(side) for material in materials for side in material})
    index: dict[str, Any] = {
        "keys": {f"{letter}{rank}{file}": key for (letter, rank, file), key in KEYS.items()},
        "formations": {pieces: _formations(pieces) for pieces in guards},
        "rowPieces": {material.name: row_piece_of(material) for material in materials},
        "halves": {},
    }
    packed = {}
    for half in halves:
        cell_bytes, cells = half.cells(open_tablebase())
        groups = [
            group._asdict() | {"points": group.points, "placings": group.placings}
            for group in half.part.groups
        ]
        index["halves"][half.name] = {"cellBytes": cell_bytes, "groups": groups}
        packed[half.name] = base64.b64encode(zlib.compress(cells)).decode()
    return PageTables(index, packed)


def _guards(pieces: str) -> str:
    return "".join(letter for letter in pieces if letter in "KAB")


def _formations(guards: str) -> dict[str, Any]:
    count = formation_count(guards)
    numbers = formation_numbers(guards.count("A"), guards.count("B"))
    return {"numbers": numbers, "canonical": count.canonical, **count._asdict()}
