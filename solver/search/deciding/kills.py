"""The evidence for the kills on which a win under the Chinese rules rests."""

from dataclasses import replace

from solver.proof import ClaimCertificate, Mode
from solver.proof.certificate import ProofNode, mate_heights
from solver.search.budget import Budget
from solver.search.prover import Prover

#: The kernel names no kill with a longer mate.
_LONGEST_KILL = 12
_BUDGET = Budget(seconds=None, memory_mb=8, cache=False)


def with_kills(certificate: ClaimCertificate) -> ClaimCertificate:
    """Adds the mate by checks that the defender threatens, in each node on a cycle that has one."""
    import networkx  # Imported late: few proofs have kills.

    graph: networkx.DiGraph[int] = networkx.DiGraph()
    mates = mate_heights(certificate.nodes, certificate.roots, {})
    for index, node in enumerate(certificate.nodes):
        if isinstance(node, ProofNode) and index not in mates:
            graph.add_edges_from((index, child) for child in node.replies.values())
    components = networkx.strongly_connected_components(graph)
    on_cycles = {index for component in components if len(component) > 1 for index in component}
    defender = certificate.side.opponent
    prover, kills = Prover(defender, Mode.CHECKS, _BUDGET), {}
    for index, position in certificate.positions():
        if index not in on_cycles or position.is_check():
            continue
        passed = position.with_side(defender)
        if (length := prover.shortest(passed, _LONGEST_KILL)) and (
            mate := prover.certificate(passed, length)
        ):
            kills[index] = mate.nodes
    return replace(certificate, kills=kills)
