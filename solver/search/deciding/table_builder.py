"""Building the endgame tables that are worth their time.

Time is reckoned from nodes and from estimates, so that a node limit gives one answer.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from solver.rules import Move, Position
from solver.rules.goals import Question
from solver.rules.lines import positions_along
from solver.search.meter import Meter
from solver.search.stores import Stores
from solver.tables import Tablebase, cache, open_tablebase, probe, table_name

if TYPE_CHECKING:
    from solver.search.deciding.forecast import Forecast
    from solver.search.endgames import Plan
    from solver.search.endgames.steps import Step
    from solver.tables.bitbases.scope import Scope

_NODES_PER_SECOND = 2_000_000
# No table, and no bitbase, is built faster. This is much quicker to ask than a plan.
_POSITIONS_PER_SECOND, _BITS_PER_SECOND = 30_000_000, 300_000_000
# A position's own table settles everything, so it may take most of the time that is left, and
# ten times what the search has taken. The search goes first because a short mate needs no table.
_OWN_SHARE, _OWN_PATIENCE = 0.85, 10
# A table further on may take this many times the work that was spent inside it, and all such
# tables together this many times the whole search.
_GAIN, _FURTHER_PATIENCE = 50, 4
# A bitbase may take this many times that work, times its chance to settle it. Where its goal has
# had less than this share of the search, the work counts for less: the book claims the other.
_BITBASE_GAIN, _SHARE_OF_A_MAIN_GOAL = 15, 2 / 3
_FURTHER_SHARE = 0.7
# One bitbase for many questions may take so many times the share of those that it answers. An
# ending needs four, so each is also kept to a share of the whole time, and of what is left.
_COVER_GAIN, _COVER_SHARE, _COVER_SHARE_OF_REST = 2, 0.12, 0.4
_LEAST_ANSWERED, _MOST_SECONDS_PER_ANSWER = 30, 1
_CANDIDATES = 24
_LEAST_SECONDS = 0.02  # Planning a table and writing its files take this, however small it is.
# A table has lengths, and serves both sides. So one that is this quick is preferred to a bitbase.
_QUICK_SECONDS = 0.1
# With its checking; and how many times its estimate a build may take.
_LONGEST_TURN_SECONDS, _MOST_OVERRUN = 30, 10
_LARGEST_TO_SUGGEST = 1_000_000_000


class Advice(NamedTuple):
    #: The position's own table, if that is the one to build.
    missing_table: str | None = None
    build_command: str | None = None
    build_seconds: float | None = None
    build_bytes: int | None = None


class TableBuilder:
    """`expected` are the claims that a book makes. They are read only if a build is weighed."""

    def __init__(self, stores: Stores, meter: Meter, expected: Iterable[Question] = ()) -> None:
        self._stores, self._meter, self._expected = stores, meter, expected
        self._tried: set[Position] = set()
        self._failed: set[Question] = set()
        self._covered: list[Scope] = []
        self._seconds_built, self._seconds_at_first = 0.0, self._seconds_left()

    def build_for(self, position: Position) -> bool:
        """Build its own table, or else those in which the graph is stuck. True if any was."""
        stores = self._stores
        if not stores.uses_tables or not stores.has_kernel:
            return False
        self._mark_in_use(0)
        searched = self._meter.nodes / _NODES_PER_SECOND - self._seconds_built
        affordable = _OWN_SHARE * self._seconds_left()
        if self._build_table(position, min(affordable, _OWN_PATIENCE * searched)):
            return True
        # A bitbase could settle the position before its own table does, and say less.
        with_bitbases = self._plan_within(position, affordable) is None
        return self._build_further(searched, with_bitbases)

    def build_for_many(self, questions: Sequence[Question]) -> bool:
        """Build a bitbase that answers so many of them that it is worth their share of the time."""
        from solver.search.endgames import build_scope_in_passing
        from solver.search.endgames.covering import best_cover
        from solver.search.endgames.steps import Room

        stores = self._stores
        if not stores.uses_tables or not stores.has_kernel:
            return False
        left = min(self._seconds_left(), _MOST_SECONDS_PER_ANSWER * len(questions))
        seconds = min(_COVER_SHARE * self._seconds_at_first, _COVER_SHARE_OF_REST * left)
        room = Room(stores.memory_mb << 20, cache.limit_bytes(), seconds)
        cover = best_cover(questions, room, self._covered)
        if cover is None or cover.answered < _LEAST_ANSWERED:
            return False
        if cover.seconds > _COVER_GAIN * left * cover.answered / len(questions):
            return False
        self._covered.append(cover.scope)
        self._mark_in_use(cover.seconds)
        if build_scope_in_passing(cover.scope, self._meter, stores.threads):
            self._charge(cover.seconds)
        return True

    def advice(self, position: Position, hint: Sequence[Move]) -> Advice:
        """For an open position: its own table, or else the first one along the printed line."""
        if not self._stores.uses_tables or not self._stores.has_kernel:
            return Advice()
        for reached in positions_along(position, hint):
            if probe(reached):
                break
            plan = _plan(open_tablebase(), reached)
            is_own = reached == position
            if plan and (is_own or plan.positions <= _LARGEST_TO_SUGGEST) and not plan.refusal():
                name, built = plan.name if is_own else None, plan.of_command
                return Advice(name, plan.command, round(built.seconds, 1), built.disk_bytes)
        return Advice()

    @cached_property
    def forecast(self) -> "Forecast":
        from solver.search.deciding.forecast import Forecast  # Imported late: it needs the kernel.

        forecast = Forecast()
        forecast.expect(self._expected)
        return forecast

    def _build_further(self, searched: float, with_bitbases: bool) -> bool:
        """The tables with the most work in them come first."""
        built, patience = False, float(_FURTHER_PATIENCE)
        largest = _FURTHER_SHARE * self._seconds_left() * _BITS_PER_SECOND
        per_node = _GAIN * _BITS_PER_SECOND / _NODES_PER_SECOND
        graph, rules = self._stores.graph, self._stores.rules
        for question, nodes in graph.table_candidates(rules, _CANDIDATES, largest, per_node):
            worth = min(_FURTHER_SHARE * self._seconds_left(), _GAIN * nodes / _NODES_PER_SECOND)
            allowed = min(worth, patience * searched - self._seconds_built)
            if allowed < _LEAST_SECONDS or self._meter.is_spent():
                break
            if not with_bitbases or self._plan_within(question.position, _QUICK_SECONDS):
                built |= self._build_table(question.position, allowed)
                continue
            step = self._step_for(question)
            if step is None or not self._pays(question, step, nodes):
                continue
            if step.cost.seconds <= allowed:
                built |= self._build_bitbase(question, step)
            elif step.cost.seconds <= worth:
                # The lesser ones must leave time to be saved up for this one.
                patience = _FURTHER_PATIENCE / 2
        return built

    def _pays(self, question: Question, step: "Step", nodes: int) -> bool:
        """Whether a bitbase is likely enough to save what `nodes` of work have not settled."""
        weight = min(1, self._stores.graph.share_of(question.goal) / _SHARE_OF_A_MAIN_GOAL)
        if_true = _BITBASE_GAIN * step.chance * weight * nodes / _NODES_PER_SECOND
        # The forecast takes a search, and most bitbases are too dear even for a true claim.
        seconds = step.cost.seconds
        return seconds <= if_true and seconds <= if_true * self.forecast.chance(question)

    def _plan_within(self, position: Position, seconds: float) -> "Plan | None":
        plan = None if position in self._tried else _plan(open_tablebase(), position)
        if plan is None or plan.positions > seconds * _POSITIONS_PER_SECOND:
            return None
        fits = plan.memory_bytes <= self._stores.memory_mb << 20
        return plan if fits and 0 < plan.seconds <= seconds else None

    def _build_table(self, position: Position, allowed: float) -> bool:
        plan = self._plan_within(position, allowed)
        if plan is None or self._meter.is_spent():
            return False
        from solver.search.endgames.providing import build_in_passing

        self._tried.add(position)
        stores, seconds = self._stores, plan.seconds
        is_ready = build_in_passing(position, self._meter, stores.memory_mb, stores.threads)
        if is_ready:
            self._charge(seconds)
        return is_ready

    def _step_for(self, question: Question) -> "Step | None":
        from solver.search.endgames import step_in_passing

        if question in self._failed:
            return None
        return step_in_passing(question, self._stores.memory_mb)

    def _build_bitbase(self, question: Question, step: "Step") -> bool:
        from solver.search.endgames import build_scope_in_passing

        self._mark_in_use(step.cost.seconds)
        if build_scope_in_passing(step.scope, self._meter, self._stores.threads):
            self._charge(step.cost.seconds)
            return True
        self._failed.add(question)
        return False

    def _mark_in_use(self, building_seconds: float) -> None:
        """Keep the graph's tables from being removed, until after the next turn or build."""
        meter = self._meter
        seconds = min(_LONGEST_TURN_SECONDS + _MOST_OVERRUN * building_seconds, meter.seconds_left)
        grace = min(meter.grace_seconds, _LONGEST_TURN_SECONDS)
        cache.mark_in_use(open_tablebase().folder, self._stores.graph.made_at, seconds + grace)

    def _charge(self, seconds: float) -> None:
        self._seconds_built += seconds
        self._meter.charge(int(seconds * _NODES_PER_SECOND))

    def _seconds_left(self) -> float:
        """Of one core's work."""
        return min(
            self._meter.seconds_left * self._stores.threads,
            self._meter.nodes_left / _NODES_PER_SECOND,
        )


@lru_cache(maxsize=256)
def _plan(tablebase: Tablebase, position: Position) -> "Plan | None":
    if table_name(position) is None:
        return None
    from solver.search.endgames import plan_for  # Imported late: few positions have a table.

    return plan_for(position, tablebase)
