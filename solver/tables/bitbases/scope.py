"""What a bitbase covers: where each piece may stand, and which pieces may be taken.

The claimant is always Red here. It may play only the moves that stay within the scope.
"""

import hashlib
import struct
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import permutations
from typing import NamedTuple

from solver.rules import Colour, Position
from solver.rules.geometry import STEPS
from solver.rules.goals import Goal
from solver.rules.material import ORDER, Material
from solver.rules.pieces import EMPTY
from solver.rules.squares import COLS, ROWS
from solver.tables.parts import Bitbase

#: A set of points, with a bit for each offset into `Position.points`.
Zone = int

EVERYWHERE: Zone = (1 << ROWS * COLS) - 1
LETTERS = ORDER + ORDER.lower()
MAN = struct.Struct("<c?12s")


class Man(NamedTuple):
    letter: str
    zone: Zone
    may_be_taken: bool

    def is_within(self, other: "Man") -> bool:
        return not self.zone & ~other.zone and self.may_be_taken <= other.may_be_taken


class Scope(NamedTuple):
    goal: Goal
    #: Sorted.
    men: tuple[Man, ...]

    @staticmethod
    def of(men: Iterable[Man], goal: Goal) -> "Scope":
        return Scope(goal, tuple(sorted(men)))

    @staticmethod
    def unpacked(men: bytes, goal: Goal) -> "Scope":
        return Scope(
            goal,
            tuple(
                Man(letter.decode("latin-1"), int.from_bytes(zone, "little"), may_be_taken)
                for letter, may_be_taken, zone in MAN.iter_unpack(men)
            ),
        )

    def packed(self) -> bytes:
        return b"".join(
            MAN.pack(
                man.letter.encode("latin-1"), man.may_be_taken, man.zone.to_bytes(12, "little")
            )
            for man in self.men
        )

    @property
    def bitbase(self) -> Bitbase:
        letters = "".join(man.letter for man in self.men)
        sides = (
            "".join(letter.upper() * letters.count(letter) for letter in order)
            for order in (ORDER, ORDER.lower())
        )
        digest = hashlib.blake2b(self.packed(), digest_size=6).hexdigest()
        return Bitbase(Material(*sides), self.goal, digest)

    def mirrored(self) -> "Scope":
        men = (man._replace(zone=mirrored(man.zone)) for man in self.men)
        return Scope.of(men, self.goal)

    def is_within(self, other: "Scope") -> bool:
        """Whether `other` has all of its positions. Neither the claim nor a mirror image counts."""
        return all(
            _fits(
                [man for man in self.men if man.letter == letter],
                [man for man in other.men if man.letter == letter],
            )
            for letter in LETTERS
        )


def _fits(men: list[Man], others: list[Man]) -> bool:
    return len(men) <= len(others) and any(
        all(map(Man.is_within, men, order)) and all(man.may_be_taken for man in order[len(men) :])
        for order in permutations(others)
    )


def for_claimant(position: Position, side: Colour) -> Position:
    """With the claimant as Red."""
    return position if side is Colour.RED else position.colour_swapped()


def men_on(points: str) -> list[tuple[str, int]]:
    return [(letter, at) for at, letter in enumerate(points) if letter != EMPTY]


def offsets_in(zone: Zone) -> Iterator[int]:
    while zone:
        yield (zone & -zone).bit_length() - 1
        zone &= zone - 1


def mirror_offset(at: int) -> int:
    return at + COLS - 1 - 2 * (at % COLS)


@lru_cache(maxsize=4096)
def mirrored(zone: Zone) -> Zone:
    return sum(1 << mirror_offset(at) for at in offsets_in(zone))


@cache
def reach(letter: str, start: int, within: Zone = EVERYWHERE) -> Zone:
    """Where a piece can get from a point, on an empty board, by moves that end `within` a zone."""
    zone, fresh = 1 << start, [start]
    if letter not in STEPS:
        return zone | within
    while fresh:
        for target, _ in STEPS[letter][fresh.pop()]:
            if (within & ~zone) >> target & 1:
                zone |= 1 << target
                fresh.append(target)
    return zone
