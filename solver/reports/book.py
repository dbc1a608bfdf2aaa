"""The puzzles of a book with all that its page has to say, and the records that are left out."""

from dataclasses import dataclass, field
from typing import NamedTuple

from solver.reports.puzzles import ProvedPuzzle
from solver.rules import Move, Position


class Sequel(NamedTuple):
    """The page's answer to a right move, and the place in `stages` of the position after it."""

    reply: Move
    stage: int


@dataclass(frozen=True, slots=True, kw_only=True)
class PageStage:
    """A position in which the student is to move. Each legal move is `right` or `wrong`."""

    position: Position
    #: The moves that keep the shortest mate, the recommended one first. `None` follows a mate.
    right: dict[Move, Sequel | None]
    #: The other moves, each with a defence that holds, where one was worked out.
    wrong: dict[Move, Move | None]
    #: The wrong moves that are quiet, where every move must check.
    barred: frozenset[Move] = frozenset()
    #: The wrong moves that mate in just one move more. Only the diagram's are looked for.
    slower: frozenset[Move] = frozenset()


@dataclass(frozen=True, slots=True, kw_only=True)
class BookPuzzle(ProvedPuzzle):
    #: The diagram first. If two keys were admitted, it has two right moves.
    stages: tuple[PageStage, ...] = field(repr=False)
    #: How many plies of the record's solution lie before the diagram; 0 for a whole puzzle.
    from_ply: int = 0


class LeftOut(NamedTuple):
    """`verdict` is that of `xq check`, or one of the book's own. `reason` is a `Message`."""

    verdict: str
    reason: str
