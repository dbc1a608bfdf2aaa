"""Single questions about mates, on one table and one budget."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

from solver.proof import Certificate, ClaimCertificate, Mode
from solver.rules import Colour, InputError, Move, Position
from solver.search.backends.choice import open_backend
from solver.search.backends.interface import Backend, check_length
from solver.search.budget import Budget, OutOfBudgetError
from solver.search.mates.query import MateQuery
from solver.search.mates.search import MateSearch
from solver.search.meter import Meter
from solver.text import Message


class Prover:
    """Exact answers about any positions, or FENs, in which `attacker` is trying to mate.

    The questions share what they learn, and one budget whose clock starts now. When it ends they
    raise `OutOfBudgetError`. `moves_left` counts the attacker's moves still to be played. A
    question asked while another is being answered, as from a second thread, raises `RuntimeError`.
    With `tables` it reads the endgame tables.
    """

    def __init__(
        self,
        attacker: Colour,
        mode: Mode = Mode.ANY,
        budget: Budget | Meter | None = None,
        *,
        tables: bool = False,
        backend: str | Backend | None = None,
    ) -> None:
        # A `Solver` lends its meter and its back end.
        self._attacker, self._mode = Colour(attacker), Mode(mode)
        self._meter = Meter.of(budget or Budget())
        if backend is None or isinstance(backend, str):
            size = budget if isinstance(budget, Budget) else Budget()
            backend = open_backend(backend, self._mode, size.memory_mb, size.threads)
        self._backend = backend
        if tables:
            backend.use_tables()
        self._busy = threading.Lock()

    @property
    def nodes(self) -> int:
        """All the work done so far."""
        return self._meter.nodes

    def allow(self, budget: Budget) -> None:
        """Give the questions their own time and nodes, both counted from now."""
        self._meter = Meter.of(budget)

    def mating_move(self, position: Position | str, moves_left: int) -> Move | None:
        """With the attacker to move: a move that mates within `moves_left`, if there is one."""
        with self._asking(position, self._attacker, moves_left) as position:
            found = self._backend.attack(position, moves_left, self._mode, self._meter)
            return found.move if found.mates(moves_left) else None

    def shortest(self, position: Position | str, max_mate: int) -> int | None:
        """With the attacker to move: the length of the shortest mate, if within `max_mate`."""
        with self._asking(position, self._attacker, max_mate) as position:
            length = 1
            while length <= max_mate:
                found = self._backend.attack(position, length, self._mode, self._meter)
                if found.mates(length):
                    return length
                length = found.lo + 1
            return None

    def keys(self, position: Position | str, moves_left: int) -> list[Move]:
        """With the attacker to move: every move that mates within `moves_left`."""
        with self._asking(position, self._attacker, moves_left) as position:
            if moves_left == 0:
                return []
            keys, complete = self._backend.keys(position, moves_left, self._mode, self._meter)
            if not complete:
                raise OutOfBudgetError
            return sorted(keys, key=str)

    def refutation(self, position: Position | str, moves_left: int) -> Move | None:
        """With the defender to move: a defence that leaves no mate within `moves_left`, if any."""
        with self._asking(position, self._attacker.opponent, moves_left) as position:
            found = self._backend.defend(position, moves_left, self._mode, self._meter)
            return None if found.mates(moves_left) else found.move

    def never_mates(self, position: Position | str) -> bool:
        """With the attacker to move: whether it is proved that there is no mate of any length."""
        with self._asking(position, self._attacker, 0) as position:
            query = MateQuery(position, self._mode, first=True)
            search = MateSearch(query, self._backend, self._meter.part())
            for _ in search.turns():
                pass
            search.finish()
            return search.solution().no_mate_at_all

    def certificate(self, position: Position | str, moves_left: int) -> Certificate | None:
        """With the attacker to move: a proof of a mate within `moves_left`, if there is one."""
        found = self.certificate_on_tables(position, moves_left)
        if not isinstance(found, Certificate | None):
            raise OutOfBudgetError
        return found

    def certificate_on_tables(
        self, position: Position | str, moves_left: int
    ) -> Certificate | ClaimCertificate | None:
        """As `certificate`, but one that is too large to write out may rest on endgame tables."""
        with self._asking(position, self._attacker, moves_left) as position:
            found = self._backend.attack(position, moves_left, self._mode, self._meter)
            if not found.mates(moves_left):
                return None
            proof = self._backend.proof(position, moves_left, self._meter)
            if proof is None:
                raise OutOfBudgetError
            return proof.certificate(position, self._mode)

    @contextmanager
    def _asking(
        self, position: Position | str, to_move: Colour, moves_left: int
    ) -> Iterator[Position]:
        """Check a question, and keep the back end to it: two at once would share one board."""
        position = Position.of(position)
        if position.side is not to_move:
            raise InputError(_wrong_side(position))
        check_length(moves_left, 0)
        if not self._busy.acquire(blocking=False):
            raise RuntimeError("a Prover answers one question at a time: give each thread its own")
        try:
            if self._meter.is_late():
                raise OutOfBudgetError
            yield position
        finally:
            self._busy.release()


def _wrong_side(position: Position) -> Message:
    fen = position.fen()
    if position.side is Colour.BLACK:
        return Message("this question needs red to move in {fen}", code="wrong-side", fen=fen)
    return Message("this question needs black to move in {fen}", code="wrong-side", fen=fen)
