"""A position with its history, which is what the repetition rules need."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from solver.rules.chasing import Protection
from solver.rules.moves import Move, MoveLike
from solver.rules.position import Position
from solver.rules.repetition import Ruling, rule_on

_OCCURRENCES_TO_JUDGE = 3


class Repetition(NamedTuple):
    """A position that stands for the third time after `ply` moves, and first did at `first_ply`."""

    first_ply: int
    ply: int
    #: Under the strict reading of protection, which is the one that xq goes by.
    ruling: Ruling
    plain_ruling: Ruling

    @property
    def disputed(self) -> bool:
        """Whether the two readings of protection give different results."""
        return self.ruling.result != self.plain_ruling.result


@dataclass(frozen=True, slots=True)
class Game:
    """Legal moves and the positions that they pass through. Make one with `Game.of`."""

    #: The position before each move, and then the last one.
    positions: tuple[Position, ...]
    moves: tuple[Move, ...]

    @staticmethod
    def of(start: Position, moves: Iterable[MoveLike] = ()) -> "Game":
        """Raises `IllegalMoveError`. A repetition does not end the game: the moves may go on."""
        line = tuple(map(Move.of, moves))
        positions = [start]
        for move in line:
            positions.append(positions[-1].play(move))
        return Game(tuple(positions), line)

    @property
    def position(self) -> Position:
        return self.positions[-1]

    def play(self, move: MoveLike) -> "Game":
        move = Move.of(move)
        return Game((*self.positions, self.position.play(move)), (*self.moves, move))

    def repetition(self) -> Repetition | None:
        """The ruling, if the last position stands for the third time or more."""
        if self.positions.count(self.position) < _OCCURRENCES_TO_JUDGE:
            return None
        return self._judged(len(self.moves))

    def first_repetition(self) -> Repetition | None:
        """The ruling at the first moment when a position stands for the third time."""
        occurrences: dict[Position, int] = {}
        for ply, position in enumerate(self.positions):
            occurrences[position] = occurrences.get(position, 0) + 1
            if occurrences[position] == _OCCURRENCES_TO_JUDGE:
                return self._judged(ply)
        return None

    def _judged(self, ply: int) -> Repetition:
        """The cycle is every move since the first occurrence: the last lap is not enough."""
        position = self.positions[ply]
        first_ply = self.positions.index(position)
        cycle = self.moves[first_ply:ply]
        strict = rule_on(position, cycle, Protection.STRICT)
        return Repetition(first_ply, ply, strict, rule_on(position, cycle, Protection.PLAIN))
