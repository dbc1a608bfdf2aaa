"""The one model that every format is read into and written from."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import Any, NamedTuple, TypeAlias

from solver.proof import Mode
from solver.rules import Move, Position, Square


@dataclass(slots=True, eq=False, repr=False)
class MoveNode:
    """A move and its continuations, the main line first. The root has no move."""

    move: Move | None = None
    comment: str = ""
    children: list["MoveNode"] = field(default_factory=list)
    #: The author's judgements of the move, as PGN spells them: `!!`, `?`, `$4`, `+-`.
    marks: tuple[str, ...] = ()

    def extend(self, moves: Iterable[Move]) -> "MoveNode":
        """Add a line below this node, and return its last node."""
        node = self
        for move in moves:
            node.children.append(MoveNode(move))
            node = node.children[-1]
        return node

    def walk(self) -> Iterator["MoveNode"]:
        """This node and all below it: each node, then its subtree, then its next sibling."""
        pending = [self]
        while pending:
            node = pending.pop()
            yield node
            pending += reversed(node.children)

    def __reduce__(self) -> tuple[Any, ...]:
        # Flat, since pickle and deepcopy recurse, and a long game is a deep tree.
        return _rebuilt, (_flattened(self),)


_Flat: TypeAlias = list[tuple[Move | None, str, tuple[str, ...], int]]


def _flattened(root: MoveNode) -> _Flat:
    return [(node.move, node.comment, node.marks, len(node.children)) for node in root.walk()]


def _rebuilt(flat: _Flat) -> MoveNode:
    done: list[MoveNode] = []
    for move, comment, marks, count in reversed(flat):
        done.append(MoveNode(move, comment, [done.pop() for _ in range(count)], marks))
    return done[0]


class BadMove(NamedTuple):
    """A move of the stored main line that is illegal or unreadable. `ply` counts from 1."""

    ply: int
    text: str
    reason: str
    #: The moves stored after it.
    rest: tuple[str, ...] = ()


class BadVariation(NamedTuple):
    """A move off the main line that is illegal or unreadable."""

    #: The moves from the diagram that come before it.
    path: tuple[Move, ...]
    text: str
    reason: str


class Counters(NamedTuple):
    """The two numbers at the end of a FEN."""

    #: Plies since the last capture.
    halfmoves: int = 0
    #: The number of the first move.
    move_number: int = 1


class MovesRole(Enum):
    """What the main line of a record is to its position."""

    #: A solution or a game: the position is what the record is about.
    LINE = auto()
    #: The way to the position that is meant, as in an engine's `position fen ... moves ...`.
    HISTORY = auto()
    #: It follows the word `moves` in a list or a link, where people mean either.
    UNCLEAR = auto()


class Scan(NamedTuple):
    """What there is to know of a diagram that was read from a picture."""

    #: In a PDF, from 1.
    page: int | None
    #: The diagram as it was printed, as a JPEG file, and whether it has Black at the bottom.
    crop: bytes
    is_flipped: bool
    #: The points that a person should compare with the picture.
    uncertain: tuple[Square, ...]
    #: What else the board may well be, the likeliest first.
    other_boards: tuple[str, ...]
    #: The record as it would be with each of those that is legal.
    other_records: tuple["Record", ...] = ()


@dataclass(slots=True, kw_only=True, eq=False)
class Details:
    """What a file says about a record, beside its position and its moves."""

    title: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    #: The keys and columns that xq has no use for, kept to be written again.
    extra: dict[str, Any] = field(default_factory=dict)
    #: Lines of text around the record, such as `#` comments. They claim nothing.
    remarks: list[str] = field(default_factory=list)
    counters: Counters = Counters()  # noqa: RUF009 (a tuple)
    #: The claimed length and mode, where the file states them. Neither is derived from the moves.
    mate: int | None = None
    mode: Mode | None = None
    #: Placement warnings, and what had to be left out in reading.
    warnings: list[str] = field(default_factory=list)
    role: MovesRole = MovesRole.LINE
    #: Whether this only names a chapter of a library, over the starting position.
    is_heading: bool = False
    scan: Scan | None = None


@dataclass(slots=True, kw_only=True, eq=False)
class Record(Details):
    """A valid position with a tree of legal moves, and what its file says about it."""

    position: Position
    root: MoveNode = field(default_factory=MoveNode)
    #: Where the main line was cut short, if it was.
    bad_move: BadMove | None = None
    #: Where variations were cut short: the first hundred places.
    bad_variations: list[BadVariation] = field(default_factory=list)
    #: The text of each variation that starts with a bad move, and of notes after `bad_move`.
    left_out: list[str] = field(default_factory=list)
    #: Why this side is to move, where the file does not say.
    side_note: str = ""
    source: str = ""
    #: The place in `source`, from 1.
    number: int = 1

    @property
    def is_history(self) -> bool:
        """Whether the position that is meant is the one after the main line."""
        return self.role is MovesRole.HISTORY

    def main_line(self) -> list[Move]:
        """The first continuation at each step, as far as `bad_move`."""
        line: list[Move] = []
        node, end = self.root, self.bad_move.ply - 1 if self.bad_move else None
        while node.children and len(line) != end:
            node = node.children[0]
            assert node.move is not None
            line.append(node.move)
        return line

    def unplayed(self) -> list[str]:
        """The stored main line from `bad_move` on."""
        return [self.bad_move.text, *self.bad_move.rest] if self.bad_move else []

    def has_variations(self) -> bool:
        """Whether the tree holds any move off the main line."""
        return sum(len(node.children) for node in self.root.walk()) > len(self.main_line())

    def is_bare(self) -> bool:
        """Whether the moves are one line, with no comment or mark on any of them."""
        noted = any(node.comment or node.marks for node in self.root.walk() if node.move)
        return not (noted or self.left_out or self.has_variations())

    def bare(self, comment: str = "") -> "Record":
        """A copy with the main line alone, under the opening `comment`."""
        root = MoveNode(None, comment)
        root.extend(self.main_line())
        return replace(self, root=root)

    def flat_moves(self) -> tuple[object, ...]:
        """The moves, played or not, and their notes, in a form that can be compared."""
        return _flattened(self.root), len(self.main_line()), self.unplayed()

    def same_moves(self, other: "Record") -> bool:
        return self.flat_moves() == other.flat_moves()

    def all_remarks(self) -> list[str]:
        return self.remarks + self.left_out


@dataclass(frozen=True, slots=True, kw_only=True)
class BadRecord:
    """A record that cannot be read. `error` names the file, the place and the cause."""

    source: str
    number: int
    error: str
    title: str = ""
    #: What the file holds, if the fault is in the position. No rule may be applied to it.
    stored: Record | None = None

    @property
    def is_heading(self) -> bool:
        """Whether this is no faulty puzzle but a chapter heading: a title over an empty board."""
        if self.stored is None or self.stored.bad_move:
            return False
        return bool(self.title) and not self.stored.position.pieces()


def as_stored(record: Record | BadRecord) -> Record | None:
    """What the file holds, even if its diagram is illegal. None if it cannot be read that far."""
    return record.stored if isinstance(record, BadRecord) else record
