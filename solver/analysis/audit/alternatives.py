"""The moves that the main line does not play: whether they all do worse, and which do as well."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from solver.analysis.audit.record_tree import RecordTree, does_worse
from solver.analysis.audit.results import Dual
from solver.proof import Value
from solver.rules import Colour, Move
from solver.search.deciding.tree import TreeNode

if TYPE_CHECKING:
    from solver.search.deciding.survey import Survey

#: That every first move but one loses is most of what an open record can tell.
_FIRST_MOVE_SHARE, _FIRST_MOVE_SHARE_FOR_EACH = 20, 0.1
#: Every move is tried for a dual, where one that resists is enough to leave a move unforced.
_DUAL_SHARE = 0.5


class Alternatives:
    """Duals are sought only in a study. `claimed` is then its result for the side to move."""

    def __init__(self, tree: RecordTree, claimed: Value | None) -> None:
        self._tree, self._claimed = tree, claimed
        self._played = list(zip(tree.main, tree.printed.lines[0].moves, strict=False))
        self._legal: dict[TreeNode, list[Move]] = {}

    def advance_first(self, survey: "Survey", nodes: float) -> bool:
        """As `advance`, for the diagram's moves, which get more beside a large tree."""
        root, moves = self._tree.root, self._tree.printed.moves_in_variations
        nodes *= _FIRST_MOVE_SHARE + _FIRST_MOVE_SHARE_FOR_EACH * moves
        if not self._played:
            return self._refute_all_but_one(survey, nodes)
        return self._refute_all(survey, root, self._played[0][1], nodes)

    def advance(self, survey: "Survey", nodes: float) -> bool:
        """Give each move about so many nodes. Say whether more of them could add anything."""
        is_open = False
        for node, move in self._played:
            if survey.is_over():
                return True
            if self._may_have_duals(node, move):
                is_open |= self._settle_each(survey, node, move, nodes * _DUAL_SHARE)
            else:
                is_open |= self._refute_all(survey, node, move, nodes)
        return is_open

    def duals(self) -> Iterator[Dual]:
        for ply, (node, move) in enumerate(self._played, 1):
            if self._may_have_duals(node, move):
                value = node.children[move].bounds.value
                others = [
                    other
                    for other, child in node.children.items()
                    if other != move and value and child.bounds.at_most.score <= value.score
                ]
                if others:
                    yield Dual(ply, move, tuple(sorted(others)))

    def _may_have_duals(self, node: TreeNode, move: Move) -> bool:
        """Whether this is the claimant's move, and is proved to keep the claimed result."""
        side, claimed = self._tree.root.position.side, self._claimed
        claimant = side.opponent if claimed is Value.LOSS else side
        keeps_it = node.children[move].bounds_for(side).value is claimed
        return claimed is not None and node.position.side is claimant and keeps_it

    def _refute_all(self, survey: "Survey", node: TreeNode, move: Move, nodes: float) -> bool:
        """It stops at the first move that resists, since the printed one is then not forced."""
        printed, mover = node.children[move], node.position.side
        own = printed.bounds_for(mover)
        if own.value is Value.LOSS:
            return False
        for other in self._others(node, move):
            is_open = survey.try_claims(other, _refutations(mover, own.at_least), nodes)
            if not does_worse(other, printed):
                return is_open
        return False

    def _settle_each(self, survey: "Survey", node: TreeNode, move: Move, nodes: float) -> bool:
        printed, mover, is_open = node.children[move], node.position.side, False
        value = printed.bounds_for(mover).at_least
        claims = [*_refutations(mover, value), (mover, value is Value.WIN)]
        for other in self._others(node, move):
            if not does_worse(other, printed):
                is_open |= survey.try_claims(other, claims, nodes)
        return is_open

    def _refute_all_but_one(self, survey: "Survey", nodes: float) -> bool:
        """For a diagram that has no printed move."""
        root, resisting, is_open = self._tree.root, 0, False
        for other in self._others(root, None):
            is_open |= survey.try_claims(other, [(other.position.side, True)], nodes)
            resisting += other.bounds.value is not Value.WIN
            if resisting > 1:
                return is_open
        return False

    def _others(self, node: TreeNode, move: Move | None) -> Iterator[TreeNode]:
        if node not in self._legal:
            self._legal[node] = list(node.position.legal_moves())
        return (self._tree.child(node, other) for other in self._legal[node] if other != move)


def _refutations(mover: Colour, secured: Value) -> list[tuple[Colour, bool]]:
    """The opponent's claims that would show a move to be worse than one which secures this."""
    wins, holds = (mover.opponent, True), (mover.opponent, False)
    return [wins, holds] if secured is Value.WIN else [wins]
