"""Keeping the nodes of a large proof in a few bytes each."""

from array import array
from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import TypeVar, cast, overload

from solver.proof.certificate import Node, ProofNode, TableNode

_Node = TypeVar("_Node", bound=Node)

#: Up to so many nodes stay Python objects, which take fifty times the room and are quicker to read.
MOST_UNPACKED = 20_000


def kept(nodes: Iterable[_Node]) -> Sequence[_Node]:
    """The nodes, as a `Proof` holds them."""
    rest = iter(nodes)
    few = tuple(islice(rest, MOST_UNPACKED + 1))
    if len(few) <= MOST_UNPACKED:
        return few
    return cast(Sequence[_Node], _PackedNodes(chain(few, rest)))


class _PackedNodes(Sequence[Node]):
    """Each node has an entry for itself, and then one for each reply."""

    def __init__(self, nodes: Iterable[Node]) -> None:
        places: dict[str, int] = {"": 0}
        #: By entry: the place of its move in `_names`. Then, for a reply, its node; and for a node,
        #: the place of its table's name, if it has one.
        self._moves, self._numbers = array("I"), array("I")
        self._starts = array("I", [0])
        for node in nodes:
            self._moves.append(places.setdefault(node.move or "", len(places)))
            if isinstance(node, TableNode):
                self._numbers.append(1 + places.setdefault(node.table, len(places)))
            else:
                self._moves.extend([places.setdefault(move, len(places)) for move in node.replies])
                self._numbers.extend((0, *node.replies.values()))
            self._starts.append(len(self._moves))
        self._names = list(places)

    def __len__(self) -> int:
        return len(self._starts) - 1

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Node]: ...
    def __getitem__(self, index: int | slice) -> Node | Sequence[Node]:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return kept(map(self.__getitem__, chosen))
        start, end = self._starts[chosen], self._starts[chosen + 1]
        move, *replies = map(self._names.__getitem__, self._moves[start:end])
        table, *children = self._numbers[start:end]
        if table:
            return TableNode(self._names[table - 1], move or None)
        return ProofNode(move, dict(zip(replies, children, strict=True)))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))
