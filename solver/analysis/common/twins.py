"""Telling whether a puzzle is, for a student, one that has been seen already."""

from collections.abc import Iterable, Sequence

from solver.formats import BadRecord, Record
from solver.rules import Colour, Move, Position
from solver.rules.lines import positions_along
from solver.rules.pieces import EMPTY, PIECES
from solver.rules.symmetry import likeness

#: Diagrams one edit apart are twins. So are those two edits apart that share this many pieces.
_SHARED_PIECES = 5
_FIRST_BIT = {letter: 90 * place for place, letter in enumerate(PIECES)}


class Twins:
    """The puzzles seen so far. Mirroring and exchanging the colours make no difference.

    A puzzle is a twin of another if its diagram is all but the same, if either lies on the other's
    solution, or if both are solved by the same two or more moves.
    """

    def __init__(self) -> None:
        self._diagrams: list[int] = []
        self._boards: set[str] = set()
        self._later_boards: set[str] = set()
        self._plays: set[str] = set()

    @staticmethod
    def of(known: Iterable[Record | BadRecord | Position]) -> "Twins":
        twins = Twins()
        for each in known:
            if isinstance(each, Position):
                twins.add(each)
            elif isinstance(each, Record):
                twins.add(each.position, each.main_line())
        return twins

    def add(self, position: Position, line: Sequence[Move] = ()) -> None:
        board, *later = _boards_along(position, line)
        self._diagrams.append(_as_bits(board))
        self._boards.add(board)
        self._later_boards.update(later)
        if play := _play(position, line):
            self._plays.add(play)

    def holds(
        self, position: Position, line: Sequence[Move] = (), *, by_moves: bool = True
    ) -> bool:
        """Whether a twin has been added. Unless `by_moves`, the same solution does not make one."""
        board, *later = _boards_along(position, line)
        if board in self._later_boards or not self._boards.isdisjoint(later):
            return True
        if by_moves and _play(position, line) in self._plays:
            return True
        forms = _as_bits(board), _as_bits(Position(board).mirrored().points)
        return any(_near(form, other) for form in forms for other in self._diagrams)


def _boards_along(position: Position, line: Sequence[Move]) -> list[str]:
    """The diagram, and each later position with the attacker to move."""
    return [likeness(each).board for each in list(positions_along(position, line))[::2]]


def _as_bits(board: str) -> int:
    """A bit for each piece on its point."""
    return sum(1 << _FIRST_BIT[letter] + at for at, letter in enumerate(board) if letter != EMPTY)


def _near(one: int, other: int) -> bool:
    shared = (one & other).bit_count()
    edits = max(one.bit_count(), other.bit_count()) - shared
    return edits <= 1 or (edits == 2 and shared >= _SHARED_PIECES)


def _play(position: Position, line: Sequence[Move]) -> str:
    """Which kind of piece goes where at each ply, the same for all four forms of a puzzle."""
    if len(line) < 3:
        return ""
    if position.side is Colour.BLACK:
        position, line = position.colour_swapped(), [move.flipped() for move in line]
    along = zip(positions_along(position, line), line, strict=False)
    steps = [(before.points[move.origin.offset], move.target) for before, move in along]
    plain = " ".join(f"{letter}{target}" for letter, target in steps)
    mirrored = " ".join(f"{letter}{target.mirrored()}" for letter, target in steps)
    return min(plain, mirrored)
