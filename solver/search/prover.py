"""Single questions about mates, on one table and one budget."""

from solver.proof import Certificate, Mode
from solver.rules import Colour, InputError, Move, Position
from solver.search.backends.interface import check_length
from solver.search.budget import Budget, OutOfBudgetError
from solver.search.meter import Meter
from solver.search.strategy import solve_on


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
        return self._meter.nodes

    def mating_move(self, position: Position, moves_left: int) -> Move | None:
        """With the attacker to move: a move that mates within `moves_left`, if there is one."""
        self._admit(position, self._attacker, moves_left)
        answer = self._meter.engine.attack(position, moves_left, self._mode, self._meter.limit())
        return answer.move if answer.mates(moves_left) else None

    def shortest(self, position: Position, max_mate: int) -> int | None:
        """With the attacker to move: the length of the shortest mate, if within `max_mate`."""
        self._admit(position, self._attacker, max_mate)
        length = 1
        while length <= max_mate:
            answer = self._meter.engine.attack(position, length, self._mode, self._meter.limit())
            if answer.mates(length):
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
        return None if answer.mates(moves_left) else answer.move

    def certificate(self, position: Position, moves_left: int) -> Certificate | None:
        """With the attacker to move: a proof of a mate within `moves_left`, if there is one."""
        if self.mating_move(position, moves_left) is None:
            return None
        proof = self._meter.engine.proof(position, moves_left, self._mode, self._meter.limit())
        if proof is None:
            raise OutOfBudgetError
        return Certificate(position.fen(), self._mode, proof.height, tuple(proof.nodes()))

    def _admit(self, position: Position, to_move: Colour, moves_left: int) -> None:
        if position.validated().side is not to_move:
            raise InputError(f"this question needs {to_move} to move in {position.fen()}")
        check_length(moves_left, 0)
        if self._meter.late():
            raise OutOfBudgetError


class Sequel(Prover):
    """A `solution` as `solve` gives it, then questions that start from all that it has learnt."""

    def __init__(
        self, position: Position, mode: Mode, budget: Budget, max_mate: int | None
    ) -> None:
        super().__init__(position.side, mode, budget)
        self.solution = solve_on(self._meter, position, mode, max_mate)

    def allow(self, budget: Budget) -> None:
        """Give the questions their own time and nodes, both counted from now."""
        self._meter.renew(budget)
