"""The one model that every format is read into and written from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from solver.proof import Mode
from solver.rules import Move, Position


@dataclass(slots=True, eq=False, repr=False)
class MoveNode:
    """A move and its continuations, the main line first. The root has no move."""

    move: Move | None = None
    comment: str = ""
    children: list["MoveNode"] = field(default_factory=list)

    def extend(self, moves: Iterable[Move]) -> "MoveNode":
        """Add a line below this node, and return its last node."""
        node = self
        for move in moves:
            node.children.append(MoveNode(move))
            node = node.children[-1]
        return node


class BadMove(NamedTuple):
    """A move of the stored main line that is illegal or unreadable. `ply` counts from 1."""

    ply: int
    text: str
    reason: str


@dataclass(slots=True, kw_only=True, eq=False)
class Record:
    """A valid position with a tree of legal moves, and what its file says about it."""

    position: Position
    root: MoveNode = field(default_factory=MoveNode)
    title: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    #: The claimed length and mode, where the file states them.
    mate: int | None = None
    mode: Mode | None = None
    #: Where the main line was cut short, if it was.
    bad_move: BadMove | None = None
    #: Placement warnings, and what had to be left out in reading.
    warnings: list[str] = field(default_factory=list)
    #: Why this side is to move, where the file does not say.
    side_note: str = ""
    source: str = ""
    #: The place in `source`, from 1.
    number: int = 1

    def main_line(self) -> list[Move]:
        line, node = [], self.root
        while node.children:
            node = node.children[0]
            assert node.move is not None
            line.append(node.move)
        return line


@dataclass(frozen=True, slots=True, kw_only=True)
class BadRecord:
    """A record that cannot be read. `error` names the file, the place and the cause."""

    source: str
    number: int
    error: str
    title: str = ""
