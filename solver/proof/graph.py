"""A certificate as a networkx graph, for analysis and export."""

from typing import TYPE_CHECKING, TypeAlias

from solver.proof.certificate import Certificate
from solver.rules import Move, Position

if TYPE_CHECKING:
    import networkx as nx

    MoveTree: TypeAlias = nx.DiGraph[str]


def move_tree(certificate: Certificate) -> "MoveTree":
    """The positions and moves of a sound certificate. Transpositions share a node.

    A node has `fen`, `side` (to move), `role` (`attacker` or `defender`: who is to move) and
    `mate_in` (attacking moves still to play on the longest line; 0 once mated). An edge has
    `move` in ICCS. The graph has `root`, `fen`, `mode` and `mate`.
    """
    import networkx as nx

    tree: MoveTree = nx.DiGraph(
        root="a0", fen=certificate.fen, mode=str(certificate.mode), mate=certificate.mate
    )
    heights = certificate.heights()
    pending = [(0, Position.from_fen(certificate.fen))]
    seen = {0}
    while pending:
        index, position = pending.pop()
        move, replies = certificate.nodes[index]
        after = position.play_unchecked(Move.of(move))
        for role, at, left in (("attacker", position, 0), ("defender", after, -1)):
            name, mate_in = f"{role[0]}{index}", heights[index] + left
            tree.add_node(name, fen=at.fen(), side=str(at.side), role=role, mate_in=mate_in)
        tree.add_edge(f"a{index}", f"d{index}", move=move)
        for reply, child in replies.items():
            tree.add_edge(f"d{index}", f"a{child}", move=reply)
            if child not in seen:
                seen.add(child)
                pending.append((child, after.play_unchecked(Move.of(reply))))
    return tree
