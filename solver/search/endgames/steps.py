"""Which bitbase to build next for a claim: the claimant's restriction is eased step by step."""

import math
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from solver.rules.bounds import Value
from solver.rules.goals import Goal, Question
from solver.search.endgames.bitbase_costs import BitbaseCost, bitbase_cost
from solver.search.endgames.planning import Cost
from solver.search.endgames.scopes import scope_with
from solver.search.endgames.zones import shares_for, zones_for
from solver.tables import Tablebase
from solver.tables.bitbases.index import keys_of
from solver.tables.bitbases.reader import bitbases_of
from solver.tables.bitbases.scope import Scope, for_claimant, men_on, mirrored, reach

#: The share of true holds that are proved without taking an advisor or an elephant.
_SHARE_SPARING_GUARDS = 0.98
_SHARE_TRUE = 0.9
_LEAST_SHARE = 0.1
#: The zones' shares are for the ends of printed lines. A win that a search meets needs more room.
_POWER_FOR_WINS = 1.5
#: A wider scope repeats the work of a narrower one, so the cost must grow by this much.
_LEAST_GROWTH = 2.5
#: Added to a step's cost when steps are compared: a wider one also proves more positions nearby.
_SECONDS_NOT_WORTH_SAVING = 0.15


class Room(NamedTuple):
    memory_bytes: int
    disk_bytes: int
    #: On one core.
    seconds: float = math.inf

    def fits(self, cost: Cost | BitbaseCost) -> bool:
        return (
            cost.memory_bytes <= self.memory_bytes
            and cost.disk_bytes <= self.disk_bytes
            and cost.seconds <= self.seconds
        )


class Step(NamedTuple):
    scope: Scope
    cost: BitbaseCost
    #: How likely it is to prove the claim.
    chance: float


def settled(tablebase: Tablebase, question: Question) -> bool | None:
    """Whether the tables and bitbases prove a claim. None if a further bitbase could."""
    position, side, goal = question
    if (value := tablebase.probe(position)) and goal.rules in value.rules:
        least = value.at_least if position.side is side else value.at_most.opposite
        return least is Value.WIN if goal.to_win else least is not Value.LOSS
    bitbases = bitbases_of(tablebase)
    if bitbases.proves(question):
        return True
    return False if bitbases.refutes(question) else None


def next_step(
    tablebase: Tablebase, question: Question, room: Room, other_seconds: float = 0.0
) -> Step | None:
    """The untried one that gains most for its cost. None if none fits, or the claim is settled.

    `other_seconds` will be spent whichever is taken, which speaks for a wider one.
    """
    overhead = _SECONDS_NOT_WORTH_SAVING + other_seconds
    # Most wins stand under both sets of rules, and those are far quicker to find.
    under_both = question._replace(goal=Goal.WINS)
    if question.goal is Goal.WINS_CHINESE and settled(tablebase, under_both) is None:
        question = under_both
    steps = steps_for(for_claimant(question.position, question.side).points, question.goal)
    if not any(room.fits(step.cost) for step in steps):
        return None
    if settled(tablebase, question) is not None:
        return None
    bits = bitbases_of(tablebase).bits(question)
    scopes = [scope for file, _ in bits for scope in (file.scope, file.scope.mirrored())]
    tried = [step for step in steps if any(map(step.scope.is_within, scopes))]
    failed = max((step.chance for step in tried), default=0.0)
    least_seconds = _LEAST_GROWTH * max((step.cost.seconds for step in tried), default=0.0)
    left = [step for step in steps if step.chance > failed and room.fits(step.cost)]
    if not left:
        return None
    best = max(
        [step for step in left if step.cost.seconds >= least_seconds] or left[-1:],
        key=lambda step: (step.chance - failed) / (step.cost.seconds + overhead),
    )
    return best._replace(chance=(best.chance - failed) / (1 - failed))


@lru_cache(maxsize=16384)
def steps_for(points: str, goal: Goal) -> tuple[Step, ...]:
    """For Red as the claimant, from the narrowest scope to one that restricts nothing."""
    to_win = goal.to_win
    if keys_of(points) is None or (to_win and not any(letter in points for letter in "RCNP")):
        return ()
    men = men_on(points)
    widths = {at: 0 for letter, at in men if letter.isupper()}
    shares = {at: shares_for(points, at, to_win=to_win) for at in widths}

    def step(share: float, takes_guards: bool) -> Step:
        zones = [
            (letter, zones_for(letter, at)[widths[at]] if at in widths else reach(letter, at))
            for letter, at in men
        ]
        # With each zone's mirror image added, only half of the positions need be solved.
        scopes = (
            scope_with(each, goal, takes_guards=takes_guards)
            for each in ([(letter, zone | mirrored(zone)) for letter, zone in zones], zones)
        )
        scope = min(scopes, key=lambda scope: bitbase_cost(scope).seconds)
        return Step(scope, bitbase_cost(scope), share * _SHARE_TRUE)

    steps = []
    for _ in _widenings(points, widths, shares):
        share = math.prod(shares[at][width] for at, width in widths.items())
        share **= _POWER_FOR_WINS if to_win else 1
        if share >= _LEAST_SHARE:
            steps.append(
                step(share, True) if to_win else step(share * _SHARE_SPARING_GUARDS, False)
            )
    return tuple(steps if to_win else [*steps, step(1, True)])


def _widenings(
    points: str, widths: dict[int, int], shares: dict[int, tuple[float, ...]]
) -> Iterator[None]:
    """Widens one zone after another in `widths`: first what gains most for its growth."""

    def worth(choice: tuple[int, int]) -> float:
        at, wider = choice
        old, new = (zones_for(points[at], at)[each].bit_count() + 1 for each in (widths[at], wider))
        gain = math.log(shares[at][wider] / shares[at][widths[at]])
        return gain / math.log(new / old) if new > old else math.inf

    yield
    while choices := [
        (at, wider) for at, width in widths.items() for wider in range(width + 1, len(shares[at]))
    ]:
        at, widths[at] = max(choices, key=worth)
        yield
