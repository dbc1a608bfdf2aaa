"""Which nodes of a certificate lie on a cycle."""

from collections.abc import Collection, Mapping


def components(successors: Mapping[int, Collection[int]]) -> list[set[int]]:
    """The sets of nodes that can all reach each other. Only the keys of `successors` count.

    Every cycle lies inside one set, and every edge inside a set lies on a cycle. Sets of one node
    are left out: a move and a reply always change the board, so no node leads to itself.

    This is Gabow's path-based search. A networkx graph of a large certificate would take more
    memory than the certificate and the rest of its check together.
    """
    found: list[set[int]] = []
    # The nodes that are seen but in no set yet, the place of each among them, and the places at
    # which a set may begin. A node that has its set has the place -1.
    stack: list[int] = []
    places: dict[int, int] = {}
    starts: list[int] = []
    path = [(-1, iter(successors))]
    while path:
        node, children = path[-1]
        child = next(children, None)
        if child is None:
            path.pop()
            if path and starts[-1] == places[node]:
                members = stack[starts.pop() :]
                del stack[-len(members) :]
                places.update(dict.fromkeys(members, -1))
                if len(members) > 1:
                    found.append(set(members))
        elif child in places:
            while places[child] >= 0 and starts[-1] > places[child]:
                starts.pop()
        elif child in successors:
            places[child] = len(stack)
            starts.append(len(stack))
            stack.append(child)
            path.append((child, iter(successors[child])))
    return sorted(found, key=min)
