"""Proofs in which table nodes stand in for what would be too large to write out."""

from collections.abc import Iterator, Sequence

from solver.proof.certificate import Claim, ClaimCertificate, Node, TableNode
from solver.rules import Move, Position
from solver.rules.lines import position_after
from solver.rules.material import Material
from solver.search.backends.interface import WrittenMate
from solver.tables import best_line


def resting_on_tables(
    position: Position, height: int, nodes: Sequence[Node], line: tuple[Move, ...]
) -> WrittenMate | None:
    """Name the table nodes, and play `line` on from the tables. `None` if they have gone."""
    end = position_after(position, line)
    rest = best_line(end) if end.has_legal_move() else []
    if rest is None:
        return None
    return WrittenMate(height, (*line, *rest), False, lambda: _named(position, nodes))


def _named(start: Position, nodes: Sequence[Node]) -> Iterator[Node]:
    proof = ClaimCertificate(claim=Claim.MATE, side=start.side, fen=start.fen(), nodes=nodes)
    named = {
        index: TableNode(Material.of(position).name)
        for index, position in proof.positions()
        if isinstance(nodes[index], TableNode)
    }
    return (named.get(index, node) for index, node in enumerate(nodes))
