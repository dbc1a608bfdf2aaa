"""A position with its history, which is what the repetition rules need."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple

from solver.rules.chasing import Protection
from solver.rules.moves import Move, MoveLike
from solver.rules.position import Position
from solver.rules.repetition import Ruling, rule_on
from solver.rules.rule_sets import Rules

if TYPE_CHECKING:
    from solver.rules.chinese.ruling import ChineseRuling

_OCCURRENCES_TO_JUDGE = 3


class Repetition(NamedTuple):
    """A position that stands for the third time after `ply` moves, and first did at `first_ply`."""

    first_ply: int
    ply: int
    #: Under the WXF rules it is that of the strict reading of protection.
    ruling: "Ruling | ChineseRuling"
    #: Whether another reading of the rules gives another result.
    disputed: bool
    #: Under the WXF rules, the ruling of each reading.
    readings: dict[Protection, Ruling]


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

    def repetition(self, rules: Rules = Rules.WXF) -> Repetition | None:
        """The ruling, if the last position stands for the third time or more."""
        if self.positions.count(self.position) < _OCCURRENCES_TO_JUDGE:
            return None
        return self._judged(len(self.moves), rules)

    def first_repetition(self, rules: Rules = Rules.WXF) -> Repetition | None:
        """The ruling at the first moment when a position stands for the third time."""
        occurrences: dict[Position, int] = {}
        for ply, position in enumerate(self.positions):
            occurrences[position] = occurrences.get(position, 0) + 1
            if occurrences[position] == _OCCURRENCES_TO_JUDGE:
                return self._judged(ply, rules)
        return None

    def _judged(self, ply: int, rules: Rules) -> Repetition:
        """The cycle is every move since the first occurrence: the last lap is not enough."""
        position = self.positions[ply]
        first_ply = self.positions.index(position)
        cycle = self.moves[first_ply:ply]
        if rules is Rules.CHINESE:
            from solver.rules.chinese import ruling  # Imported late: few games need it.

            found = ruling.rule_on(position, cycle)
            return Repetition(first_ply, ply, found, found.is_disputed, {})
        readings = {protection: rule_on(position, cycle, protection) for protection in Protection}
        disputed = len({each.loser for each in readings.values()}) > 1
        return Repetition(first_ply, ply, readings[Protection.STRICT], disputed, readings)
