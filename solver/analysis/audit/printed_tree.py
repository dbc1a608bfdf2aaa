"""All the moves of a record, as lines that leave one another, with what the author says of them."""

import hashlib
from collections.abc import Iterable
from typing import NamedTuple

from solver.analysis.audit.comments import is_surely_marked, stated_results
from solver.formats import MoveNode, Record
from solver.formats.record import BadVariation
from solver.proof import Value
from solver.rules import Move


class PrintedLine(NamedTuple):
    #: The line that it leaves, by its place among all, and after how many of that one's moves.
    #: The main line is the first, and leaves none.
    parent: int | None
    leaves_after: int
    moves: tuple[Move, ...]
    #: The results for Red that its last comment with a result may mean, and the move that has it.
    stated: frozenset[Value] = frozenset()
    stated_at: int = 0
    #: Which of its moves are marked as mistakes.
    marked: tuple[int, ...] = ()


class PrintedTree(NamedTuple):
    #: Each comes after the one that it leaves.
    lines: tuple[PrintedLine, ...]
    bad_variations: tuple[BadVariation, ...]

    @staticmethod
    def of(record: Record) -> "PrintedTree":
        lines: list[PrintedLine] = []
        pending: list[tuple[int | None, int, MoveNode | None]] = [(None, 0, None)]
        while pending:
            parent, leaves_after, first = pending.pop()
            nodes = _followed(first) if first else _followed(record.root)[1:]
            if first is None:
                nodes = nodes[: len(record.main_line())]
            forks = nodes if first else [record.root, *nodes]
            for played, fork in reversed(list(enumerate(forks, 1 if first else 0))):
                # A main line that is cut short has no continuation, but may have variations.
                others = fork.children[1:] if played < len(nodes) else fork.children
                pending += [(len(lines), played, child) for child in reversed(others)]
            lines.append(_line(parent, leaves_after, nodes))
        return PrintedTree(tuple(lines), tuple(record.bad_variations))

    @property
    def moves_in_variations(self) -> int:
        return sum(len(line.moves) for line in self.lines[1:])

    def digest(self) -> str | None:
        """Of all that the puzzle's own digest leaves out. None if there is no such thing."""
        main, *variations = self.lines
        if not (variations or main.stated or main.marked or self.bad_variations):
            return None
        facts: list[object] = []
        for parent, leaves_after, moves, stated, stated_at, marked in self.lines:
            facts += ["|", parent, leaves_after, *moves, *sorted(stated), stated_at, *marked]
        for path, text, _ in self.bad_variations:
            facts += ["|", *path, text]
        return digest_of(facts)


def digest_of(facts: Iterable[object]) -> str:
    text = " ".join(map(str, facts))
    return hashlib.blake2b(text.encode("utf-8", "replace"), digest_size=12).hexdigest()


def _followed(node: MoveNode) -> list[MoveNode]:
    nodes = [node]
    while nodes[-1].children:
        nodes.append(nodes[-1].children[0])
    return nodes


def _line(parent: int | None, leaves_after: int, nodes: list[MoveNode]) -> PrintedLine:
    moves = tuple(node.move for node in nodes if node.move)
    noted = [(at, node) for at, node in enumerate(nodes) if node.comment or node.marks]
    marked = tuple(at for at, node in noted if is_surely_marked(node))
    for at, node in reversed(noted):
        if stated := stated_results(node):
            return PrintedLine(parent, leaves_after, moves, stated, at, marked)
    return PrintedLine(parent, leaves_after, moves, marked=marked)
