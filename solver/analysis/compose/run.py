"""Composing new puzzles.

Attempts are numbered, each depends on its number alone, and their results are taken in order. So
the number of jobs changes only how soon they come, and a budget only where they end.
"""

import math
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import count as numbers_from
from typing import Generic, TypeVar

from solver.analysis.common.puzzle import ProvedPuzzle
from solver.analysis.common.records import not_searched
from solver.analysis.common.twins import Twins
from solver.analysis.compose.attempt import Attempt, make_attempt
from solver.analysis.compose.material import PieceSet
from solver.analysis.compose.spec import Spec, obstacle
from solver.analysis.compose.tables import built_table, suits_a_table
from solver.analysis.patterns.catalogue import pattern_named
from solver.formats import BadRecord, Record
from solver.proof import Mode
from solver.rules import InputError, Position
from solver.runtime.workers import WorkerDied, ordered_map
from solver.search import Budget
from solver.search.meter import Meter
from solver.text import Message

_Puzzle = TypeVar("_Puzzle")

LONGEST = 100
#: Without a budget, the search ends after so many seconds without a new puzzle.
PATIENCE = 30.0
#: After so many attempts in a row without a new puzzle, one with a blemish will do.
_STRICT_ATTEMPTS = 25


@dataclass(slots=True, kw_only=True)
class Composed(Generic[_Puzzle]):
    puzzles: list[_Puzzle] = field(default_factory=list)
    #: Why there are fewer than were asked for, as a `Message` with a code; else empty.
    shortfall: str = ""
    attempts: int = 0
    #: How many sound puzzles were dropped as twins of an earlier or an avoided one.
    twins: int = 0
    nodes: int = 0
    seconds: float = 0.0


def compose(
    mate: int,
    count: int = 1,
    budget: Budget | None = None,
    *,
    seed: int = 0,
    mode: Mode = Mode.ANY,
    material: str | None = None,
    pattern: str | None = None,
    study: bool = False,
    avoid: Iterable[Record | BadRecord | Position] = (),
    jobs: int = 1,
    on_puzzle: Callable[[ProvedPuzzle], None] | None = None,
) -> Composed[ProvedPuzzle]:
    """Up to `count` new mates in `mate`, each sound, checked, and without an idle piece.

    `budget` is for all of them. If it is absent or sets no limit, the search goes on for as long
    as new puzzles come. The other arguments are the flags of `xq compose`.
    """
    if not 1 <= mate <= LONGEST or count < 1:
        raise InputError(
            Message(
                "compose at least one puzzle, of 1 to {longest} moves",
                code="usage",
                longest=LONGEST,
            )
        )
    pieces = PieceSet() if material is None else PieceSet.parse(material)
    named = None if pattern is None else pattern_named(pattern)
    spec = Spec(mate, Mode(mode), pieces, named, seed, study=study)
    if study and not (pieces.is_exact and spec.mode is Mode.ANY):
        raise InputError(
            Message(
                "--study needs the --material of both sides, such as KNPvKAA, and no --checks",
                code="usage",
            )
        )
    twins = Twins.of(avoid)
    return _Run(spec, count, budget or Budget(seconds=None), twins, on_puzzle).composed(jobs)


class _Run:
    def __init__(
        self,
        spec: Spec,
        count: int,
        budget: Budget,
        twins: Twins,
        on_puzzle: Callable[[ProvedPuzzle], None] | None,
    ) -> None:
        self._spec, self._count, self._budget = spec, count, budget
        self._twins, self._on_puzzle = twins, on_puzzle
        self._meter, self._result = Meter.of(budget), Composed[ProvedPuzzle]()
        self._patience = PATIENCE if budget.seconds is None and budget.nodes is None else math.inf
        self._since_last_find = Meter(self._patience, stop=budget.stop)

    def composed(self, jobs: int) -> Composed[ProvedPuzzle]:
        result = self._result
        result.shortfall = obstacle(self._spec) or ""
        for lenient in (False, True):
            if result.shortfall or len(result.puzzles) == self._count:
                break
            self._spec = self._spec._replace(lenient=lenient)
            if not self._spec.from_table and suits_a_table(self._spec):
                self._spec = self._spec._replace(from_table=True)
                refusal = built_table(
                    self._spec.material, self._meter, self._budget.memory_mb, jobs
                )
                result.shortfall = refusal or ""
                self._since_last_find = Meter(self._patience, stop=self._budget.stop)
            result.shortfall = result.shortfall or self._make_attempts(jobs)
        result.nodes, result.seconds = self._meter.nodes, self._meter.seconds
        return result

    def _make_attempts(self, jobs: int) -> str:
        """Until there are enough, or strict ones dry up. If the budget ends first, says so."""
        # A function cannot be sent to a worker. There `stop` is asked between attempts.
        clock = Meter(self._meter.seconds_left, stop=self._budget.stop if jobs == 1 else None)
        attempt, fruitless = partial(make_attempt, self._spec, clock, self._patience), 0
        with closing(ordered_map(attempt, numbers_from(self._result.attempts), jobs)) as attempts:
            for made in attempts:
                if isinstance(made, WorkerDied):
                    return not_searched(made)
                if made is None or made.nodes > self._meter.nodes_left:
                    break
                fruitless = 0 if self._take(made) else fruitless + 1
                if len(self._result.puzzles) == self._count:
                    return ""
                if self._since_last_find.is_late():
                    break
                if fruitless == _STRICT_ATTEMPTS and not self._spec.lenient:
                    return ""
        return self._why_short()

    def _take(self, made: Attempt) -> bool:
        result, puzzle = self._result, made.puzzle
        result.attempts += 1
        self._meter.charge(made.nodes)
        if puzzle is None:
            return False
        if self._twins.holds(puzzle.position, puzzle.line, by_moves=not self._spec.lenient):
            result.twins += 1
            return False
        self._twins.add(puzzle.position, puzzle.line)
        # Figures alone, so that it suits a book in any language and gives nothing away.
        title = f"{self._spec.mate}-{self._spec.seed}-{len(result.puzzles) + 1}"
        result.puzzles.append(replace(puzzle, title=title))
        self._since_last_find = Meter(self._patience, stop=self._budget.stop)
        if self._on_puzzle:
            self._on_puzzle(result.puzzles[-1])
        return True

    def _why_short(self) -> Message:
        result = self._result
        if result.twins > len(result.puzzles):
            return Message(
                "the budget ran out, and {twins} of the puzzles made are twins of others: "
                "there may be no more of this kind",
                code="only-twins",
                twins=result.twins,
            )
        if result.puzzles or result.attempts < _STRICT_ATTEMPTS:
            return Message("the budget ran out: give a larger --time", code="out-of-budget")
        return Message(
            "the budget ran out, and none of {attempts} attempts gave a sound puzzle with a use "
            "for every piece: try another length, material or pattern",
            code="none-found",
            attempts=result.attempts,
        )
