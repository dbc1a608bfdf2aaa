"""Six-sided dice, and how often each total comes up."""

from collections import Counter
from fractions import Fraction
from random import Random
from typing import NamedTuple

from solver.extras.errors import BadValueError, within
from solver.text import say

__all__ = ["ListOfDice"]

FACES = (1, 2, 3, 4, 5, 6)
MAX_DICE = 1000
#: The most dice times rolls in one tally.
MAX_THROWS = 100_000_000


class Die:
    """One die, already rolled. `value` is the face that shows."""

    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self.roll()

    def roll(self) -> None:
        self.value = self._rng.choice(FACES)


class ListOfDice:
    """`n` dice, already rolled."""

    def __init__(self, n: int, rng: Random | None = None) -> None:
        rng = rng or Random()
        self._dice = [Die(rng) for _ in range(within(say("the number of dice"), n, 1, MAX_DICE))]

    def __len__(self) -> int:
        return len(self._dice)

    def roll(self) -> None:
        for die in self._dice:
            die.roll()

    @property
    def total(self) -> int:
        return sum(die.value for die in self._dice)

    def die(self, i: int) -> Die:
        """The die at place `i`, from 0."""
        if not 0 <= i < len(self):
            raise IndexError(f"there is no die {i}: they are numbered 0 to {len(self) - 1}")
        return self._dice[i]


class Tally(NamedTuple):
    """How many `times` a total came up, what `share` of the rolls that is, and its chance."""

    total: int
    times: int
    share: float
    exact: Fraction


def chances(dice: int) -> dict[int, Fraction]:
    """The exact probability of every possible total."""
    ways, sides = [1], len(FACES)
    for _ in range(dice):
        ways = [sum(ways[max(0, at - sides + 1) : at + 1]) for at in range(len(ways) + sides - 1)]
    outcomes = sides**dice
    return {total: Fraction(count, outcomes) for total, count in enumerate(ways, dice)}


def tally(dice: ListOfDice, rolls: int) -> list[Tally]:
    """Roll `rolls` times, and account for every possible total."""
    if within(say("the number of rolls"), rolls, 1) * len(dice) > MAX_THROWS:
        raise BadValueError(say("dice times rolls must be at most {most:,}", most=MAX_THROWS))
    seen: Counter[int] = Counter()
    for _ in range(rolls):
        dice.roll()
        seen[dice.total] += 1
    return [
        Tally(total, seen[total], seen[total] / rolls, exact)
        for total, exact in chances(len(dice)).items()
    ]
