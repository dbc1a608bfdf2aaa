"""The back end in pure Python: bounded search with a table."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress

from solver.proof import Mode
from solver.rules import Colour, Move, Position, movegen
from solver.rules.movegen import Step
from solver.search.backends.interface import MAX_MATE, NEVER, MateBounds, WrittenMate
from solver.search.backends.python_proof import Entry, move_of, write_proof
from solver.search.backends.python_tables import exact_entry, table_proof
from solver.search.budget import OutOfBudgetError
from solver.search.meter import Meter

_UNKNOWN: Entry = (0, NEVER, None)
_BYTES_PER_ENTRY = 450
_MIN_ENTRIES = 64
_POLL_NODES = 64
_FRAMES_PER_MOVE = 3


def _bounds(entry: Entry) -> MateBounds:
    return MateBounds(entry[0], entry[1], entry[2] and move_of(entry[2]))


class PythonBackend:
    """See `Backend`. Lengths fall with every move and repetitions are never cut, so every stored
    bound is a fact about its position alone."""

    name = "python"

    def __init__(self, mode: Mode, memory_mb: int) -> None:
        self._mode = mode
        self._uses_tables = False
        self._barred = ""
        self._nodes = 0
        self._capacity = max(_MIN_ENTRIES, (memory_mb << 20) // _BYTES_PER_ENTRY)
        self._tables: dict[Mode, dict[str, Entry]] = {mode: {} for mode in Mode}
        self._killers: dict[int, Step] = {}
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 1000 + _FRAMES_PER_MOVE * MAX_MATE))

    def use_tables(self) -> None:
        self._uses_tables = self._mode is Mode.ANY and not self._barred

    def bar(self, position: Position) -> None:
        self._barred, self._uses_tables = position.points, False

    def attack(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> MateBounds:
        self._begin(position.side, moves, meter)
        with suppress(OutOfBudgetError):
            if among:
                return _bounds(self._try_attacks(position.points, left, among))
            return _bounds(self._attack(position.points, left))
        return _bounds(_UNKNOWN if among else self._table.get(position.points, _UNKNOWN))

    def defend(self, position: Position, left: int, moves: Mode, meter: Meter) -> MateBounds:
        self._begin(position.side.opponent, moves, meter)
        try:
            return _bounds(self._defend(position.points, left))
        except OutOfBudgetError:
            return MateBounds(-1, NEVER, None)

    def dfpn(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> MateBounds:
        """This back end seeks no mates this way, only a proof that the defender holds for ever.

        That is a set of positions in which every attacking move has a reply that leads back into
        the set, or to a position already known to hold for ever. The table suggests the replies.
        """
        self._begin(position.side, moves, meter)
        # With its first moves limited, the start is not a position that a line may return to.
        held = set() if among else {position.points}
        pending = [position.points]
        with suppress(OutOfBudgetError):
            while pending and len(held) <= self._capacity // 4:
                attacks, among = self._attacks(pending.pop(), among), ()
                for _, board in attacks:
                    self._count()
                    replies = movegen.legal_steps(board, not self._red)
                    children = [movegen.after(board, *reply) for reply in replies]
                    if not held.isdisjoint(children):
                        continue
                    best = max(children, key=self._lo, default="")
                    if not self._lo(best):
                        return _bounds(_UNKNOWN)
                    if self._lo(best) < NEVER:
                        held.add(best)
                        pending.append(best)
            if not pending:
                return MateBounds(NEVER, NEVER, None)
        return _bounds(_UNKNOWN)

    def best_line(
        self, position: Position, length: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> tuple[Move, ...]:
        """Any move that mates in time is best. A defence is best if it holds for one move less."""
        self._begin(position.side, moves, meter)
        line = []
        with suppress(OutOfBudgetError):
            for left in range(length, 0, -1):
                if among and left == length:
                    attack = self._try_attacks(position.points, left, among)
                else:
                    attack = self._attack(position.points, left)
                line.append(_bounds(attack).mating_move(left))
                if left == 1:
                    return tuple(line)
                position = position.play_unchecked(line[-1])
                defence = self._defend(position.points, left - 2)
                line.append(_bounds(defence).refuting_move(left - 2))
                position = position.play_unchecked(line[-1])
        return ()

    def keys(
        self, position: Position, left: int, moves: Mode, meter: Meter, among: Sequence[Move] = ()
    ) -> tuple[list[Move], bool]:
        self._begin(position.side, moves, meter)
        found = []
        with suppress(OutOfBudgetError):
            for step, board in self._attacks(position.points, among):
                if self._defend(board, left - 1)[1] < left:
                    found.append(move_of(step))
            return found, True
        return found, False

    def refutation(
        self, position: Position, left: int | None, meter: Meter, keys: Sequence[Move] = ()
    ) -> None:
        return None

    def proof(
        self, position: Position, left: int, meter: Meter, among: Sequence[Move] = ()
    ) -> WrittenMate | None:
        self._begin(position.side, self._mode, meter)
        try:
            if among:
                first = self._try_attacks(position.points, left, among)
            else:
                first = self._attack(position.points, left)
            return write_proof(position, self._mode, left, first, self._attack)
        except OutOfBudgetError:
            return table_proof(position, left) if self._uses_tables and not among else None

    def _begin(self, attacker: Colour, moves: Mode, meter: Meter) -> None:
        if moves is Mode.ANY and self._mode is Mode.CHECKS:
            raise ValueError("a search by checks may not try quiet moves")
        self._red = attacker is Colour.RED
        self._checks_only = moves is Mode.CHECKS
        self._table = self._tables[moves]
        self._meter = meter

    def _lo(self, points: str) -> int:
        return NEVER if points == self._barred else self._table.get(points, _UNKNOWN)[0]

    def _count(self) -> None:
        meter = self._meter
        if meter.nodes >= meter.most_nodes:
            raise OutOfBudgetError
        meter.charge(1)
        self._nodes += 1
        if self._nodes % _POLL_NODES == 0 and meter.is_late():
            raise OutOfBudgetError

    def _attacks(self, points: str, among: Sequence[Move] = ()) -> Iterator[tuple[Step, str]]:
        """The attacker's moves with the boards they lead to, checks first."""
        quiet = []
        for step in movegen.legal_steps(points, self._red):
            if among and move_of(step) not in among:
                continue
            board = movegen.after(points, *step)
            if movegen.in_check(board, not self._red):
                yield step, board
            elif not self._checks_only:
                quiet.append((step, board))
        yield from quiet

    def _attack(self, points: str, left: int) -> Entry:
        if points == self._barred:
            return NEVER, NEVER, None
        lo, hi, best = self._table.get(points, _UNKNOWN)
        if not self._checks_only:
            # A mate by checks is a mate. The converse, and so a disproof, does not carry over.
            _, by_checks, key = self._tables[Mode.CHECKS].get(points, _UNKNOWN)
            if by_checks < hi:
                hi, best = by_checks, key
        if lo >= left or hi <= left:
            return lo, hi, best
        self._count()
        side = Colour.RED if self._red else Colour.BLACK
        if self._uses_tables and (exact := exact_entry(Position(points, side))):
            self._store(points, exact)
            return exact
        floor, mate, step = self._try_attacks(points, left)
        if step:
            hi, best = mate, step
        else:
            lo = floor
        self._store(points, (lo, hi, best))
        return lo, hi, best

    def _try_attacks(self, points: str, left: int, among: Sequence[Move] = ()) -> Entry:
        floor = NEVER
        for step, board in self._attacks(points, among):
            holds, falls, _ = self._defend(board, left - 1)
            if falls < left:
                return 0, falls + 1, step
            if holds < NEVER:
                floor = min(floor, holds + 1, MAX_MATE)
        return floor, NEVER, None

    def _defend(self, points: str, left: int) -> Entry:
        self._count()
        replies = movegen.legal_steps(points, not self._red)
        if left == 0:
            reply = next(replies, None)
            return (-1, 0, None) if reply is None else (0, NEVER, reply)
        killer = self._killers.get(left)
        children = [(reply, movegen.after(points, *reply)) for reply in replies]
        children.sort(key=lambda c: (-self._lo(c[1]), c[0] != killer, points[c[0][1]] == "."))
        longest: Entry = (-1, 0, None)
        for reply, board in children:
            lo, hi, _ = self._attack(board, left)
            if lo >= left:
                self._killers[left] = reply
                return lo, NEVER, reply
            if hi > longest[1]:
                longest = (-1, hi, reply)
        return longest

    def _store(self, points: str, entry: Entry) -> None:
        if sum(map(len, self._tables.values())) >= self._capacity:
            for table in self._tables.values():
                # Keep the half that was dearest to find: proofs, then the deepest disproofs.
                ranked = sorted(table.items(), key=lambda e: (e[1][1] < NEVER, e[1][0] % NEVER))
                for board, _ in ranked[: (len(ranked) + 1) // 2]:
                    del table[board]
        self._table[points] = entry
