"""The ruling on a cycle of moves, from their names. Articles are those of the 2011 edition."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from solver.rules.chinese.natures import NamedMove, Nature, name_move
from solver.rules.lines import positions_along
from solver.rules.moves import Move
from solver.rules.pieces import Colour
from solver.rules.position import Position
from solver.rules.repetition import Why, loser_by


class Grade(IntEnum):
    """Of all one side's moves in a cycle. The side with the higher one must vary, or it loses."""

    #: One of them is idle.
    ALLOWED = 0
    FORBIDDEN = 1
    #: Forbidden, and all heavy.
    HEAVY = 2
    CHECKS = 3


class ChineseRuling(NamedTuple):
    #: Who makes the first move of the cycle.
    first: Colour
    moves: tuple[NamedMove, ...]

    def moves_of(self, colour: Colour) -> tuple[NamedMove, ...]:
        return self.moves[colour is not self.first :: 2]

    def grade(self, colour: Colour) -> Grade:
        return min(map(_grade, self.moves_of(colour)))

    @property
    def loser(self) -> Colour | None:
        """`None` is a draw."""
        return loser_by(self.grade(Colour.RED), self.grade(Colour.BLACK))

    @property
    def why(self) -> Why:
        if self.loser is None:
            return Why.MUTUAL if self.grade(Colour.RED) else Why.IDLE
        natures = {move.nature for move in self.moves_of(self.loser)}
        return _PERPETUAL[natures.pop()] if len(natures) == 1 else Why.PERPETUAL_ATTACK

    @property
    def article(self) -> str:
        lesser, worse = sorted(map(self.grade, Colour))
        if worse is Grade.ALLOWED:
            return "25.2"
        if worse is Grade.CHECKS and lesser is not Grade.CHECKS:
            return "25.1"
        return "25.3" if lesser is Grade.ALLOWED else "26.8"

    @property
    def is_disputed(self) -> bool:
        """Whether the result would change if the doubts were settled otherwise."""
        (least_red, most_red), (least_black, most_black) = map(self._range, Colour)
        return loser_by(least_red, most_black) is not loser_by(most_red, least_black)

    def _range(self, colour: Colour) -> tuple[Grade, Grade]:
        least, most = zip(*map(_range_of, self.moves_of(colour)), strict=True)
        return min(least), min(most)


_PERPETUAL = {
    Nature.CHECK: Why.PERPETUAL_CHECK,
    Nature.KILL: Why.PERPETUAL_KILL,
    Nature.CHASE: Why.PERPETUAL_CHASE,
}


def rule_on(start: Position, cycle: Sequence[Move]) -> ChineseRuling:
    """Judge legal moves that lead from `start` back to it."""
    positions = list(positions_along(start, cycle[:-1]))
    name = cache(name_move)  # The laps are mostly the same.
    names = (name(positions[ply - 1], cycle[ply - 1], move) for ply, move in enumerate(cycle))
    return ChineseRuling(start.side, tuple(names))


def _grade(move: NamedMove) -> Grade:
    if move.nature is Nature.IDLE:
        return Grade.ALLOWED
    if move.nature is Nature.CHECK:
        return Grade.CHECKS
    return Grade.HEAVY if move.is_heavy else Grade.FORBIDDEN


def _range_of(move: NamedMove) -> tuple[Grade, Grade]:
    """The least and the most that a referee might make of it."""
    grade = _grade(move)
    if move.doubt:
        return Grade.ALLOWED, grade or Grade.HEAVY
    return (Grade.FORBIDDEN, Grade.HEAVY) if move.weight_is_open else (grade, grade)
