"""The claim that there is no mate: every attack, with one defence for each.

A position has no mate within N if each attack has a defence that leaves none within N - 1. One
that is due already, with as many moves or more, is not taken up again. That is sound by induction
on the length of a supposed mate, also where the lines form a cycle.
"""

import math
from collections import deque
from collections.abc import Collection, Iterator

from solver.proof.certificate import MOST_NODES, Claim, Proof, ProofError
from solver.proof.checkers.replies import legal_step
from solver.proof.checkers.walk import NODES_BETWEEN_REPORTS, Progress
from solver.proof.compact import malformed, move_name, too_large
from solver.proof.mode import Mode
from solver.rules import Colour, Move, Position, movegen
from solver.rules.movegen import Step
from solver.rules.squares import SQUARES
from solver.text import Message


def check_refutation(proof: Proof, on_progress: Progress | None) -> None:
    within = proof.no_mate_within
    if proof.claim is Claim.MATE:
        within = proof.mate if proof.keys else (proof.mate or 0) - 1
    _Refutation(proof).check(math.inf if within is None else within, on_progress)


class _Refutation:
    """Its boards are turned so that the attacker is Red."""

    def __init__(self, proof: Proof) -> None:
        self._proof, data = proof, proof.refutation or b""
        if len(data) % 2:
            raise malformed()
        self._defences = (data[at] + 256 * data[at + 1] for at in range(0, len(data), 2))
        self._due: dict[str, float] = {}
        self._pending: deque[tuple[str, float]] = deque()

    def check(self, within: float, on_progress: Progress | None) -> None:
        self._refute(self._turned(self._proof.root().points), within, self._proof.keys or ())
        done = 0
        while self._pending:
            self._refute(*self._pending.popleft(), ())
            done += 1
            if done + len(self._pending) > MOST_NODES:
                raise too_large()
            if on_progress and done % NODES_BETWEEN_REPORTS == 0:
                on_progress(done)
        if next(self._defences, None) is not None:
            raise malformed()

    def _refute(self, points: str, within: float, keys: Collection[str]) -> None:
        for attack, attacked in self._attacks(points):
            left = within - 1 if keys and self._move(attack).iccs in keys else within
            if left == 1 and next(movegen.legal_steps(attacked, False), None) is None:
                raise self._unrefuted(points, attack)
            if left > 1:
                defence = self._next_defence(points, attack, attacked)
                self._add(movegen.after(attacked, *defence), left - 1)

    def _attacks(self, points: str) -> Iterator[tuple[Step, str]]:
        for attack in sorted(movegen.legal_steps(points, True)):
            attacked = movegen.after(points, *attack)
            if self._proof.mode is Mode.ANY or movegen.in_check(attacked, False):
                yield attack, attacked

    def _next_defence(self, points: str, attack: Step, attacked: str) -> Step:
        try:
            return legal_step(attacked, Colour.BLACK, move_name(next(self._defences, 0)))
        except ProofError:
            raise self._unrefuted(points, attack) from None

    def _add(self, points: str, within: float) -> None:
        if self._due.get(points, 0) < within:
            self._due[points] = within
            self._pending.append((points, within))

    def _turned(self, points: str) -> str:
        return points if self._proof.side is Colour.RED else points[::-1].swapcase()

    def _move(self, step: Step) -> Move:
        is_red = self._proof.side is Colour.RED
        return Move(*(SQUARES[point if is_red else -1 - point] for point in step))

    def _unrefuted(self, points: str, attack: Step) -> ProofError:
        return ProofError(
            Message(
                "it has no defence to {move} in {fen}",
                code="unrefuted-attack",
                move=self._move(attack).iccs,
                fen=Position(self._turned(points), self._proof.side).fen(),
            )
        )
