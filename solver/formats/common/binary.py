"""What the binary formats share: bounded reading, and a tree stored node by node."""

from collections.abc import Callable, Iterator
from typing import BinaryIO, NamedTuple

from solver.formats import limits
from solver.formats.common.draft import Damage, Draft
from solver.formats.common.places import Unit
from solver.formats.record import MoveNode
from solver.rules import Move
from solver.text import Message

# The parts of a record, as errors name them.
HEADER = Message("the header")
MOVE = Message("a move")
COMMENT = Message("a comment")
COMMENT_LENGTH = Message("the length of a comment")


class Cursor:
    """A place in the bytes of one record, which starts at offset `base` of its file."""

    def __init__(self, data: bytes, base: int = 0, at: int = 0) -> None:
        self.data = data
        self.base = base
        self.at = at

    @property
    def offset(self) -> int:
        return self.base + self.at

    @property
    def left(self) -> int:
        return len(self.data) - self.at

    def take(self, size: int, what: str) -> bytes:
        """The next bytes. Raises `Damage`, naming `what`, if the record ends first."""
        if size < 0:
            raise Damage(
                self.offset,
                Message(
                    "{what} has a negative length: the record is corrupted",
                    code="corrupted",
                    what=what,
                ),
            )
        if size > self.left:
            raise Damage(
                self.offset,
                Message(
                    "{what} needs {size:,} bytes and {left:,} are left: "
                    "the record is cut short or corrupted",
                    code="cut-short",
                    what=what,
                    size=size,
                    left=self.left,
                ),
            )
        self.at += size
        return self.data[self.at - size : self.at]

    def number(self, what: str) -> int:
        return int.from_bytes(self.take(4, what), "little")


class Node(NamedTuple):
    move: Move | str
    comment: str
    has_child: bool
    has_sibling: bool


def whole_record(head: bytes, stream: BinaryIO) -> bytes:
    """All of a file that holds one record."""
    data = head + stream.read(limits.RECORD_BYTES + 1 - len(head))
    if len(data) > limits.RECORD_BYTES:
        raise Damage(limits.RECORD_BYTES, limits.TOO_LARGE)
    return data


def read_tree(draft: Draft, cursor: Cursor, read_node: Callable[[Cursor], Node]) -> None:
    """Read a root and its tree: each node, then its child's subtree, then its next sibling."""
    root = read_node(cursor)
    draft.root.comment = root.comment
    # Some files without moves flag a child of the root, and then stop.
    parents = [draft.root] if root.has_child and cursor.left else []
    while parents:
        place, node = cursor.offset, read_node(cursor)
        stored = draft.add(parents[-1], node.move, place)
        stored.comment = node.comment
        if not node.has_sibling:
            parents.pop()
        if node.has_child:
            parents.append(stored)
    if cursor.data[cursor.at :].strip(b"\0\x1a"):
        note = Message(
            "{size:,} bytes after the last move are ignored", code="ignored-bytes", size=cursor.left
        )
        draft.warnings.append(Unit.OFFSET.at(cursor.offset, note))


def in_stored_order(root: MoveNode) -> Iterator[tuple[MoveNode, bool]]:
    """The nodes as `read_tree` expects them, each with whether it has a next sibling."""
    pending = [(root, False)]
    while pending:
        node, has_sibling = pending.pop()
        yield node, has_sibling
        pending += [(child, n > 0) for n, child in enumerate(reversed(node.children))]
