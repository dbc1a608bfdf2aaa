"""The kernel's side of the endgame tables: building and verifying them."""

from collections.abc import Callable, Iterable

from solver.rules import Colour, Position
from solver.search import _kernel
from solver.tables.files import DamagedTableError, TableFile, write_part
from solver.tables.folder import Folder
from solver.tables.needs import sources_of
from solver.tables.parts import Part
from solver.tables.sampling import does_not_follow
from solver.text import Message

#: The longest mate that a cell of one byte can hold.
NARROW_UP_TO = 123
#: By the kernel's number for the side to move.
SIDES = (Colour.RED, Colour.BLACK)

Stop = Callable[[], bool] | None


def build_part(folder: Folder, part: Part, threads: int, stop: Stop) -> bool:
    """Solve and store a part whose sources are all there. False if it was stopped."""
    sources = {source.name: source for source in sources_of(part)}

    def write(red: memoryview, black: memoryview) -> None:
        write_part(folder.path_of(part), part, red, black, threads)

    read = _reader(folder, sources)
    return _kernel.build_part(part.name, listed(sources), read, write, threads, stop, NARROW_UP_TO)


def verify_part(folder: Folder, part: Part, threads: int, stop: Stop) -> bool:
    """Check every cell of a part whose sources are all there. False if it was stopped.

    Raises `DamagedTableError` for a wrong cell.
    """
    parts = {each.name: each for each in (part, *sources_of(part))}
    answer = _kernel.verify_part(part.name, listed(parts), _reader(folder, parts), threads, stop)
    if isinstance(answer, bool):
        return answer
    kind, points, side = answer
    position = Position(points, SIDES[side])
    causes = (
        Message("it gives a value where there is no legal position"),
        does_not_follow(position),
        Message("{fen} is given as decided by rule, and is not", fen=position.fen()),
        Message("{fen} is given as held, and is not", fen=position.fen()),
    )
    raise DamagedTableError(part, causes[kind])


def _reader(folder: Folder, parts: dict[str, Part]) -> Callable[[str, int, memoryview], bool]:
    def read(name: str, side: int, cells: memoryview) -> bool:
        file = TableFile(folder.path_of(parts[name]), parts[name])
        if len(cells) != file.bytes_per_side:
            return False
        file.read_into(SIDES[side], cells)
        return True

    return read


def listed(names: Iterable[str]) -> str:
    """As the kernel takes them."""
    return "".join([f"{name}/" for name in names if name.isascii()])
