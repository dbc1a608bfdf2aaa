"""The back end in pure Python: bounded search with a table."""

import sys
import time
from collections.abc import Iterator
from contextlib import suppress

from solver.proof import Certificate, Mode
from solver.proof.certificate import ProofNode
from solver.rules import Colour, Move, Position, movegen
from solver.rules.movegen import Step
from solver.rules.squares import SQUARES
from solver.search.backends.interface import MAX_MATE, NEVER, Answer, Limit, Proof
from solver.search.budget import OutOfBudgetError

_Bounds = tuple[int, int, Step | None]
_UNKNOWN: _Bounds = (0, NEVER, None)
_BYTES_PER_ENTRY = 450
_MIN_ENTRIES = 64
_POLL_NODES = 64
_FRAMES_PER_MOVE = 3


def _move(step: Step) -> Move:
    return Move(SQUARES[step[0]], SQUARES[step[1]])


def _answer(bounds: _Bounds) -> Answer:
    return Answer(bounds[0], bounds[1], bounds[2] and _move(bounds[2]))


class PythonEngine:
    """See `Engine`. Lengths fall with every move and repetitions are never cut, so every stored
    bound is a fact about its position alone."""

    name = "python"

    def __init__(self, memory_mb: int) -> None:
        self.nodes = 0
        self._capacity = max(_MIN_ENTRIES, (memory_mb << 20) // _BYTES_PER_ENTRY)
        self._tables: dict[Mode, dict[str, _Bounds]] = {mode: {} for mode in Mode}
        self._killers: dict[int, Step] = {}
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + _FRAMES_PER_MOVE * MAX_MATE))

    def attack(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        self._begin(position.side, mode, limit)
        try:
            return _answer(self._attack(position.points, moves_left))
        except OutOfBudgetError:
            return _answer(self._table.get(position.points, _UNKNOWN))

    def defend(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        self._begin(position.side.opponent, mode, limit)
        try:
            return _answer(self._defend(position.points, moves_left))
        except OutOfBudgetError:
            return Answer(-1, NEVER, None)

    def hunt(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Answer:
        """This back end seeks no mates this way, only a proof that the defender holds for ever.

        That is a set of positions in which every attacking move has a reply that leads back into
        the set, or to a position already known to hold for ever. The table suggests the replies.
        """
        self._begin(position.side, mode, limit)
        held, pending = {position.points}, [position.points]
        with suppress(OutOfBudgetError):
            while pending and len(held) <= self._capacity // 4:
                for _, board in self._attacks(pending.pop()):
                    self._count()
                    replies = movegen.legal_steps(board, not self._red)
                    children = [movegen.after(board, *reply) for reply in replies]
                    if not held.isdisjoint(children):
                        continue
                    best = max(children, key=self._lo, default="")
                    if not self._lo(best):
                        return _answer(_UNKNOWN)
                    if self._lo(best) < NEVER:
                        held.add(best)
                        pending.append(best)
            if not pending:
                return Answer(NEVER, NEVER, None)
        return _answer(_UNKNOWN)

    def keys(
        self, position: Position, moves_left: int, mode: Mode, limit: Limit
    ) -> tuple[list[Move], bool]:
        self._begin(position.side, mode, limit)
        found = []
        with suppress(OutOfBudgetError):
            for step, board in self._attacks(position.points):
                if self._defend(board, moves_left - 1)[1] < moves_left:
                    found.append(_move(step))
            return found, True
        return found, False

    def proof(self, position: Position, moves_left: int, mode: Mode, limit: Limit) -> Proof | None:
        self._begin(position.side, mode, limit)
        # A position is proved again when its height does not fit the moves left. Heights only
        # fall, so a parent stays higher than its children and no cycle can form.
        proofs: dict[str, tuple[int, str, dict[str, str]]] = {}

        quiet = set()

        def prove(points: str, left: int) -> int:
            if points not in proofs or proofs[points][0] > left:
                _, hi, step = self._attack(points, left)
                if hi > left or step is None:
                    raise RuntimeError("internal error: a proved mate could not be found again")
                board = movegen.after(points, *step)
                if not movegen.in_check(board, not self._red):
                    quiet.add(points)
                replies = {
                    _move(reply).iccs: movegen.after(board, *reply)
                    for reply in movegen.legal_steps(board, not self._red)
                }
                height = 1 + max([prove(child, hi - 1) for child in replies.values()], default=0)
                # A line may have come back to this position, and proved it in fewer moves.
                if points not in proofs or height < proofs[points][0]:
                    proofs[points] = height, _move(step).iccs, replies
            return proofs[points][0]

        try:
            prove(position.points, moves_left)
        except OutOfBudgetError:
            return None
        order, index, nodes = [position.points], {position.points: 0}, []
        for points in order:
            _, move, replies = proofs[points]
            for child in replies.values():
                if index.setdefault(child, len(order)) == len(order):
                    order.append(child)
            nodes.append(ProofNode(move, {name: index[child] for name, child in replies.items()}))
        line = Certificate(position.fen(), mode, moves_left, tuple(nodes)).longest_line()
        return Proof((len(line) + 1) // 2, tuple(map(Move.of, line)), not quiet, nodes.copy)

    def _begin(self, attacker: Colour, mode: Mode, limit: Limit) -> None:
        self._red = attacker is Colour.RED
        self._checks_only = mode is Mode.CHECKS
        self._table = self._tables[mode]
        self._last_node = self.nodes + limit.nodes
        self._deadline = time.monotonic() + limit.seconds
        self._stop = limit.stop

    def _lo(self, points: str) -> int:
        return self._table.get(points, _UNKNOWN)[0]

    def _count(self) -> None:
        if self.nodes >= self._last_node:
            raise OutOfBudgetError
        self.nodes += 1
        if self.nodes % _POLL_NODES == 0 and (
            time.monotonic() >= self._deadline or (self._stop and self._stop())
        ):
            raise OutOfBudgetError

    def _attacks(self, points: str) -> Iterator[tuple[Step, str]]:
        """The attacker's moves with the boards they lead to, checks first."""
        quiet = []
        for step in movegen.legal_steps(points, self._red):
            board = movegen.after(points, *step)
            if movegen.in_check(board, not self._red):
                yield step, board
            elif not self._checks_only:
                quiet.append((step, board))
        yield from quiet

    def _attack(self, points: str, left: int) -> _Bounds:
        lo, hi, best = self._table.get(points, _UNKNOWN)
        if not self._checks_only:
            # A mate by checks is a mate. The converse, and so a disproof, does not carry over.
            _, by_checks, key = self._tables[Mode.CHECKS].get(points, _UNKNOWN)
            if by_checks < hi:
                hi, best = by_checks, key
        if lo >= left or hi <= left:
            return lo, hi, best
        self._count()
        floor = NEVER
        for step, board in self._attacks(points):
            holds, falls, _ = self._defend(board, left - 1)
            if falls < left:
                hi, best = falls + 1, step
                break
            if holds < NEVER:
                floor = min(floor, holds + 1, MAX_MATE)
        else:
            lo = floor
        self._store(points, (lo, hi, best))
        return lo, hi, best

    def _defend(self, points: str, left: int) -> _Bounds:
        self._count()
        replies = movegen.legal_steps(points, not self._red)
        if left == 0:
            reply = next(replies, None)
            return (-1, 0, None) if reply is None else (0, NEVER, reply)
        killer = self._killers.get(left)
        children = [(reply, movegen.after(points, *reply)) for reply in replies]
        children.sort(key=lambda c: (-self._lo(c[1]), c[0] != killer, points[c[0][1]] == "."))
        longest: _Bounds = (-1, 0, None)
        for reply, board in children:
            lo, hi, _ = self._attack(board, left)
            if lo >= left:
                self._killers[left] = reply
                return lo, NEVER, reply
            if hi > longest[1]:
                longest = (-1, hi, reply)
        return longest

    def _store(self, points: str, bounds: _Bounds) -> None:
        if sum(map(len, self._tables.values())) >= self._capacity:
            for table in self._tables.values():
                # Keep the half that was dearest to find: proofs, then the deepest disproofs.
                ranked = sorted(table.items(), key=lambda e: (e[1][1] < NEVER, e[1][0] % NEVER))
                for board, _ in ranked[: (len(ranked) + 1) // 2]:
                    del table[board]
        self._table[points] = bounds
