"""Single questions about mates, on one table and one budget."""

import math
import time

from solver.proof import Certificate, Mode
from solver.rules import Colour, InputError, Move, Position
from solver.search.backends import open_engine
from solver.search.budget import Budget, OutOfBudgetError
from solver.search.engine import MAX_MATE, Answer, Limit

_MANY_NODES = 1 << 62


class Prover:
    """Exact answers about any positions in which `attacker` is trying to mate.

    The questions share what they learn, and one budget whose clock starts now. When it ends they
    raise `OutOfBudgetError`. `moves_left` counts the attacker's moves still to be played.
    """

    def __init__(
        self,
        attacker: Colour,
        mode: Mode = Mode.ANY,
        budget: Budget | None = None,
        *,
        backend: str | None = None,
    ) -> None:
        self._attacker = Colour(attacker)
        self._mode = Mode(mode)
        self._meter = Meter(budget or Budget(), backend)

    @property
    def nodes(self) -> int:
        """All the work done so far."""
        return self._meter.engine.nodes

    def mating_move(self, position: Position, moves_left: int) -> Move | None:
        """With the attacker to move: a move that mates within `moves_left`, if there is one."""
        self._admit(position, self._attacker, moves_left)
        answer = self._meter.engine.attack(position, moves_left, self._mode, self._meter.limit())
        return answer.move if mates(answer, moves_left) else None

    def shortest(self, position: Position, max_mate: int) -> int | None:
        """With the attacker to move: the length of the shortest mate, if within `max_mate`."""
        self._admit(position, self._attacker, max_mate)
        length = 1
        while length <= max_mate:
            answer = self._meter.engine.attack(position, length, self._mode, self._meter.limit())
            if mates(answer, length):
                return length
            length = answer.lo + 1
        return None

    def keys(self, position: Position, moves_left: int) -> list[Move]:
        """With the attacker to move: every move that mates within `moves_left`."""
        self._admit(position, self._attacker, moves_left)
        if moves_left == 0:
            return []
        keys, complete = self._meter.engine.keys(
            position, moves_left, self._mode, self._meter.limit()
        )
        if not complete:
            raise OutOfBudgetError
        return sorted(keys, key=str)

    def refutation(self, position: Position, moves_left: int) -> Move | None:
        """With the defender to move: a defence that leaves no mate within `moves_left`, if any."""
        self._admit(position, self._attacker.opponent, moves_left)
        answer = self._meter.engine.defend(position, moves_left, self._mode, self._meter.limit())
        return None if mates(answer, moves_left) else answer.move

    def certificate(self, position: Position, moves_left: int) -> Certificate | None:
        """With the attacker to move: a proof of a mate within `moves_left`, if there is one."""
        if self.mating_move(position, moves_left) is None:
            return None
        proof = self._meter.engine.certificate(
            position, moves_left, self._mode, self._meter.limit()
        )
        if proof is None:
            raise OutOfBudgetError
        return Certificate(position.fen(), self._mode, *proof)

    def _admit(self, position: Position, to_move: Colour, moves_left: int) -> None:
        if position.validated().side is not to_move:
            raise InputError(f"this question needs {to_move} to move in {position.fen()}")
        check_length(moves_left, 0)
        if self._meter.late():
            raise OutOfBudgetError


class Meter:
    """An engine, and what is left of the budget that it runs on."""

    def __init__(self, budget: Budget, backend: str | None) -> None:
        self.started = time.monotonic()
        self.engine = open_engine(backend, budget.memory_mb, budget.threads)
        self._stop = budget.stop
        self._deadline = self.started + (math.inf if budget.seconds is None else budget.seconds)
        self._nodes = _MANY_NODES if budget.nodes is None else min(budget.nodes, _MANY_NODES)

    def limit(self, nodes: int = _MANY_NODES) -> Limit:
        """The limit for a query that may take up to `nodes` of what is left."""
        nodes = max(0, min(nodes, self._nodes - self.engine.nodes))
        return Limit(nodes, max(0.0, self._deadline - time.monotonic()), self._stop)

    def late(self) -> bool:
        return time.monotonic() >= self._deadline or bool(self._stop and self._stop())

    def spent(self) -> bool:
        return self.engine.nodes >= self._nodes or self.late()


def mates(answer: Answer, moves_left: int) -> bool:
    """Read an answer as yes or no. Raises `OutOfBudgetError` if it is neither."""
    if answer.lo < moves_left < answer.hi:
        raise OutOfBudgetError
    return answer.hi <= moves_left


def check_length(moves: int, least: int) -> None:
    if not least <= moves <= MAX_MATE:
        raise InputError(f"a mate length must be {least} to {MAX_MATE}, not {moves}")
