"""Keeping the nodes of a large proof in a few bytes each."""

from array import array
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, islice, pairwise, starmap
from typing import TypeVar, cast, overload

from solver.proof.certificate import Node, ProofNode, TableNode

_Node = TypeVar("_Node", bound=Node)

#: Up to so many nodes stay Python objects, which take fifty times the room and are quicker to read.
MOST_UNPACKED = 20_000


def kept(nodes: Iterable[_Node]) -> Sequence[_Node]:
    """The nodes, as a `Proof` holds them."""
    if isinstance(nodes, PackedNodes) and len(nodes) > MOST_UNPACKED:
        return cast(Sequence[_Node], nodes)
    rest = iter(nodes)
    few = tuple(islice(rest, MOST_UNPACKED + 1))
    if len(few) <= MOST_UNPACKED:
        return few
    return cast(Sequence[_Node], PackedNodes.of(chain(few, rest)))


class PackedNodes(Sequence[Node]):
    """Each node has an entry for itself, and then one for each reply.

    `names` has the text of each number that stands for a move or a table. 0 is no move.
    """

    def __init__(self, names: Mapping[int, str]) -> None:
        self._names = names
        #: By entry: its move. Then, for a reply, its node; and for a node, 0 or else one more than
        #: the number of its table.
        self._moves, self._numbers = array("I"), array("I")
        self._starts = array("I", [0])

    @staticmethod
    def of(nodes: Iterable[Node]) -> "PackedNodes":
        names: dict[int, str] = {}
        packed, numbers = PackedNodes(names), {"": 0}
        for node in nodes:
            move = numbers.setdefault(node.move or "", len(numbers))
            if isinstance(node, TableNode):
                packed.add_table_node(move, numbers.setdefault(node.table, len(numbers)))
            else:
                replies = [numbers.setdefault(reply, len(numbers)) for reply in node.replies]
                packed.add_node(move, replies, node.replies.values())
        names.update(enumerate(numbers))
        return packed

    def add_node(self, move: int, replies: Iterable[int], children: Iterable[int]) -> None:
        self._moves.append(move)
        self._moves.extend(replies)
        self._numbers.append(0)
        self._numbers.extend(children)
        self._starts.append(len(self._moves))

    def add_table_node(self, move: int, table: int) -> None:
        self._moves.append(move)
        self._numbers.append(1 + table)
        self._starts.append(len(self._moves))

    def __len__(self) -> int:
        return len(self._starts) - 1

    def __iter__(self) -> Iterator[Node]:
        return starmap(self._node, pairwise(self._starts))

    @overload
    def __getitem__(self, index: int) -> Node: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[Node]: ...
    def __getitem__(self, index: int | slice) -> Node | Sequence[Node]:
        chosen = range(len(self))[index]
        if isinstance(chosen, range):
            return kept(map(self.__getitem__, chosen))
        return self._node(self._starts[chosen], self._starts[chosen + 1])

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Sequence):
            return NotImplemented
        return len(self) == len(other) and all(a == b for a, b in zip(self, other, strict=True))

    def _node(self, start: int, end: int) -> Node:
        names, moves, numbers = self._names, self._moves, self._numbers
        if table := numbers[start]:
            return TableNode(names[table - 1], names[moves[start]] or None)
        replies = {names[moves[at]]: numbers[at] for at in range(start + 1, end)}
        return ProofNode(names[moves[start]], replies)
