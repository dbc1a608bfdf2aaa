"""Reading endgame tables, in pure Python. `solver.search.endgames` builds them."""

from solver.rules import Move, Position
from solver.rules.bounds import Bounds
from solver.rules.goals import Question
from solver.tables.index import locate
from solver.tables.tablebase import Tablebase, open_tablebase

__all__ = ["Tablebase", "best_line", "open_tablebase", "probe", "proves", "table_name"]


def probe(position: Position) -> Bounds | None:
    """What the user's tables say of a position, or None if none of them holds it."""
    return open_tablebase().probe(position)


def proves(question: Question) -> bool:
    """Whether one of the user's bitbases proves it."""
    from solver.tables.bitbases.reader import bitbases_of

    return bitbases_of(open_tablebase()).proves(question)


def best_line(position: Position) -> list[Move] | None:
    """Best play by both sides down to the mate, if the user's tables hold one."""
    return open_tablebase().best_line(position)


def table_name(position: Position) -> str | None:
    """The table that holds a position once it is built, or None if no table can."""
    address = locate(position)
    return address.part.material.name if address else None
