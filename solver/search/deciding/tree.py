"""Positions joined by moves. What is proved of one of them bounds those before it and after it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from solver.proof import Proof, Value
from solver.proof.certificate import ProofNode
from solver.rules import Colour, Move, Position
from solver.rules.bounds import Bounds


@dataclass(slots=True, eq=False)
class TreeNode:
    position: Position
    #: For the side to move. The checker or a table vouches for them.
    bounds: Bounds = field(default_factory=Bounds)
    children: dict[Move, "TreeNode"] = field(default_factory=dict)
    parents: list["TreeNode"] = field(default_factory=list)

    def bounds_for(self, side: Colour) -> Bounds:
        return self.bounds if side is self.position.side else self.bounds.for_opponent()

    def bounds_for_red(self) -> Bounds:
        return self.bounds_for(Colour.RED)

    def is_expanded(self) -> bool:
        """Whether every legal move is among its children."""
        return len(self.children) == len(self.position.legal_moves())


class Line(NamedTuple):
    nodes: Sequence[TreeNode]
    #: What Red is said to get at its end. That only divides the work.
    expected: Value | None = None


class PositionTree:
    """Lines that transpose share a node, so it may have cycles."""

    def __init__(self, position: Position) -> None:
        self.root = TreeNode(position)
        self._nodes = {position: self.root}
        self._note_ending(self.root)

    def child(self, parent: TreeNode, move: Move) -> TreeNode:
        """The node after a legal move. It is added if it is new."""
        if move not in parent.children:
            position = parent.position.play_unchecked(move)
            is_new = position not in self._nodes
            node = parent.children[move] = self._nodes.setdefault(position, TreeNode(position))
            node.parents.append(parent)
            if is_new:
                self._note_ending(node)
            self.learn(node, _after_any_move(parent.bounds))
            self.learn(parent, _by_choosing(node.bounds))
        return parent.children[move]

    def learn(self, node: TreeNode, bounds: Bounds) -> None:
        """Take in what is proved of a node, and all that follows from it."""
        pending = [(node, bounds)]
        while pending:
            node, bounds = pending.pop()
            if not bounds.says_anything:
                continue
            both = node.bounds.narrowed(bounds)
            if both is None:
                raise RuntimeError(f"internal error: two results for {node.position.fen()}")
            if both != node.bounds:
                # What says it all alone keeps its own rules, which may be both sets.
                is_enough = bounds.says_as_much_as(both)
                node.bounds = replace(both, rules=bounds.rules) if is_enough else both
                before, after = _by_choosing(node.bounds), _after_any_move(node.bounds)
                pending += [(parent, before) for parent in node.parents]
                pending += [(child, after) for child in node.children.values()]

    def learn_from(self, start: TreeNode, proof: Proof, heights: Mapping[int, int]) -> None:
        """An accepted proof for `start` is one for each position that it passes through.

        `heights` has the length of the mate from each of its nodes, where there is one.
        """
        least = Value.DRAW if proof.claim == "holds" else Value.WIN
        for node, index in _visited(start, proof):
            length = heights.get(index)
            bounds = Bounds(least, Value.WIN, length, length == 1, proof.rule_sets)
            if node.position.side is not proof.side:
                bounds = Bounds(least, Value.WIN, length and length - 1, False, proof.rule_sets)
                bounds = bounds.for_opponent()
            self.learn(node, bounds)

    def _note_ending(self, node: TreeNode) -> None:
        if not node.position.has_legal_move():
            self.learn(node, Bounds.mated_in(0))


def _by_choosing(after: Bounds) -> Bounds:
    """A position is at least as good as any of its moves."""
    move = after.before_move()
    return Bounds(move.at_least, Value.WIN, move.mate, move.mate == 1, move.rules)


def _after_any_move(before: Bounds) -> Bounds:
    """No move is better than the position."""
    return Bounds(before.at_most.opposite, Value.WIN, before.mated, before.mated == 1, before.rules)


def _visited(start: TreeNode, proof: Proof) -> Iterator[tuple[TreeNode, int]]:
    """The tree's nodes before and after each move of the proof, with the number of that move."""

    def replies(node: TreeNode, answers: Mapping[str, int]) -> list[tuple[TreeNode, int]]:
        return [(child, answers[move.iccs]) for move, child in node.children.items()]

    pending = [(start, 0)] if proof.first is None else replies(start, proof.first)
    seen: set[TreeNode] = set()
    while pending:
        node, index = pending.pop()
        if node in seen:
            continue
        seen.add(node)
        yield node, index
        step = proof.nodes[index]
        if step.move and (child := node.children.get(Move.of(step.move))):
            yield child, index
            if isinstance(step, ProofNode):
                pending += replies(child, step.replies)
