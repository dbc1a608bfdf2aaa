"""Variations to show for a result. They illustrate it, and prove nothing."""

from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING

from solver.proof.certificate import ProofNode, children
from solver.rules import Colour, Move, Position

if TYPE_CHECKING:
    from solver.search.backends.graph import Strategy

Chooser = Callable[[Position], Move | None]

_MOST_PLIES_OF_A_DRAW = 60


def first_move(strategy: "Strategy") -> tuple[Move, ...]:
    """The claimant's move, if it is to move."""
    move = strategy.nodes[0].move if strategy.first is None else None
    return (Move.of(move),) if move else ()


class Follower:
    """Gives a strategy's moves along any line from its root, asked for in their order."""

    def __init__(self, root: Position, strategy: "Strategy") -> None:
        self._strategy = strategy
        # The node of each position that a line has come to, or can come to next.
        self._nodes = {root: 0} if strategy.first is None else _by_position(root, strategy.first)

    def __call__(self, position: Position) -> Move | None:
        index = self._nodes.get(position)
        node = None if index is None else self._strategy.nodes[index]
        if node is None or node.move is None:
            return None
        move = Move.of(node.move)
        if isinstance(node, ProofNode):
            self._nodes.update(_by_position(position.play_unchecked(move), node.replies))
        return move


def drawing_line(position: Position, choosers: Mapping[Colour, Chooser]) -> tuple[Move, ...]:
    """Each side's own moves, until one has none to offer or a position stands again."""
    line: list[Move] = []
    seen = set()
    while position not in seen and len(line) < _MOST_PLIES_OF_A_DRAW:
        seen.add(position)
        choose = choosers.get(position.side)
        move = choose(position) if choose else None
        if move is None:
            break
        line.append(move)
        position = position.play_unchecked(move)
    return tuple(line)


def _by_position(position: Position, replies: dict[str, int]) -> dict[Position, int]:
    return {reached: child for child, reached in children(position, replies)}
