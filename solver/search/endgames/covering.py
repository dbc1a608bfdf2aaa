"""One bitbase for many questions at once, as where a book goes through an ending line by line."""

from collections import Counter
from collections.abc import Collection, Iterable
from functools import lru_cache
from typing import NamedTuple

from solver.rules.goals import Goal, Question
from solver.search.endgames.bitbase_costs import bitbase_cost
from solver.search.endgames.scopes import scope_with
from solver.search.endgames.steps import Room
from solver.tables.bitbases.index import MOST_ATTACKERS, keys_of
from solver.tables.bitbases.scope import Scope, for_claimant, men_on, mirrored, reach

_MOST_CANDIDATES = 60


class Cover(NamedTuple):
    scope: Scope
    #: On one core.
    seconds: float
    #: How many of the questions it answers.
    answered: int


def best_cover(questions: Iterable[Question], room: Room, tried: Collection[Scope]) -> Cover | None:
    """The unrestricted bitbase that fits `room`, and answers most for its cost."""
    wanted = Counter(filter(None, map(_reachable, questions)))
    wanted = Counter({s: n for s, n in wanted.items() if not any(_is_in(s, old) for old in tried)})
    covers = [
        Cover(scope, cost.seconds, sum(n for each, n in wanted.items() if _is_in(each, scope)))
        for scope, _ in wanted.most_common(_MOST_CANDIDATES)
        if room.fits(cost := bitbase_cost(scope))
    ]
    # A narrow one is repeated by the wider one that follows it, so some cost is added to each.
    return max(covers, key=lambda c: c.answered / (c.seconds + room.seconds / 2), default=None)


def _reachable(question: Question) -> Scope | None:
    """All that can follow from the position, and its mirror images."""
    points = for_claimant(question.position, question.side).points
    men = men_on(points)
    if sum(letter in "RCNPrcnp" for letter, _ in men) > MOST_ATTACKERS + 1 or not _has_keys(points):
        return None
    zones = sorted((letter, reach(letter, at) | mirrored(reach(letter, at))) for letter, at in men)
    return _scope(tuple(zones), question.goal)


@lru_cache(maxsize=16384)
def _has_keys(points: str) -> bool:
    return keys_of(points) is not None


@lru_cache(maxsize=1024)
def _scope(zones: tuple[tuple[str, int], ...], goal: Goal) -> Scope:
    return scope_with(zones, goal)


@lru_cache(maxsize=16384)
def _is_in(scope: Scope, other: Scope) -> bool:
    return scope.goal is other.goal and scope.is_within(other)
