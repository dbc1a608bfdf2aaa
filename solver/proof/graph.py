"""A certificate as a networkx graph, for analysis and export."""

from typing import TYPE_CHECKING, TypeAlias

from solver.proof.certificate import Certificate
from solver.proof.claims import ClaimCertificate, TableNode
from solver.rules import Move, Position

if TYPE_CHECKING:
    import networkx as nx

    MoveTree: TypeAlias = nx.DiGraph[str]


def move_tree(certificate: Certificate | ClaimCertificate) -> "MoveTree":
    """The positions and moves of a sound certificate. Transpositions share a node.

    A node has `fen`, `side` (to move), `role` (`attacker` or `defender`: who is to move) and
    `mate_in` (attacking moves still to play on the longest line; 0 once mated). An edge has
    `move` in ICCS. The graph has `root`, `fen`, `mode` and `mate`.

    For a `ClaimCertificate` the attacker is the side whose claim it is, and the graph has `claim`
    and `side` too. It may have cycles, and a node that rests on a table has `table`. `mate_in` and
    `mate` are there only where the certificate gives them.
    """
    import networkx as nx

    root = Position.from_fen(certificate.fen)
    first = certificate.first if isinstance(certificate, ClaimCertificate) else None
    tree: MoveTree = nx.DiGraph(root="a0" if first is None else "start", fen=certificate.fen)
    tree.graph.update(_claim(certificate))
    heights = certificate.heights()
    pending: list[tuple[int, Position]] = []
    seen: set[int] = set()

    def add_node(name: str, position: Position, role: str, mate_in: int) -> None:
        tree.add_node(name, fen=position.fen(), side=str(position.side), role=role)
        if heights:
            tree.nodes[name]["mate_in"] = mate_in

    def add_replies(name: str, position: Position, replies: dict[str, int]) -> None:
        for reply, child in replies.items():
            tree.add_edge(name, f"a{child}", move=reply)
            if child not in seen:
                seen.add(child)
                pending.append((child, position.play_unchecked(Move.of(reply))))

    if first is None:
        seen.add(0)
        pending.append((0, root))
    else:
        add_node("start", root, "defender", max(heights.values(), default=0))
        add_replies("start", root, first)
    while pending:
        index, position = pending.pop()
        node, height = certificate.nodes[index], heights.get(index, 0)
        add_node(f"a{index}", position, "attacker", height)
        if isinstance(node, TableNode):
            tree.nodes[f"a{index}"]["table"] = node.table
            continue
        after = position.play_unchecked(Move.of(node.move))
        add_node(f"d{index}", after, "defender", height - 1)
        tree.add_edge(f"a{index}", f"d{index}", move=node.move)
        add_replies(f"d{index}", after, node.replies)
    return tree


def _claim(certificate: Certificate | ClaimCertificate) -> dict[str, object]:
    if isinstance(certificate, Certificate):
        return {"mode": str(certificate.mode), "mate": certificate.mate}
    length = {} if certificate.mate is None else {"mate": certificate.mate}
    return {"claim": str(certificate.claim), "side": str(certificate.side), "mode": "any", **length}
