"""What a bitbase will cost, worked out from its scope alone."""

from functools import lru_cache
from math import ceil, prod
from typing import NamedTuple

from solver.rules.rule_sets import Rules
from solver.rules.squares import COLS
from solver.tables.bitbases.index import LANES
from solver.tables.bitbases.scope import Man, Scope, Zone, offsets_in

# Fitted on 2,700 bitbases that searches built. Two in three take within 1.6 times their estimate.
# A line is 512 positions with one side to move, padding included.
_SECONDS_TO_START = 0.003
_SECONDS_PER_ARMY = 2e-6
_SECONDS_PER_LINE = 0.26e-6
_SECONDS_PER_POSITION = {"wins": 1.7e-9, "holds": 3.3e-9}
#: A side that can check again and again makes the repetition rules costly.
_FACTOR_FOR_RESISTERS = {"R": 1.2, "C": 1.3}
#: A chariot against a chariot; and again if it has a horse or a cannon with it.
_FACTOR_FOR_CHARIOTS, _FACTOR_FOR_LONG_ENDINGS = 1.8, 2.4
#: Under the Chinese rules each position is searched for threats, unless the resister is unarmed.
_SECONDS_FOR_THREATS = {"R": 2e-7, "C": 1e-7, "N": 6e-8, "P": 6e-8}
_FACTOR_FOR_KILLS = 3
_DISK_BYTES_PER_LINE = 8
_MEMORY_BYTES_PER_ARMY = 600
_LEAST_FREE_POINTS = 0.5
#: The soldiers' ranks divide the armies of one size into about so many bands, none much smaller.
_MOST_STAGES, _LEAST_BAND = 5, 1800
_LINE_BYTES = LANES // 8


class BitbaseCost(NamedTuple):
    """An estimate. Positions are for one side to move, with mirror images once if they can be."""

    positions: int
    #: On one core.
    seconds: float
    disk_bytes: int
    memory_bytes: int


@lru_cache(maxsize=4096)
def bitbase_cost(scope: Scope) -> BitbaseCost:
    images = 2 if scope.mirrored() == scope else 1
    sides = [
        tuple(man for man in scope.men if man.letter.isupper() == red) for red in (True, False)
    ]
    counts = [_armies(side) for side in sides]
    rows = [sum(side) for side in counts]
    strips = [sum(ceil(count / images / LANES) for count in side) for side in counts]
    positions, armies = prod(rows) / images, sum(rows) / images
    lines = rows[0] * strips[1] + rows[1] * strips[0]
    playing = lines * _SECONDS_PER_LINE + positions * _seconds_per_position(scope, sides)
    (band, kept), (other_band, other_kept) = (
        _shares_in_use(side, [count / images for count in each])
        for side, each in zip(sides, counts, strict=True)
    )
    # The opponent's sheets serve one band of the claimant's, and the part in hand takes five more.
    sheets = (kept + band * other_kept + 5 * band * other_band) / 2
    return BitbaseCost(
        positions=round(positions),
        seconds=_SECONDS_TO_START + armies * _SECONDS_PER_ARMY + playing,
        disk_bytes=round(lines * _DISK_BYTES_PER_LINE),
        memory_bytes=round(lines * _LINE_BYTES * sheets + armies * _MEMORY_BYTES_PER_ARMY),
    )


def _seconds_per_position(scope: Scope, sides: list[tuple[Man, ...]]) -> float:
    aggressor, resister = (
        {man.letter.upper() for man in side if man.zone.bit_count() > 1}
        for side in (sides if scope.goal.to_win else sides[::-1])
    )
    if scope.goal.rules is Rules.CHINESE and (seconds := _seconds_for_threats(scope)):
        return seconds * (_FACTOR_FOR_KILLS if scope.goal.to_win else 1)
    factor = prod(_FACTOR_FOR_RESISTERS.get(letter, 1.0) for letter in sorted(resister))
    if "R" in resister and "R" in aggressor:
        factor *= _FACTOR_FOR_CHARIOTS * (_FACTOR_FOR_LONG_ENDINGS if aggressor & {"C", "N"} else 1)
    return factor * _SECONDS_PER_POSITION["wins" if scope.goal.to_win else "holds"]


def _seconds_for_threats(scope: Scope) -> float:
    """Even a piece that stays on its point threatens."""
    own = (man.letter for man in scope.men if man.letter.isupper() != scope.goal.to_win)
    return max(_SECONDS_FOR_THREATS.get(letter.upper(), 0.0) for letter in own)


@lru_cache(maxsize=4096)
def _armies(men: tuple[Man, ...]) -> list[float]:
    """About how many armies one side's men make, by the number of those that are taken."""
    counts = [1.0]
    for at, man in enumerate(men):
        size = man.zone.bit_count()
        # Like pieces that share points would be counted once for each of their orders.
        orders = 1 + sum(
            (man.zone & other.zone).bit_count() ** 2 / (size * other.zone.bit_count())
            for other in men[:at]
            if other.letter == man.letter
        )
        free = size - sum(
            (man.zone & other.zone).bit_count() / (other.zone.bit_count() + other.may_be_taken)
            for other in men[:at]
        )
        counts = [
            (present * max(free, _LEAST_FREE_POINTS) + taken * man.may_be_taken) / orders
            for present, taken in zip([*counts, 0.0], [0.0, *counts], strict=True)
        ]
    return counts


def _shares_in_use(men: tuple[Man, ...], counts: list[float]) -> tuple[float, float]:
    """Of one side's armies: the share in its largest band, and how many sheets' worth are kept."""
    ranks = [_ranks_in(man.zone) for man in men if man.letter in "Pp"]
    stages = min(_MOST_STAGES, max(ranks, default=1))
    stage = max(counts) / stages
    band = min(max(counts), stage * ceil(_LEAST_BAND / stage)) / sum(counts)
    return band, min(2, 1 - counts[0] / sum(counts) + 3 * band)


@lru_cache(maxsize=4096)
def _ranks_in(zone: Zone) -> int:
    return len({at // COLS for at in offsets_in(zone)})
