"""Which nodes of a certificate lie on a cycle."""

from collections.abc import Collection, Mapping


def components(successors: Mapping[int, Collection[int]]) -> list[set[int]]:
    """The sets of nodes that can all reach each other. Only the keys of `successors` count.

    Every cycle lies inside one set, and every edge inside a set lies on a cycle. Sets of one node
    are left out: a move and a reply always change the board, so no node leads to itself.
    """
    # A node whose successors are all on no cycle is on none. A walk lists most nodes after their
    # successors, so this one pass leaves few.
    left = dict(successors)
    for node, children in successors.items():
        if left.keys().isdisjoint(children):
            del left[node]
    if not left:
        return []
    import networkx as nx

    graph: nx.DiGraph[int] = nx.DiGraph()
    for node, children in left.items():
        graph.add_edges_from((node, child) for child in children if child in left)
    return [nodes for nodes in nx.strongly_connected_components(graph) if len(nodes) > 1]
