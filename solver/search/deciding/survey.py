"""Deciding many positions along printed lines, on one graph.

Each line is searched from its end, where the proofs are smallest and serve the positions before.
It is then checked from its start, since one certificate vouches for all that it passes through.
"""

from collections.abc import Callable, Collection, Iterator, Sequence

from solver import tables
from solver.proof import Value
from solver.rules import Colour
from solver.rules.bounds import Bounds
from solver.rules.goals import Goal, Question
from solver.search.deciding import plan
from solver.search.deciding.mates import MateAttempt
from solver.search.deciding.table_builder import TableBuilder
from solver.search.deciding.tree import Line, PositionTree, TreeNode
from solver.search.meter import Meter
from solver.search.stores import Stores

_FIRST_ROUND, _GROWTH = 2_000, 3
#: A turn of fewer nodes would go on starting the search.
_LEAST_TURN = 500
#: The share of a turn for a claim that goes against what the line is said to show.
_AGAINST_THE_BOOK = 0.25
_URGENT = 10
_SEARCHED_PER_CHECKED_NODE = 1
_NODES_BETWEEN_TABLES = 500_000

_Claim = tuple[Colour, Goal]


class Survey:
    """`pause` is called whenever the kernel is not at work."""

    def __init__(
        self, stores: Stores, meter: Meter, tree: PositionTree, pause: Callable[[], object]
    ) -> None:
        self._stores, self._meter, self._tree, self._pause = stores, meter, tree, pause
        self._tables = TableBuilder(stores, meter)
        self._tables_due = _NODES_BETWEEN_TABLES
        #: The claims that the graph has proved, and the checker has yet to see.
        self._unchecked: dict[TreeNode, set[_Claim]] = {}
        self._hopeless: set[tuple[TreeNode, _Claim]] = set()

    def rounds(self) -> Iterator[float]:
        """The nodes that one claim gets in each round, while the budget lasts."""
        nodes = float(_FIRST_ROUND)
        while not self.is_over():
            yield nodes
            nodes *= _GROWTH

    def is_over(self) -> bool:
        return self._meter.is_late() or self._meter.nodes_left < _LEAST_TURN

    def advance(self, lines: Sequence[Line], nodes: float, urgent: Collection[TreeNode]) -> bool:
        """One round. Say whether more could prove more. A line comes before those that leave it."""
        lines = [line for line in lines if self._is_open(line)]
        self._build_for_many(lines)
        for line in reversed(lines):
            if self.is_over():
                break
            self._search(line, nodes, urgent)
            self._check(line.nodes, nodes * (_URGENT if urgent else 1))
            self._pause()
            self._build_tables()
        return any(map(self._is_open, lines))

    def try_claims(
        self, node: TreeNode, claims: Sequence[tuple[Colour, bool]], nodes: float
    ) -> bool:
        """Each is of a side to win, or else to hold. Say whether more nodes could prove one."""
        is_open = False
        for side, to_win in claims:
            claim = side, Goal.of(self._stores.rules, to_win=to_win)
            if claim in self._open_claims(node) and not self.is_over():
                self._consult_tables(node)
                if not node.bounds.value and self._prove(node, claim, int(nodes)):
                    self._check([node], nodes)
            is_open |= claim in self._open_claims(node)
        return is_open

    def _is_open(self, line: Line) -> bool:
        return any(map(self._open_claims, line.nodes))

    def _consult_tables(self, node: TreeNode) -> None:
        """The graph reads them far faster, so this waits for its word, or is for a few nodes."""
        found = tables.probe(node.position) if self._stores.uses_tables else None
        if found and self._stores.rules in found.rules:
            self._tree.learn(node, found)

    def _open_claims(self, node: TreeNode) -> list[_Claim]:
        if node.bounds.value:
            return []
        claims = []
        for side in (node.position.side, node.position.side.opponent):
            bounds = node.bounds_for(side)
            if bounds.at_most is Value.WIN:
                claims.append((side, Goal.of(self._stores.rules, to_win=True)))
            if bounds.at_least is Value.LOSS:
                claims.append((side, Goal.of(self._stores.rules, to_win=False)))
        # Without the kernel there is no graph, and only the mates of the side to move are found.
        if not self._stores.has_kernel:
            claims = [(side, goal) for side, goal in claims[:1] if side is node.position.side]
            claims = [(side, goal) for side, goal in claims if goal.to_win]
        return [claim for claim in claims if (node, claim) not in self._hopeless]

    def _search(self, line: Line, nodes: float, urgent: Collection[TreeNode]) -> None:
        """A claim gets the less, the more positions after it have that claim open too."""
        open_after: dict[_Claim, int] = {}
        for node in reversed(line.nodes):
            still_open = {}
            for claim in self._open_claims(node):
                distance = 1 + open_after.get(claim, 0)
                share = _URGENT if node in urgent else _share(claim, line.expected) / distance**2
                if self._is_excluded(node, claim) or self._meter.is_spent():
                    continue
                if nodes * share < _LEAST_TURN or not self._prove(node, claim, int(nodes * share)):
                    still_open[claim] = distance
            open_after = still_open

    def _is_excluded(self, node: TreeNode, claim: _Claim) -> bool:
        """Whether what waits for the checker has it, implies it or rules it out."""
        side, goal = claim
        return any(
            proved.to_win or (side is other) != goal.to_win
            for other, proved in self._unchecked.get(node, ())
        )

    def _prove(self, node: TreeNode, claim: _Claim, nodes: int) -> bool:
        if not self._stores.has_kernel:
            self._consult_tables(node)
            return bool(node.bounds.value) or self._find_mate(node, claim, nodes)
        turn = self._meter.part(most_nodes=nodes)
        cost = self._stores.graph.prove(Question(node.position, *claim), turn)
        if cost == 0:
            self._unchecked.setdefault(node, set()).add(claim)
        elif cost is None:
            self._hopeless.add((node, claim))
        return cost == 0

    def _find_mate(self, node: TreeNode, claim: _Claim, nodes: int) -> bool:
        attempt = MateAttempt(self._stores, self._meter, node.position, None, ())
        found = attempt.advance(nodes, None, 0) or attempt.conclude()
        if found and (proof := found.write()):
            self._tree.learn_from(node, proof, proof.heights())
        elif attempt.is_over and self._meter.nodes < nodes:
            self._hopeless.add((node, claim))
        return found is not None

    def _check(self, nodes: Sequence[TreeNode], effort: float) -> None:
        """A proof waits until the rounds are long enough to pay for checking it."""
        for node, claim in self._waiting(nodes):
            from solver.search.deciding.graphs import GraphAttempt

            affordable = plan.GLANCE_CHECKED + int(effort / _SEARCHED_PER_CHECKED_NODE)
            most_checked = min(affordable, plan.most_checked(self._stores, self._meter))
            attempt = GraphAttempt(self._stores, self._meter, Question(node.position, *claim), ())
            found = attempt.advance(_LEAST_TURN, None, most_checked)
            if found and attempt.accepted:
                self._tree.learn_from(node, *attempt.accepted)
                is_own, bounds = claim[0] is node.position.side, Bounds(**found.fields())
                self._tree.learn(node, bounds if is_own else bounds.for_opponent())
            elif attempt.is_over or most_checked < affordable:
                self._hopeless.add((node, claim))

    def _waiting(self, nodes: Sequence[TreeNode]) -> Iterator[tuple[TreeNode, _Claim]]:
        for node in nodes:
            claims = self._unchecked.pop(node, set())
            if claims and not node.bounds.value:
                self._consult_tables(node)
            for claim in sorted(claims, key=lambda claim: (not claim[1].to_win, claim[0])):
                if claim in self._open_claims(node) and not self._meter.is_late():
                    yield node, claim

    def _build_for_many(self, lines: Sequence[Line]) -> None:
        nodes = dict.fromkeys(node for line in lines for node in line.nodes)
        questions = [
            Question(node.position, *claim) for node in nodes for claim in self._open_claims(node)
        ]
        if self._stores.has_kernel:
            self._tables.forecast.expect(questions)
        while not self._meter.is_spent() and self._tables.build_for_many(questions):
            pass

    def _build_tables(self) -> None:
        if self._meter.nodes >= self._tables_due:
            self._tables.build_for(self._tree.root.position)
            nodes = self._meter.nodes
            self._tables_due = nodes + max(_NODES_BETWEEN_TABLES, nodes // 20)


def _share(claim: _Claim, expected: Value | None) -> float:
    side, goal = claim
    if expected is None:
        return 1
    value = expected.for_red(side)
    return 1 if value is (Value.WIN if goal.to_win else Value.DRAW) else _AGAINST_THE_BOOK
