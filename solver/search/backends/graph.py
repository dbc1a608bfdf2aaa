"""The kernel's proof graph, which proves wins and draws. There is none in Python."""

import time
from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import takewhile
from typing import NamedTuple

from solver.proof.certificate import Node
from solver.proof.packed import PackedNodes, kept
from solver.rules import Colour, Move, Position
from solver.rules.goals import Goal, Question
from solver.rules.material import ORDER, Material
from solver.rules.pieces import LETTERS
from solver.rules.rule_sets import Rules
from solver.search import _kernel
from solver.search.backends.native import NativeBackend
from solver.search.backends.networks import load_network
from solver.search.backends.packing import iccs_of_word, move_of_word, points_for_kernel
from solver.search.backends.probing import attached_tables
from solver.search.meter import Meter

_TABLE_NODE, _WON_IN_A_BITBASE, _WON_UNDER_CHINESE_RULES = 1, 0xFFFFFFFF, 0xFFFFFFFE
_WORDS_OF_A_TABLE_NODE = 5
#: No move has so large a word.
_FIRST_TABLE_NUMBER = 1 << 14


class Detail(IntEnum):
    """How much of a proof is left to the tables."""

    #: Even the replies to a move into a table. This form is for our own checker alone.
    SHORTEST = 0
    TABLE_NODES = 1
    #: Nothing.
    WHOLE = 2


class Strategy(NamedTuple):
    """The parts of a certificate, not yet checked."""

    nodes: Sequence[Node]
    first: dict[str, int] | None
    #: The materials of the table nodes.
    materials: frozenset[str]
    #: The table nodes that are mates, each with its length.
    table_mates: dict[int, int]
    #: Whether any table node is a win in a bitbase, and whether one needs the Chinese rules.
    uses_bitbase: bool
    needs_chinese_rules: bool
    #: The tables that there were when it was written.
    tables: "_kernel.Tables | None"


class TableCandidate(NamedTuple):
    """An endgame table that is not built."""

    #: What the search has spent most on in it. The claim is Red's.
    question: Question
    #: The work that it would have saved.
    nodes: int


class BrokenProofError(Exception):
    """A proof rests on a table that has gone, or on merged nodes that were false."""


class ProofGraph:
    """Both sides' claims in any positions. Its df-pn and its threads are those of `mates`.

    Every question to one graph must be under the same rules. `cache_mb` is for the blocks of the
    tables, and with 0 it reads none.
    """

    def __init__(self, mates: NativeBackend, threads: int, memory_mb: float, cache_mb: int) -> None:
        load_network(for_graph=False)
        load_network(for_graph=True)
        self._mates, self._cache_mb = mates, cache_mb
        self._graph = _kernel.graph_searcher(mates.searcher, threads, int(memory_mb * (1 << 20)))
        self._nodes: Counter[Goal] = Counter()
        #: Its proofs may rest on any table that was read since this `time.monotonic()`.
        self.made_at = time.monotonic()
        self.has_merged = False
        #: What was merged has turned out false, and is forgotten.
        self.was_false = False

    def prove(self, question: Question, meter: Meter) -> int | None:
        """The proof number: 0 once it is proved. None disproves nothing, but more is no use."""
        before = _kernel.nodes(self._mates.searcher)
        cost = _kernel.graph_prove(
            self._graph, *_for_kernel(question), self._tables(), *meter.limits()
        )
        nodes = _kernel.nodes(self._mates.searcher) - before
        self._nodes[question.goal] += nodes
        meter.charge(nodes)
        return cost

    def share_of(self, goal: Goal) -> float:
        """Of all the nodes that were searched."""
        return self._nodes[goal] / max(1, self._nodes.total())

    def strategy(
        self,
        question: Question,
        meter: Meter,
        detail: Detail,
        most_nodes: int,
        like: Strategy | None = None,
    ) -> Strategy | None:
        """Write out what is proved, or in a table. None if that passes one of the limits.

        `like` is the same proof in another detail. It is then written with the tables of that
        time, since a newer one could lead it another way, to a longer mate.
        """
        tables = like.tables if like else self._tables()
        before = _kernel.nodes(self._mates.searcher)
        is_broken, data = _kernel.graph_certificate(
            self._graph, *_for_kernel(question), tables, *meter.limits(), detail, most_nodes
        )
        meter.charge(_kernel.nodes(self._mates.searcher) - before)
        if is_broken:
            raise BrokenProofError
        if data is None:
            return None
        return _strategy(question.side, question.position.side, data, tables)

    def table_candidates(
        self, rules: Rules, most: int, largest: float, per_node: float
    ) -> Iterator[TableCandidate]:
        """The tables with the most work in them, of those that may be small enough.

        `largest` limits their positions, and `per_node` their positions for each node of that work.
        """
        number, tables = Goal.of(rules, to_win=False).number, self._tables()
        found = _kernel.graph_table_candidates(self._graph, tables, number, most, largest, per_node)
        for line in found.splitlines():
            points, side, claim, nodes = line.split()
            position = Position(points, Colour.RED if side == "w" else Colour.BLACK)
            goal = Goal.of(rules, to_win=claim == "win")
            yield TableCandidate(Question(position, Colour.RED, goal), int(nodes))

    def open_lines(self, question: Question, most: int) -> list[tuple[Move, ...]]:
        """Lines to the open positions on which the question now hangs, the busiest first."""
        data = _kernel.graph_open_lines(self._graph, *_for_kernel(question), most)
        words = memoryview(data).cast("H").tolist()
        rest = iter(words)
        return [
            tuple(move_of_word(question.side, word) for word in takewhile(bool, rest))
            for _ in range(words.count(0))
        ]

    def snapshot(self) -> bytes:
        """The nodes that are worth keeping."""
        return _kernel.graph_snapshot(self._graph)

    def changes(self) -> bytes:
        """Those of them that have changed since they were last given or merged.

        Merge the pieces in their order.
        """
        return _kernel.graph_changes(self._graph)

    def merge(self, data: bytes) -> None:
        """Add what any graph has given. If there is no room for it, all is forgotten."""
        self.has_merged = True
        if not _kernel.graph_merge(self._graph, data):
            self.clear()

    def clear(self) -> None:
        """Df-pn forgets too, since it has taken over the graph's wins."""
        _kernel.graph_clear(self._graph)
        self._mates.state.clear()
        self.has_merged = False

    def _tables(self) -> "_kernel.Tables | None":
        return attached_tables(cache_mb=self._cache_mb) if self._cache_mb else None


def named_moves(position: Position, rules: Rules) -> dict[Move, tuple[bool, int]]:
    """Whether each move is surely idle; for Black's, also against how many pieces it offends."""
    goal = Goal.of(rules, to_win=False)
    data = _kernel.name_moves(position.points, position.side is Colour.RED, goal.number)
    words = memoryview(data).cast("H")
    return {
        move_of_word(Colour.RED, move): (bool(is_idle), victims)
        for move, is_idle, victims in zip(words[::3], words[1::3], words[2::3], strict=True)
    }


def as_candidate(question: Question) -> Question:
    """The same question, with Red as the claimant, as a `TableCandidate` has it."""
    points, is_to_move, _ = _for_kernel(question)
    position = Position(points, Colour.RED if is_to_move else Colour.BLACK)
    return Question(position, Colour.RED, question.goal)


def _for_kernel(question: Question) -> tuple[str, bool, int]:
    position, side, goal = question
    return points_for_kernel(position, side), position.side is side, goal.number


def _strategy(
    side: Colour, to_move: Colour, data: bytes, tables: "_kernel.Tables | None"
) -> Strategy:
    """Read the words that `graph/certificate.h` describes."""
    words, names = memoryview(data).cast("I"), _Names(side)
    at, first = 0, None
    if to_move is not side:
        at = 3 + 2 * words[2]
        first = dict(zip(map(names.__getitem__, words[3:at:2]), words[4:at:2], strict=True))
    nodes, table_mates, codes = PackedNodes(names), {}, set()
    materials: dict[tuple[int, int], int] = {}
    while at < len(words):
        if words[at] != _TABLE_NODE:
            start, end = at + 3, at + 3 + 2 * words[at + 2]
            nodes.add_node(words[at + 1], words[start:end:2], words[start + 1 : end : 2])
        else:
            end = at + _WORDS_OF_A_TABLE_NODE
            _, move, own, enemy, mate = words[at:end]
            codes.add(mate)
            if 0 < mate < _WON_UNDER_CHINESE_RULES:
                table_mates[len(nodes)] = mate
            number = materials.setdefault((own, enemy), _FIRST_TABLE_NUMBER + len(materials))
            nodes.add_table_node(move, number)
        at = end
    table_names = {number: _material(side, *both) for both, number in materials.items()}
    names.update(table_names)
    in_bitbases = _WON_IN_A_BITBASE in codes, _WON_UNDER_CHINESE_RULES in codes
    return Strategy(
        kept(nodes), first, frozenset(table_names.values()), table_mates, *in_bitbases, tables
    )


class _Names(dict[int, str]):
    """For `PackedNodes`. It names a move's word when that is first asked for."""

    def __init__(self, side: Colour) -> None:
        super().__init__({0: ""})
        self._side = side

    def __missing__(self, word: int) -> str:
        return self.setdefault(word, iccs_of_word(self._side, word))


def _material(side: Colour, own: int, enemy: int) -> str:
    def letters(word: int) -> str:
        shifts = {letter: 4 * kind for kind, letter in enumerate(LETTERS[Colour.RED], 1)}
        return "".join(letter * (word >> shifts[letter] & 15) for letter in ORDER)

    material = Material(letters(own), letters(enemy))
    return material.name if side is Colour.RED else material.swapped().name
