"""How a table divides into parts, which are built and stored one by one.

One attacking piece, the *row piece*, takes every point in each row of a part. The other soldiers
keep to one rank each: a soldier never goes back, so a part depends only on those ahead of it.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import combinations_with_replacement, product
from math import comb, prod
from typing import NamedTuple

from solver.rules.goals import Goal
from solver.rules.material import Material
from solver.tables.guards import formation_count

#: The most chariots, cannons, horses and soldiers that a table can hold, of both sides together.
MAX_ATTACKING_PIECES = 7
#: Ranks count from the soldier's own edge.
SOLDIER_RANKS = range(3, 10)
_SET = {"K": 1, "R": 2, "C": 2, "N": 2, "P": 5, "A": 2, "B": 2}
_WORTH = {"R": 9, "C": 5, "N": 4, "P": 1}
_PART_NAME = re.compile(r"(KR*C*N*P*A*B*)v(KR*C*N*P*A*B*)(?:\.(?:P([3-9]+))?(?:p([3-9]+))?)?")
_BITBASE_NAME = re.compile(
    r"(KR*C*N*P*A*B*)v(KR*C*N*P*A*B*)\.((?:wins|holds)(?:-chinese)?)\.([0-9a-f]{12})"
)

Ranks = tuple[int, ...]


class Group(NamedTuple):
    """Like pieces that share one digit of a row's number."""

    letter: str  # a capital for Red
    rank: int | None  # for soldiers
    size: int

    @property
    def points(self) -> int:
        return 90 if self.rank is None else points_on_rank(self.rank)

    @property
    def placings(self) -> int:
        return comb(self.points, self.size)


class Part(NamedTuple):
    """The ranks are those of the soldiers other than the row piece, the foremost first."""

    material: Material
    red_ranks: Ranks = ()
    black_ranks: Ranks = ()

    @staticmethod
    def named(name: str) -> "Part | None":
        """The part whose `name` this is, if any."""
        found = _PART_NAME.fullmatch(name)
        if found is None:
            return None
        material = Material(found[1], found[2])
        if not has_table(material) or stored_as(material) != material:
            return None
        red, black = (tuple(sorted(map(int, found[n] or ""), reverse=True)) for n in (3, 4))
        part = Part(material, red, black)
        is_whole = (len(red), len(black)) == _ranked_soldiers(material)
        return part if is_whole and part.name == name else None

    @property
    def name(self) -> str:
        """`KRvKAABB`, or `KRPPvKRP.P75p6` for soldiers on those ranks."""
        return _name_of(self)

    @property
    def groups(self) -> list[Group]:
        """The other attacking pieces, from the highest digit of a row's number to the lowest."""
        groups = [Group("P", rank, size) for rank, size in Counter(self.red_ranks).items()]
        groups += [Group("p", rank, size) for rank, size in Counter(self.black_ranks).items()]
        for letter in "nNcCrR":
            size = _count(self.material, letter) - int(letter == row_piece_of(self.material))
            if size:
                groups.append(Group(letter, None, size))
        return groups

    @property
    def slices(self) -> int:
        """In how many ways both sides' guards can stand, mirror images once."""
        red, black = map(formation_count, self.material)
        return red.symmetric * black.canonical + (red.canonical - red.symmetric) * black.total

    @property
    def rows(self) -> int:
        """For one side to move."""
        return _rows_of(self)


class Bitbase(NamedTuple):
    """What a bitbase's name says. The claimant's pieces come first in its material."""

    material: Material
    goal: Goal
    #: Tells the scopes of one material and claim apart.
    digest: str

    @staticmethod
    def named(name: str) -> "Bitbase | None":
        found = _BITBASE_NAME.fullmatch(name)
        return found and Bitbase(Material(found[1], found[2]), Goal(found[3]), found[4])

    @property
    def name(self) -> str:
        return f"{self.material}.{self.goal}.{self.digest}"

    def has_room_for(self, material: Material) -> bool:
        """Whether captures could lead to a material, which has the claimant first too."""
        return all(
            pieces.count(letter) <= room.count(letter)
            for pieces, room in zip(material, self.material, strict=True)
            for letter in pieces
        )


#: What one file in the folder of tables holds.
Stored = Part | Bitbase


@lru_cache(maxsize=16384)
def stored_under(name: str) -> Stored | None:
    return Part.named(name) or Bitbase.named(name)


@lru_cache(maxsize=16384)
def _name_of(part: Part) -> str:
    sides = [("P", part.red_ranks), ("p", part.black_ranks)]
    soldiers = "".join(letter + "".join(map(str, ranks)) for letter, ranks in sides if ranks)
    return f"{part.material}.{soldiers}" if soldiers else part.material.name


@lru_cache(maxsize=16384)
def _rows_of(part: Part) -> int:
    return part.slices * prod(group.placings for group in part.groups)


def points_on_rank(rank: int) -> int:
    """Where a soldier can stand: before the river, only on every other file."""
    return 5 if rank < 5 else 9


def attacking_pieces(material: Material) -> int:
    return sum(letter in _WORTH for letter in material.red + material.black)


def is_within_a_set(material: Material) -> bool:
    return all(side.count(letter) <= most for side in material for letter, most in _SET.items())


@lru_cache(maxsize=4096)
def has_table(material: Material) -> bool:
    return is_within_a_set(material) and 0 < attacking_pieces(material) <= MAX_ATTACKING_PIECES


@lru_cache(maxsize=4096)
def stored_as(material: Material) -> Material:
    """One table serves for both colours. It has the stronger side as Red."""
    return material.swapped() if _strength(material.black) > _strength(material.red) else material


@lru_cache(maxsize=4096)
def row_piece_of(material: Material) -> str:
    """The row piece's letter. The best has many moves, and no twin to be confused with."""
    for count in (1, 2):
        for letter in "RrCcNn":
            if _count(material, letter) == count:
                return letter
    red, black = _count(material, "P"), _count(material, "p")
    return "P" if red and (red <= black or not black) else "p"


def part_holding(material: Material, red_ranks: Sequence[int], black_ranks: Sequence[int]) -> Part:
    """The part for soldiers on these ranks. As row piece, a soldier is its side's hindmost."""
    if stored_as(material) != material:
        material, red_ranks, black_ranks = material.swapped(), black_ranks, red_ranks
    red, black = _ranked_soldiers(material)
    return Part(
        material,
        tuple(sorted(red_ranks, reverse=True)[:red]),
        tuple(sorted(black_ranks, reverse=True)[:black]),
    )


def parts_of(material: Material) -> Iterator[Part]:
    """Every part of a table, given as it is stored."""
    red, black = (
        combinations_with_replacement(SOLDIER_RANKS[::-1], count)
        for count in _ranked_soldiers(material)
    )
    return (Part(material, *ranks) for ranks in product(red, black))


@lru_cache(maxsize=4096)
def _ranked_soldiers(material: Material) -> tuple[int, int]:
    """How many soldiers of each side are not the row piece."""
    row_piece = row_piece_of(material)
    red, black = (_count(material, letter) - int(letter == row_piece) for letter in "Pp")
    return red, black


def _count(material: Material, letter: str) -> int:
    return material.red.count(letter) if letter.isupper() else material.black.count(letter.upper())


def _strength(pieces: str) -> tuple[int, ...]:
    return (sum(_WORTH.get(letter, 0) for letter in pieces), *map(pieces.count, "RCNPAB"))
