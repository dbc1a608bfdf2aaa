"""The kernel's side of the bitbases: building and checking them."""

from solver.rules import Colour, Position
from solver.search import _kernel
from solver.search.backends.probing import attached_tables
from solver.search.backends.tables import Stop
from solver.tables import Tablebase
from solver.tables.bitbases.files import BitbaseFile, BitbaseWriter
from solver.tables.bitbases.scope import Scope
from solver.tables.files import DamagedTableError
from solver.tables.sampling import does_not_follow
from solver.text import Message

#: The widest vectors that a build may use, if the processor has them.
MOST_VECTOR_BYTES = 64


def solve_bitbase(scope: Scope, writer: BitbaseWriter, threads: int, stop: Stop) -> bool:
    """False if it was stopped."""
    men = scope.packed()
    return _kernel.build_bitbase(scope.goal.number, men, writer, threads, stop, MOST_VECTOR_BYTES)


def check_every_bit(
    file: BitbaseFile, threads: int, stop: Stop, against: Tablebase | None = None
) -> int | None:
    """Check every bit by the rules, or else `against` the full tables that hold its position.

    Gives the number of legal positions that were checked, or None if it was stopped. Raises
    `DamagedTableError` for a wrong bit.
    """
    scope, tables = file.scope, attached_tables(against) if against else None
    try:
        answer = _kernel.verify_bitbase(
            scope.goal.number, scope.packed(), file, threads, stop, tables
        )
    except ValueError:
        raise DamagedTableError(file.bitbase, Message("it holds another table")) from None
    if not isinstance(answer, tuple):
        return answer
    kind, points, black = answer
    position = Position(points, Colour.BLACK if black else Colour.RED)
    causes = (
        Message("it gives a value where there is no legal position"),
        does_not_follow(position),
        Message("{fen} is given as proved, but only by going in a circle", fen=position.fen()),
        Message("its index is wrong"),
        Message("the table that holds {fen} disagrees", fen=position.fen()),
    )
    raise DamagedTableError(file.bitbase, causes[kind])
