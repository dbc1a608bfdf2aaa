"""The back end in C++."""

from array import array
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from typing import TypeVar

from solver.proof import Mode
from solver.proof.certificate import Node, ProofNode, TableNode
from solver.proof.packed import kept
from solver.rules import Colour, Move, Position
from solver.search import _kernel
from solver.search.backends import searchers
from solver.search.backends.interface import MAX_MATE, NEVER, MateBounds, WrittenMate
from solver.search.backends.mate_state import MateState
from solver.search.backends.networks import load_network
from solver.search.backends.packing import (
    iccs_of_word,
    move_of_word,
    points_for_kernel,
    word_of_move,
)
from solver.search.meter import Meter

_T = TypeVar("_T")


class NativeBackend:
    """See `Backend`. The kernel's attacker is always Red, so Black's puzzles are turned over."""

    name = "native"

    def __init__(self, mode: Mode, memory_mb: int, threads: int) -> None:
        self._mode = mode
        self._uses_tables = False
        self._tables: object = None
        self._borrowed = searchers.borrow(memory_mb, threads)
        self.searcher = self._borrowed.handle
        self.state = MateState(self._borrowed, mode)
        self.state.clear()

    def __del__(self) -> None:
        # It may never have had one, and as the interpreter ends the modules may be gone.
        with suppress(AttributeError, TypeError):
            searchers.give_back(self._borrowed)

    def use_tables(self) -> None:
        self._uses_tables = self._mode is Mode.ANY

    def bar(self, position: Position) -> None:
        self.state.barred = points_for_kernel(position, position.side)
        self.state.clear()

    def attack(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> MateBounds:
        if left == 0:
            return MateBounds(0, NEVER, None)
        side = position.side
        lo, hi, word = self._ask(_kernel.attack, position, side, left, moves, meter, among)
        return MateBounds(lo, hi, move_of_word(side, word) if word else None)

    def defend(self, position: Position, left: int, moves: Mode, meter: Meter) -> MateBounds:
        # The kernel counts the attacking move just played as well.
        length = min(left + 1, MAX_MATE)
        attacker = position.side.opponent
        lo, hi, word = self._ask(_kernel.defend, position, attacker, length, moves, meter, ())
        return MateBounds(
            _one_less(lo), _one_less(hi), move_of_word(attacker, word) if word else None
        )

    def dfpn(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> MateBounds:
        if moves is Mode.ANY:
            load_network(for_graph=False)
        side = position.side
        lo, hi, word = self._ask(_kernel.dfpn, position, side, left, moves, meter, among)
        return MateBounds(lo, hi, move_of_word(side, word) if word else None)

    def best_line(
        self, position: Position, length: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> tuple[Move, ...]:
        side = position.side
        words = self._ask(_kernel.best_line, position, side, length, moves, meter, among)
        return tuple(move_of_word(side, word) for word in memoryview(words).cast("H"))

    def keys(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> tuple[list[Move], bool]:
        side = position.side
        complete, words = self._ask(_kernel.keys, position, side, left, moves, meter, among)
        return [move_of_word(side, word) for word in memoryview(words).cast("H")], bool(complete)

    def proof(
        self, position: Position, left: int, meter: Meter, among: Sequence[Move] = ()
    ) -> WrittenMate | None:
        side = position.side
        ask = partial(
            self._ask, _kernel.certificate, position, side, left, self._mode, meter, among
        )
        if found := ask():
            height, all_checks, words = found
            line = _first_line(_nodes(side, words))
            return WrittenMate(height, line, bool(all_checks), partial(_nodes, side, words))
        if self._uses_tables and self._tables and (found := ask(table_nodes=True)):
            from solver.search.backends.table_proofs import resting_on_tables

            height, _, words = found
            nodes = kept(_nodes(side, words))
            return resting_on_tables(position, height, nodes, _first_line(nodes))
        return None

    def refutation(
        self, position: Position, left: int | None, meter: Meter, keys: Sequence[Move] = ()
    ) -> bytes | None:
        if left is None and self._mode is Mode.ANY:
            load_network(for_graph=False)
        moves_left = MAX_MATE if left is None else max(1, left)
        return self._ask(
            _kernel.refutation, position, position.side, moves_left, self._mode, meter, keys
        )

    def _ask(
        self,
        query: "_kernel._Query[_T]",
        position: Position,
        attacker: Colour,
        left: int,
        moves: Mode,
        meter: Meter,
        among: Sequence[Move],
        *,
        table_nodes: bool = False,
    ) -> _T:
        if self._uses_tables:
            from solver.search.backends.probing import attached_tables

            self._tables = attached_tables() or self._tables
        points = points_for_kernel(position, attacker)
        words = (
            array("H", [word_of_move(attacker, move) for move in among]).tobytes() if among else b""
        )
        checks_only = moves is Mode.CHECKS
        tables = self._tables if self._uses_tables else None
        before = _kernel.nodes(self.searcher)
        answer = query(
            self.searcher, points, left, checks_only, words, tables, table_nodes, *meter.limits()
        )
        meter.charge(_kernel.nodes(self.searcher) - before)
        return answer


def perft(position: Position, depth: int) -> int:
    return _kernel.perft(points_for_kernel(position, position.side), depth)


def _one_less(bound: int) -> int:
    return NEVER if bound == NEVER else bound - 1


def _nodes(attacker: Colour, data: bytes) -> Iterator[Node]:
    """Read the words that `mate/certificate.h` describes. Table nodes get their names later."""
    words = iter(memoryview(data).cast("I"))
    for move in words:
        replies = {iccs_of_word(attacker, next(words)): next(words) for _ in range(next(words))}
        yield ProofNode(iccs_of_word(attacker, move), replies) if move else TableNode("")


def _first_line(nodes: Iterable[Node]) -> tuple[Move, ...]:
    """The kernel writes a longest line first."""
    line = []
    for node in nodes:
        if isinstance(node, TableNode):
            break
        line += [node.move, *islice(node.replies, 1)]
        if not node.replies:
            break
    return tuple(map(Move.of, line))
