"""What a `Schedule` can be asked for. Each want says what it would do next, and how urgently."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from solver.rules.goals import Question
from solver.search.endgames.planning import Plan, cost_of, plan_for
from solver.search.endgames.steps import Room, Step, next_step
from solver.search.meter import Meter
from solver.tables import Tablebase, cache

#: A short search for a proof, as `Scout.search`. It gives the claims that the proof is waiting for.
Search = Callable[[Meter, float], Sequence[tuple[Question, float]] | None]
Work = Plan | Step | Callable[[Callable[[], bool]], None]

#: A full table answers every claim, so one as small as this is built in place of a bitbase.
_SMALL_TABLE = 3_000_000
_SEARCH_NODES, _SEARCH_SECONDS = 1_000_000, 0.75
#: No bitbase is built faster.
_POSITIONS_PER_SECOND = 500_000_000
#: Searching ends after so many searches in a row that have led to no build.
_MOST_IDLE_SEARCHES = 4
#: The shares of a proof that a search stands for, and the end of the printed line.
_SEARCH_SHARE, _END_SHARE = 0.3, 1.0
_LEAST_SHARE = 0.02
#: Most proofs are cheap, so one that has taken long already is likely to need much more.
_SHARE_OF_SPENT_TO_COME = 0.5
#: So much of that speaks for a wider bitbase, which may save several narrow ones.
_PATIENCE = 0.3
#: A dearer step waits until a search has shown that the proof needs it.
_MOST_SECONDS_UNSEEN = 1.0
#: For a proof that no table would help.
_SECONDS_IF_STUCK = 100.0


class Choice(NamedTuple):
    work: Work
    #: The likely gain for each second.
    urgency: float


class _Option(NamedTuple):
    work: Work
    seconds: float
    #: The share of a proof that it is likely to give.
    gain: float


@dataclass
class Account:
    """For one result. Both halves of a draw share one, as neither counts alone."""

    #: Spent so far.
    seconds: float = 0.0
    #: The seconds that each proof is likely to need still.
    needs: dict["WantedProof", float] = field(default_factory=dict)


@dataclass
class WantedPlan:
    plan: Plan
    weight: float
    _is_tried: bool = False

    def choose(self, tablebase: Tablebase, room: Room) -> Choice | None:
        cost = cost_of(self.plan.missing)
        if not cost.parts:
            cache.mark_asked(tablebase.folder, self.plan.parts)
        if self._is_tried or not cost.parts or not room.fits(cost):
            return None
        return Choice(self.plan, self.weight / cost.seconds)

    def charge(self, work: Work, seconds: float) -> None:
        self._is_tried = True


@dataclass(eq=False)
class WantedProof:
    """The tables for one proof. `end` is a claim that it rests on; `search` finds the rest."""

    end: Question | None
    weight: float = 1.0
    search: Search | None = None
    account: Account = field(default_factory=Account)
    #: What the last search was waiting for, each with the share of its work that it may save.
    _waiting: Sequence[tuple[Question, float]] | None = None
    _tried: set[Work] = field(default_factory=set)
    _built_seconds: float = 0.0
    _idle_searches: int = 0

    def choose(self, tablebase: Tablebase, room: Room) -> Choice | None:
        to_come = _SHARE_OF_SPENT_TO_COME * self.account.seconds
        best = self._best_build(tablebase, room, _SEARCH_SECONDS + _PATIENCE * to_come)
        if self._should_search(best):
            search = partial(self._search, room.seconds * _POSITIONS_PER_SECOND)
            best = _Option(search, _SEARCH_SECONDS, _SEARCH_SHARE)
        needs = self.account.needs
        if best is None:
            needs[self] = _SECONDS_IF_STUCK if self.search else 0.0
            return None
        needs[self] = (best.seconds + to_come) / best.gain
        return Choice(best.work, self.weight / sum(needs.values()))

    def charge(self, work: Work, seconds: float) -> None:
        self.account.seconds += seconds
        if isinstance(work, Plan | Step):
            self._tried.add(work)
            self._built_seconds += seconds
            self._idle_searches = 0

    def _best_build(self, tablebase: Tablebase, room: Room, overhead: float) -> _Option | None:
        claims = [(self.end, _END_SHARE)] if self.end else []
        claims += [(claim, share) for claim, share in self._waiting or () if share >= _LEAST_SHARE]
        options = [
            option._replace(gain=share * option.gain)
            for claim, share in claims
            if (option := _next_for(tablebase, claim, room, overhead))
            and option.work not in self._tried
        ]
        return max(options, key=lambda each: each.gain / (each.seconds + overhead), default=None)

    def _should_search(self, build: _Option | None) -> bool:
        if self.search is None or self._idle_searches >= _MOST_IDLE_SEARCHES:
            return False
        if build is None:
            return True
        if self._waiting is None:
            return build.seconds > _MOST_SECONDS_UNSEEN
        # What has been built may have changed what is needed.
        return self._built_seconds > 0 and self._built_seconds + build.seconds > _SEARCH_SECONDS

    def _search(self, most_positions: float, stop: Callable[[], bool]) -> None:
        assert self.search, "only chosen if there is one"
        self._waiting = self.search(Meter(nodes=_SEARCH_NODES, stop=stop), most_positions)
        self._built_seconds = 0.0
        self._idle_searches += 1
        if self._waiting is None:
            self.end = self.search = None


Want = WantedPlan | WantedProof


def _next_for(tablebase: Tablebase, claim: Question, room: Room, overhead: float) -> _Option | None:
    step = next_step(tablebase, claim, room, overhead)
    if step is None:
        return None
    plan = plan_for(claim.position, tablebase)
    if plan and plan.positions <= _SMALL_TABLE and plan.missing:
        return _Option(plan, plan.seconds, 1.0)
    return _Option(step, step.cost.seconds, step.chance)
