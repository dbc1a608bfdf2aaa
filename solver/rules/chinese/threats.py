"""The gains that a side threatens: what it would win, were it to move again."""

from collections.abc import Collection, Iterator
from enum import IntEnum
from itertools import pairwise
from typing import NamedTuple

from solver.rules import movegen
from solver.rules.chasing import can_be_chased
from solver.rules.chinese.exchanges import MOST_CHECKS, Exchanges, uncovers_check
from solver.rules.chinese.forcing import captures, mates_by_checks
from solver.rules.movegen import Step
from solver.rules.moves import Move
from solver.rules.pieces import EMPTY
from solver.rules.squares import SQUARES

_MOST_BOARDS_FOR_A_MATE = 300


class Firmness(IntEnum):
    #: A pinned piece takes, and what it uncovers is worth as much (26.5).
    EVEN = 1
    #: It wins material, if the opponent's own threats are left aside.
    GAIN = 2
    #: It does so whatever the opponent tries.
    SURE_GAIN = 3


class Threat(NamedTuple):
    """`taker` and `victim` are the points, on `points`, of the pieces in the first capture."""

    points: str
    line: tuple[Step, ...]
    firmness: Firmness
    taker: int
    victim: int
    wins_a_chariot: bool

    @property
    def is_direct(self) -> bool:
        """Whether it needs no checks first."""
        return self.line[0] == (self.taker, self.victim)

    @property
    def is_joint(self) -> bool:
        """Whether it needs a second piece: to play on, to give check, or as a cannon's screen."""
        own = self.line[::2]
        one_piece = all(first[1] == second[0] for first, second in pairwise(own))
        passed = Move(*(SQUARES[at] for at in own[0])).passes()
        allies = "RNC" if self.points[self.taker].isupper() else "rnc"
        has_own_screen = any(self.points[square.offset] in allies for square in passed)
        return not one_piece or has_own_screen or uncovers_check(self.points, own[0])

    @property
    def has_protector(self) -> bool:
        """Whether an enemy could take back at once, were it not for a pin or a second taker."""
        after, target = movegen.after(self.points, *self.line[0]), self.line[0][1]
        return self.is_direct and any(
            letter != EMPTY and target in movegen.targets(after, at)
            for at, letter in enumerate(after)
        )

    def stands_without(self, victims: Collection[int]) -> bool:
        """Whether its first move wins material even if nothing is taken on these points."""
        points, red = self.points, self.points[self.taker].isupper()
        spared = {(origin, victim) for origin in range(len(points)) for victim in victims}
        exchanges = Exchanges(red, spared.union(fair_offers(points, red)))
        return exchanges.gain_by(points, self.line[0]) is not None


def threats(points: str, red: bool) -> list[Threat]:
    """One for each first move that wins material. Raises `UnendedError`."""
    barred = fair_offers(points, red)
    plain, contested = Exchanges(red, barred), Exchanges(red, barred, counterplay=True)
    found: list[Threat] = []
    for step in plain.first_moves(points):
        lines = (plain.gain_by(points, step, most) for most in range(MOST_CHECKS + 1))
        if line := next(filter(None, lines), None):
            firmness = Firmness.SURE_GAIN if contested.gain_by(points, step) else Firmness.GAIN
            found += _threat(points, line.steps, firmness)
        elif plain.is_even_despite_pin(points, step):
            found += _threat(points, (step,), Firmness.EVEN)
    return found


def offers(points: str, red: bool) -> list[Step]:
    """The captures of a like piece that could take first."""
    alike = [(a, b) for a, b in captures(points, red) if points[a] == points[b].swapcase()]
    theirs = captures(points, not red) if alike else []
    return [(a, b) for a, b in alike if (b, a) in theirs]


def fair_offers(points: str, red: bool) -> list[Step]:
    """Those that are no threat, since taking first is not mated and loses no material (26.9)."""
    mates = mates_by_checks(red, _MOST_BOARDS_FOR_A_MATE)
    return [
        (own, other)
        for own, other in offers(points, red)
        if not mates.succeeds(movegen.after(points, other, own))
        and not Exchanges(red).gains_after(points, (other, own))
    ]


def _threat(points: str, line: tuple[Step, ...], firmness: Firmness) -> Iterator[Threat]:
    """None for a line that only mates."""
    board, stood, taken = points, list(range(len(points))), []
    for ply, (origin, target) in enumerate(line):
        if ply % 2 == 0 and can_be_chased(board[target], target):
            taken.append((stood[origin], stood[target]))
        board, stood[target] = movegen.after(board, origin, target), stood[origin]
    if taken:
        wins_a_chariot = any(points[victim] in "Rr" for _, victim in taken)
        yield Threat(points, line, firmness, *taken[0], wins_a_chariot)
