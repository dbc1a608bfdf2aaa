"""Deciding positions: sharing a budget among the provers, for both sides."""

import time
from collections.abc import Sequence
from dataclasses import replace

from solver.proof import Mode, verify
from solver.proof.outcome import Outcome, Value
from solver.rules import Move, Position
from solver.search.budget import Budget
from solver.search.strategy import solve

_FIRST_TURN = 4000


def decide(
    position: Position,
    budget: Budget | None = None,
    *,
    hint: Sequence[Move] = (),
    tables: bool = True,
    certify: bool = False,
    backend: str | None = None,
) -> Outcome:
    """Who wins, or the bounds that the budget allows. What it says has passed the checker.

    `hint` is a line to try first, such as the printed one. `certify` fills in `certificates`.
    """
    return Decider(budget, tables=tables, backend=backend).decide(
        position, hint=hint, certify=certify
    )


class Decider:
    """Questions about any positions. They share what they learn, and one budget."""

    def __init__(
        self, budget: Budget | None = None, *, tables: bool = True, backend: str | None = None
    ) -> None:
        self._backend = backend
        self.allow(budget or Budget())

    def allow(self, budget: Budget) -> None:
        """Start on the time and nodes of another budget, and keep what has been learnt."""
        self._budget, self._started = budget, time.monotonic()
        self.nodes = 0

    def decide(
        self,
        position: Position,
        *,
        claimed: Value | None = None,
        hint: Sequence[Move] = (),
        certify: bool = False,
    ) -> Outcome:
        """As `decide`. With `claimed`, stop as soon as that is proved or disproved."""
        turn = _FIRST_TURN
        while True:
            outcome = self._turn(position.validated(), turn)
            if outcome.value or self._spent():
                return outcome if certify else replace(outcome, certificates=())
            turn *= 4

    def glance(self, position: Position) -> Outcome:
        """What a few thousand nodes show: short mates for either side."""
        return self._turn(position.validated(), _FIRST_TURN)

    def _turn(self, position: Position, nodes: int) -> Outcome:
        if win := self._mate(position, nodes):
            return win
        moves = position.legal_moves()
        losses = []
        for move in moves:
            reply = self._mate(position.play_unchecked(move), nodes // 4)
            if reply is None:
                return Outcome(position=position)
            losses.append(reply.before(position, move))
        if not losses:
            return Outcome(position=position, at_most=Value.LOSS, length=0, exact=True)
        return max(losses, key=lambda loss: (loss.length, loss.exact))

    def _mate(self, position: Position, nodes: int) -> Outcome | None:
        budget = replace(self._budget, seconds=self._seconds_left(), nodes=nodes)
        found = solve(position, Mode.ANY, budget, certify=True, backend=self._backend)
        self.nodes += found.nodes + 1
        if found.certificate is None:
            return None
        verify(found.certificate)
        return Outcome(
            position=position,
            at_least=Value.WIN,
            length=found.mate,
            exact=found.shortest,
            line=found.line,
            certificates=(found.certificate,),
        )

    def _seconds_left(self) -> float | None:
        if self._budget.seconds is None:
            return None
        return max(0.0, self._budget.seconds - (time.monotonic() - self._started))

    def _spent(self) -> bool:
        budget = self._budget
        if budget.nodes is not None and self.nodes >= budget.nodes:
            return True
        return self._seconds_left() == 0 or bool(budget.stop and budget.stop())
