"""Where in a bitbase a position is. `kernel/bitbases/army.h` and `layout.h` are the same in C++.

An *army* is one side's pieces on their points. A bitbase lists the keys of each side's armies. The
mover's army picks a row, and the other army one of the row's bits.
"""

import struct
from functools import lru_cache
from typing import NamedTuple

from solver.rules.squares import COLS, ROWS
from solver.tables.bitbases.scope import men_on, mirror_offset

LANES = 512
LINES_PER_BLOCK = 128
BLOCK_BYTES = LINES_PER_BLOCK * LANES // 8
KEYS_PER_BLOCK = BLOCK_BYTES // 8
#: The most chariots, cannons, horses and soldiers of one side.
MOST_ATTACKERS = 5

_POINTS = ROWS * COLS
_GUARD_POINTS = {
    "K": (66, 67, 68, 75, 76, 77, 84, 85, 86),
    "A": (66, 68, 76, 84, 86),
    "B": (47, 51, 63, 67, 71, 83, 87),
}
_STEPS_LEFT = 46
_FIXED_WORDS = 35


class Place(NamedTuple):
    """An army in its side's list: it is the one at `number`, or else that one's mirror image."""

    number: int
    mirror: bool


class Layout(NamedTuple):
    """Block 0. Pairs have the claimant first."""

    #: Whether of two armies that are mirror images only one is listed.
    folded: bool
    unrestricted: bool
    #: With the padding.
    armies: tuple[int, int]
    #: For one side to move.
    positions: int
    #: The last key of each block of keys.
    last_keys: tuple[tuple[int, ...], tuple[int, ...]]

    @staticmethod
    def of(block: bytes) -> "Layout":
        words = words_in(block.ljust(8 * _FIXED_WORDS, b"\0"))
        middle = _FIXED_WORDS + -(-words[2] // KEYS_PER_BLOCK)
        last_keys = words[_FIXED_WORDS:middle], words[middle:]
        return Layout(bool(words[0]), bool(words[1]), (words[2], words[3]), words[4], last_keys)

    @property
    def blocks(self) -> int:
        return self.key_block(2) + 2 * self._blocks_per_side

    def key_block(self, side: int) -> int:
        """The first of a side's."""
        return 1 + sum(map(len, self.last_keys[:side]))

    def bit(self, side: int, mover: Place, waiting: Place) -> tuple[int, int]:
        """The block, and the bit in it."""
        strip, lane = divmod(waiting.number, LANES)
        row = mover.number << self.folded | (mover.mirror != waiting.mirror)
        block, line = divmod(strip * (self.armies[side] << self.folded) + row, LINES_PER_BLOCK)
        return self.key_block(2) + side * self._blocks_per_side + block, line * LANES + lane

    @property
    def _blocks_per_side(self) -> int:
        return (self.armies[0] << self.folded) // LINES_PER_BLOCK * (self.armies[1] // LANES)


def words_in(block: bytes) -> tuple[int, ...]:
    return struct.unpack_from(f"<{len(block) // 8}Q", block)


@lru_cache(maxsize=16)  # One position is looked up in several bitbases.
def keys_of(points: str) -> list[tuple[int, int]] | None:
    """For Red and for Black, the keys of its army and of the mirror image, if both have keys."""
    men = men_on(points)
    red = [(letter, at) for letter, at in men if letter.isupper()]
    black = [(letter.upper(), _POINTS - 1 - at) for letter, at in men if letter.islower()]
    if not (_has_key(red) and _has_key(black)):
        return None
    return [
        (_key(army), _key([(letter, mirror_offset(at)) for letter, at in army]))
        for army in (red, black)
    ]


def _has_key(army: list[tuple[str, int]]) -> bool:
    letters = [letter for letter, _ in army]
    return (
        all(at in _GUARD_POINTS[letter] for letter, at in army if letter in _GUARD_POINTS)
        and letters.count("K") == 1
        and max(map(letters.count, "RCNAB")) <= 2
        and sum(map(letters.count, "RCNP")) <= MOST_ATTACKERS
    )


def _key(army: list[tuple[str, int]]) -> int:
    """The army is as its own side sees it."""
    points = {letter: sorted(at for each, at in army if each == letter) for letter in "KRCNPAB"}
    key = len(army) * _STEPS_LEFT + sum(at // COLS for at in points["P"])
    for letter in "RCN":
        key = key * 3 + len(points[letter])
    for letter in "BA":
        places = _GUARD_POINTS[letter]
        key = key << len(places) | sum(1 << places.index(at) for at in points[letter])
    key = key * 9 + _GUARD_POINTS["K"].index(points["K"][0])
    attackers = [at for letter in "RCNP" for at in points[letter]]
    digits = sum((at + 1) * (_POINTS + 1) ** place for place, at in enumerate(attackers))
    return int(key * (_POINTS + 1) ** MOST_ATTACKERS + digits)
