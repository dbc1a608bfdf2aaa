"""The back end in C++. This is the one module that imports the kernel."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache, partial
from itertools import islice
from typing import ClassVar

from solver.proof import Mode
from solver.proof.certificate import ProofNode
from solver.rules import Colour, InputError, Move, Position
from solver.rules.squares import SQUARES
from solver.search import _kernel
from solver.search.backends.interface import MAX_MATE, NEVER, Answer, Limit, Proof

# A quarter of the memory, and this much more, is kept for a certificate on its way to the checker.
_CERTIFICATE_EXTRA_MB = 56
_BYTES_PER_CERTIFICATE_NODE = 550


class NativeEngine:
    """See `Engine`. The kernel's attacker is always Red, so Black's puzzles are turned over."""

    name = "native"

    # The last searcher that fell idle, so that the next puzzle allocates nothing.
    _idle: ClassVar[dict[tuple[int, int], "_kernel.Searcher"]] = {}

    def __init__(self, memory_mb: int, threads: int) -> None:
        self._shape = memory_mb, threads
        self._max_proof_nodes = (
            (memory_mb // 4 + _CERTIFICATE_EXTRA_MB) << 20
        ) // _BYTES_PER_CERTIFICATE_NODE
        if (idle := self._idle.pop(self._shape, None)) is not None:
            _kernel.restart(idle)
            self._searcher = idle
            return
        self._idle.clear()
        try:
            self._searcher = _kernel.create((memory_mb << 20) // 4 * 3, threads)
        except MemoryError:
            raise InputError(f"this machine cannot provide {memory_mb} MB of memory") from None

    def __del__(self) -> None:
        with suppress(AttributeError):
            if not self._idle:
                self._idle[self._shape] = self._searcher

    @property
    def nodes(self) -> int:
        return _kernel.nodes(self._searcher)

    def attack(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        if moves_left == 0:
            return Answer(0, NEVER, None)
        return self._bounds(_kernel.attack, position, position.side, moves_left, mode, limit)

    def defend(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        # The kernel counts the attacking move just played as well.
        length = min(moves_left + 1, MAX_MATE)
        attacker = position.side.opponent
        lo, hi, move = self._bounds(_kernel.defend, position, attacker, length, mode, limit)
        return Answer(lo - (lo < NEVER), hi - (hi < NEVER), move)

    def hunt(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        return self._bounds(_kernel.hunt, position, position.side, moves_left, mode, limit)

    def keys(
        self, position: Position, moves_left: int, mode: Mode, limit: Limit
    ) -> tuple[list[Move], bool]:
        points = _points(position, position.side)
        complete, words = _kernel.keys(
            self._searcher, points, moves_left, mode is Mode.CHECKS, *limit
        )
        return [_move(position.side, word) for word in memoryview(words).cast("H")], bool(complete)

    def proof(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Proof | None:
        side = position.side
        found = _kernel.certificate(
            self._searcher,
            _points(position, side),
            moves_left,
            mode is Mode.CHECKS,
            *limit,
            self._max_proof_nodes,
        )
        if found is None:
            return None
        height, all_checks, words = found
        first_nodes = islice(_nodes(side, words), height)
        line = [Move.of(m) for node in first_nodes for m in (node.move, *islice(node.replies, 1))]
        return Proof(height, tuple(line), bool(all_checks), partial(_nodes, side, words))

    def _bounds(
        self,
        query: "_kernel._Query[tuple[int, int, int]]",
        position: Position,
        attacker: Colour,
        moves_left: int,
        mode: Mode,
        limit: Limit,
    ) -> Answer:
        points = _points(position, attacker)
        lo, hi, move = query(self._searcher, points, moves_left, mode is Mode.CHECKS, *limit)
        return Answer(lo, hi, _move(attacker, move) if move else None)


def perft(position: Position, depth: int) -> int:
    return _kernel.perft(_points(position, position.side), depth)


def _points(position: Position, attacker: Colour) -> str:
    """The board with the attacker as Red: for Black, turned half round with colours swapped."""
    return position.points if attacker is Colour.RED else position.points[::-1].swapcase()


@cache
def _move(attacker: Colour, word: int) -> Move:
    origin, target = divmod(word, 128)
    if attacker is Colour.RED:
        return Move(SQUARES[origin], SQUARES[target])
    return Move(SQUARES[-1 - origin], SQUARES[-1 - target])


@cache
def _name(attacker: Colour, word: int) -> str:
    return _move(attacker, word).iccs


def _nodes(attacker: Colour, data: bytes) -> Iterator[ProofNode]:
    words = iter(memoryview(data).cast("I"))
    for move in words:
        replies = {_name(attacker, next(words)): next(words) for _ in range(next(words))}
        yield ProofNode(_name(attacker, move), replies)
