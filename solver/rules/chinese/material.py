"""What counts as winning material (article 26.6)."""

from typing import NamedTuple

from solver.rules.chasing import can_be_chased
from solver.rules.movegen import Step

# A chariot is two of horse and cannon. The book does not weigh a guard against those.
_VALUES = {"R": 4, "N": 2, "C": 2, "A": 1, "B": 1}


def value_of(letter: str) -> int:
    """Soldiers are not weighed against pieces, and have none."""
    return _VALUES.get(letter.upper(), 0)


class Balance(NamedTuple):
    """What one side is ahead by, in pieces, and in soldiers that have crossed the river."""

    value: int = 0
    soldiers: int = 0

    def after(self, points: str, step: Step, red: bool) -> "Balance":
        """For the side `red`, after a move by either side."""
        taken = points[step[1]]
        if not can_be_chased(taken, step[1]):
            return self
        sign = 1 if taken.islower() == red else -1
        soldiers = self.soldiers + sign * (taken in "Pp")
        return Balance(self.value + sign * value_of(taken), soldiers)

    @property
    def is_gain(self) -> bool:
        """To trade soldiers and pieces is no gain, either way, but a soldier for a chariot is."""
        if self.soldiers < 0:
            return self.value >= value_of("R")
        return self.value >= 0 and self != EVEN

    @property
    def is_piece_for_soldiers(self) -> bool:
        return self.value < 0 < self.soldiers


EVEN = Balance()
