"""What every claim needs first: a closed graph, in which each node is one position."""

from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator

from solver.proof.certificate import Claim, Proof, ProofError, ProofNode, TableNode
from solver.proof.checkers.replies import all_replies, legal_step, step_of
from solver.rules import Colour, InputError, Position, movegen
from solver.rules.errors import quoted
from solver.rules.movegen import Step
from solver.rules.names import colour_name
from solver.text import Message

#: Is told now and then how many nodes have been checked.
Progress = Callable[[int], None]

NODES_BETWEEN_REPORTS = 1000
_MOST_PLIES_IN_A_MESSAGE = 300
# Stands for the position before `first`, which is no node.
_START = -1


class Walk:
    """The nodes that can be reached, each with its board. Making one raises `ProofError` unless
    `side` has a legal move in each, and every reply leads to the node of its own position.
    """

    def __init__(self, proof: Proof, on_progress: Progress | None = None) -> None:
        root, cycles = proof.root(), proof.claim != Claim.MATE
        self.side = Colour(proof.side)
        self._red = self.side is Colour.RED
        self._nodes, self._cycles, self._on_progress = proof.nodes, cycles, on_progress
        self._visited = 0
        self.boards: dict[int, str] = {}
        self.steps: dict[int, Step] = {}
        #: The nodes in which `side` plays a move. Without cycles, each comes after its children.
        self.played: dict[int, ProofNode] = {}
        self.in_tables: dict[int, TableNode] = {}
        # How each node was first reached: from which node, and by which moves.
        self._ways: dict[int, tuple[int, tuple[str, ...]]] = {}
        roots = self._keys(root, proof.keys) if proof.keys else self._begin(root, proof.first)
        if cycles:
            self._breadth_first(roots)
        else:
            self._depth_first(roots)

    def successors(self, among: Iterable[int] | None = None) -> dict[int, Collection[int]]:
        """Of these nodes, or of all in which `side` plays a move."""
        nodes = self.played if among is None else among
        return {index: self.played[index].replies.values() for index in nodes}

    def replies(self, index: int) -> Iterator[tuple[Step, int]]:
        return ((step_of(reply), child) for reply, child in self.played[index].replies.items())

    def gives_check(self, index: int) -> bool:
        after = movegen.after(self.boards[index], *self.steps[index])
        return movegen.in_check(after, not self._red)

    def is_in_check(self, index: int) -> bool:
        """Whether the replies that lead to this node give check."""
        return movegen.in_check(self.boards[index], self._red)

    def error(self, index: int, cause: str, then: tuple[str, ...] = ()) -> ProofError:
        """An error that names a node and a way to it, with `then` played on from there."""
        if index == _START:
            return ProofError(cause)
        backwards, at = list(reversed(then)), index
        while at in self._ways:
            at, moves = self._ways[at]
            backwards += reversed(moves)
        if not 0 < len(backwards) <= _MOST_PLIES_IN_A_MESSAGE:
            return ProofError(Message("node {node}: {cause}", node=index, cause=cause))
        line = " ".join(reversed(backwards))
        return ProofError(
            Message("node {node}, after {line}: {cause}", node=index, line=line, cause=cause)
        )

    def _breadth_first(self, roots: Iterator[int]) -> None:
        """With cycles, a depth-first path could hold most of the nodes, each with its replies."""
        waiting = deque(roots)
        while waiting:
            waiting += self._visit(waiting.popleft())

    def _depth_first(self, roots: Iterator[int]) -> None:
        path = [roots]
        while path:
            child = next(path[-1], None)
            if child is None:
                path.pop()
            else:
                path.append(self._visit(child))

    def _begin(self, root: Position, first: dict[str, int] | None) -> Iterator[int]:
        side = colour_name(root.side)
        if root.side is not self.side:
            if first is None:
                raise ProofError(
                    Message('{side} moves first, so it needs "first"', code="no-first", side=side)
                )
            steps = all_replies(root.points, not self._red, first, None)
            return self._new_children(_START, (), root.points, first, steps)
        if first is not None:
            raise ProofError(
                Message('it has "first", but {side} is to move', code="stray-first", side=side)
            )
        if not self._nodes:
            raise ProofError(Message("there are no nodes", code="no-nodes"))
        self.boards[0] = root.points
        return iter([0])

    def _keys(self, root: Position, keys: dict[str, int]) -> Iterator[int]:
        for key, index in keys.items():
            is_node = type(index) is int and 0 <= index < len(self._nodes)
            node = self._nodes[index] if is_node else None
            is_played = isinstance(node, ProofNode) and node.move == key
            if not is_played or self.boards.get(index, root.points) != root.points:
                raise ProofError(
                    Message(
                        "the key {move} does not lead to a node that plays it in the diagram",
                        code="another-key",
                        move=quoted(key),
                    )
                )
            if index not in self.boards:
                self.boards[index] = root.points
                yield index

    def _visit(self, index: int) -> Iterator[int]:
        """Check one node, and pause at each child that has yet to be visited."""
        self._visited += 1
        if self._on_progress and self._visited % NODES_BETWEEN_REPORTS == 0:
            self._on_progress(self._visited)
        node, points = self._nodes[index], self.boards[index]
        if isinstance(node, TableNode):
            self.in_tables[index] = node
            return
        try:
            self.steps[index] = legal_step(points, self.side, node.move)
            after = movegen.after(points, *self.steps[index])
            steps = all_replies(after, not self._red, node.replies, node.move)
        except ProofError as error:
            raise self.error(index, str(error)) from None
        yield from self._new_children(index, (node.move,), after, node.replies, steps)
        self.played[index] = node

    def _new_children(
        self,
        parent: int,
        played: tuple[str, ...],
        points: str,
        replies: dict[str, int],
        steps: dict[str, Step],
    ) -> Iterator[int]:
        for reply, child in replies.items():
            if type(child) is not int or not 0 <= child < len(self._nodes):
                cause = Message(
                    "the reply {reply} leads to {node}, which is not a node",
                    code="no-such-node",
                    reply=reply,
                    node=quoted(child),
                )
                raise self.error(parent, cause)
            board = movegen.after(points, *steps[reply])
            if child not in self.boards:
                self.boards[child], self._ways[child] = board, (parent, (*played, reply))
                yield child
            elif objection := self._objection_to_sharing(child, board):
                raise self.error(parent, objection, (*played, reply))

    def _objection_to_sharing(self, node: int, board: str) -> Message | None:
        is_on_the_path = node not in self.played and node not in self.in_tables
        if is_on_the_path and not self._cycles:
            return Message("the reply leads back to node {node}: a cycle", code="cycle", node=node)
        if self.boards[node] != board:
            return Message(
                "the reply leads to node {node}, which is another position",
                code="another-position",
                node=node,
            )
        return None


def too_many_lines(index: int) -> InputError:
    """The certificate is then neither accepted nor rejected."""
    return InputError(
        Message(
            "node {node}: the threats there are too many to follow to their ends",
            code="too-many-lines",
            node=index,
        )
    )
