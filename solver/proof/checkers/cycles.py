"""Which nodes of a certificate lie on a cycle."""

from collections.abc import Iterable, Mapping


def components(successors: Mapping[int, Iterable[int]]) -> list[set[int]]:
    """The sets of nodes that can all reach each other. Only the keys of `successors` count.

    Every cycle lies inside one set, and every edge inside a set lies on a cycle. Sets of one node
    are left out: a move and a reply always change the board, so no node leads to itself.
    """
    if not successors:
        return []
    import networkx as nx

    graph: nx.DiGraph[int] = nx.DiGraph()
    for node, children in successors.items():
        graph.add_edges_from((node, child) for child in children if child in successors)
    return [nodes for nodes in nx.strongly_connected_components(graph) if len(nodes) > 1]
