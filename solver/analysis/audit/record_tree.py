"""A record's printed lines as positions, each with what is proved of it."""

from solver.analysis.audit.printed_tree import PrintedTree
from solver.analysis.audit.results import Ply, Variation
from solver.proof import Value
from solver.rules import Move, Position, Rules
from solver.search.deciding.tree import PositionTree, TreeNode


class RecordTree(PositionTree):
    """All that it holds is proved under `rules`."""

    def __init__(self, diagram: Position, printed: PrintedTree, rules: Rules) -> None:
        super().__init__(diagram)
        self.printed, self.rules = printed, rules
        #: For each printed line: the position where it begins, and then that after each move.
        self.lines: list[list[TreeNode]] = []
        for parent, leaves_after, moves, *_ in printed.lines:
            nodes = [self.root if parent is None else self.lines[parent][leaves_after]]
            for move in moves:
                nodes.append(self.child(nodes[-1], move))
            self.lines.append(nodes)
        self.main = self.lines[0]

    def path(self, number: int, played: int) -> tuple[Move, ...]:
        """The moves from the diagram, until so many of a line's own are played."""
        line = self.printed.lines[number]
        before = () if line.parent is None else self.path(line.parent, line.leaves_after)
        return before + line.moves[:played]

    def plies(self) -> tuple[Ply, ...]:
        side, moves = self.root.position.side, self.printed.lines[0].moves
        return tuple(
            Ply(node.children[move].bounds_for(side), *_compared_with_the_others(node, move))
            for node, move in zip(self.main, moves, strict=False)
        )

    def variations(self) -> tuple[Variation, ...]:
        side = self.root.position.side
        return tuple(
            Variation(
                line.parent or 0,
                line.leaves_after,
                line.moves,
                tuple(node.bounds_for(side).value for node in nodes[1:]),
            )
            for line, nodes in zip(self.printed.lines[1:], self.lines[1:], strict=True)
        )

    def all_lose_but(self) -> Move | None:
        """The one first move that is not proved to lose, where there are others."""
        children = self.root.children
        left = [move for move, child in children.items() if child.bounds.value is not Value.WIN]
        return left[0] if len(left) == 1 < len(children) and self.root.is_expanded() else None


def does_worse(other: TreeNode, printed: TreeNode) -> bool:
    """Of two moves in one position. One that loses does worse, unless both are proved to lose."""
    if printed.bounds.value is Value.WIN:
        return False
    least = other.bounds.at_least
    return least is Value.WIN or least.score > printed.bounds.at_most.score


def _compared_with_the_others(node: TreeNode, move: Move) -> tuple[bool, bool]:
    """Whether the move is forced, and whether that is because the others lose."""
    printed = node.children[move]
    others = [child for child in node.children.values() if child is not printed]
    forced = all(does_worse(other, printed) for other in others) and node.is_expanded()
    return forced, forced and {other.bounds.value for other in others} == {Value.WIN}
