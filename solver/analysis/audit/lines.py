"""Where a printed line goes wrong, and where a line has duals.

Plies count from 1, so the attacker's moves are the odd ones. Every function here may raise
`OutOfBudgetError`.
"""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from solver.proof import Mode, Solution
from solver.rules import Move, Position
from solver.rules.lines import positions_along
from solver.search import Prover


class Line(NamedTuple):
    moves: Sequence[Move]
    #: The position before each move, and then the last one.
    positions: Sequence[Position]

    @staticmethod
    def of(position: Position, moves: Sequence[Move]) -> "Line":
        return Line(moves, list(positions_along(position, moves)))

    def attacks(self, length: int) -> Iterator[tuple[int, int]]:
        """The index of each of the first `length` attacking moves, and how many may follow it."""
        indices = range(0, len(self.moves), 2)
        return zip(indices, range(length - 1, -1, -1), strict=False)

    def fault(self, kind: str, index: int, defence: Move | None = None) -> dict[str, Any]:
        return {
            "kind": kind,
            "ply": index + 1,
            "move": self.moves[index].iccs,
            "defence": defence and defence.iccs,
        }

    def breaks_mode(self, index: int, mode: Mode) -> bool:
        return mode is Mode.CHECKS and not self.positions[index + 1].is_check()


def first_miss(
    line: Line, solution: Solution, length: int, prover: Prover
) -> dict[str, Any] | None:
    """The first attacking move after which `solution`'s mate in `length` is gone."""
    for index, left in line.attacks(length):
        if line.breaks_mode(index, solution.mode):
            return line.fault("quiet", index)
        if index == 0 and line.moves[0] in solution.keys:
            continue
        if defence := prover.refutation(line.positions[index + 1], left):
            return line.fault("misses", index, defence)
    return None


def overlooked_defence(line: Line, claim: int, mode: Mode, prover: Prover) -> dict[str, Any] | None:
    """In a puzzle with no mate within `claim`: the defence that the printed line overlooks.

    That is where a weak reply first makes the claim come true, or else at the first move.
    """
    first = None
    for index, left in line.attacks(claim):
        if line.breaks_mode(index, mode):
            return line.fault("quiet", index)
        defence = prover.refutation(line.positions[index + 1], left)
        if index + 1 == len(line.moves) or defence is None:
            return first or line.fault("misses", index, defence)
        if prover.mating_move(line.positions[index + 2], left):
            return line.fault("weak-defence", index, defence)
        first = first or line.fault("misses", index, defence)
    return first


def duals(line: Line, length: int, best: bool, prover: Prover) -> Iterator[dict[str, Any]]:
    """After the key: other moves that mate at least as fast as any, where there are some.

    On the `best` line the moves left are the exact distance; a weak defence may shorten it.
    """
    for index, left in line.attacks(length):
        if index == 0:
            continue
        position, move = line.positions[index], line.moves[index]
        mate = left + 1 if best else prover.shortest(position, left + 1) or 0
        if others := [key.iccs for key in prover.keys(position, mate) if key != move]:
            yield {"ply": index + 1, "move": move.iccs, "others": others, "mate": mate}
