"""Choosing the puzzles of a book or a worksheet."""

import math
from collections import Counter
from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from solver.analysis.book.choosing import book_puzzle
from solver.analysis.book.contents import UNWANTED, Book, BookPuzzle, Item, LeftOut
from solver.analysis.book.plan import BookPlan, Order
from solver.analysis.book.tails import tail_puzzle
from solver.analysis.common.records import map_records
from solver.analysis.common.twins import Twins
from solver.formats import BadRecord, Record
from solver.formats.common.fields.roles import Role, first_text
from solver.runtime.workers import processes_for
from solver.search import Budget
from solver.text import Message

_REPEAT = LeftOut(
    "repeat", Message("the book has this puzzle, or its twin, already", code="repeat")
)

Choice = Item | LeftOut | BadRecord


def book(
    records: Iterable[Record | BadRecord],
    plan: BookPlan | None = None,
    budget: Budget | None = None,
    *,
    jobs: int = 1,
    on_record: Callable[[Record | BadRecord, Choice], None] | None = None,
) -> Book:
    """Take sound puzzles and drills, until the plan is met or the records end.

    `budget` is for each record. `on_record` hears what became of each, and why.
    """
    plan, budget = plan or BookPlan(), budget or Budget()
    chosen, selection = Book(), _Selection(plan, budget)
    processes, records = processes_for(records, jobs)
    # A function cannot be sent to a worker. There `stop` is asked between records.
    own_budget = budget if processes == 1 else replace(budget, stop=None, on_activity=None)
    job = partial(_choose, plan, own_budget)
    with closing(map_records(job, records, processes, selection.request)) as results:
        for result in results:
            record: Record | BadRecord
            choice: Choice
            if isinstance(result, BadRecord):
                record = choice = result
            else:
                record, choice = result[0], selection.taken(*result)
            if isinstance(choice, Item):
                chosen.puzzles.append(replace(choice, title=_title(choice, record, plan)))
            else:
                chosen.left_out[choice.verdict if isinstance(choice, LeftOut) else "invalid"] += 1
            if on_record:
                on_record(record, choice)
            is_full = len(chosen.puzzles) == plan.limit or selection.has_filled_its_quotas()
            if is_full or (budget.stop and budget.stop()):
                break
    order = Order(plan.order or (Order.DIFFICULTY if plan.quotas else Order.SOURCE))
    # A draw has no length, and comes after those that have one.
    if order is Order.DIFFICULTY:
        chosen.puzzles.sort(key=lambda puzzle: (puzzle.difficulty.score, puzzle.mate or math.inf))
    elif order is Order.LENGTH:
        chosen.puzzles.sort(key=lambda puzzle: (puzzle.mate or math.inf, puzzle.difficulty.score))
    if len(chosen.puzzles) != plan.limit:
        chosen.lacking = dict(sorted((Counter(plan.quotas) - selection.counts).items()))
    return chosen


class _Answer(NamedTuple):
    choice: Item | LeftOut
    #: Those that were wanted when the record was sent.
    lengths: set[int]


class _Selection:
    """Keeps the quotas and weeds out twins, in the order of the records."""

    def __init__(self, plan: BookPlan, budget: Budget) -> None:
        self._plan, self._budget = plan, budget
        self.counts = Counter[int]()
        # A plain book is its source, repeats and all. Only a selection is weeded.
        self._twins = Twins() if plan.quotas or plan.tails else None

    def request(self, record: Record) -> tuple[Record, set[int]]:
        return record, self._open_lengths()

    def has_filled_its_quotas(self) -> bool:
        return bool(self._plan.quotas) and not self._open_lengths()

    def taken(self, record: Record, answer: _Answer) -> Item | LeftOut:
        choice = answer.choice
        if answer.lengths != self._open_lengths() and choice != UNWANTED:
            # A quota has filled since a worker got it. The book must not depend on `jobs`.
            choice = _choose(self._plan, self._budget, self.request(record)).choice
        if not isinstance(choice, BookPuzzle):
            return choice
        if self._twins:
            if self._twins.holds(choice.position, choice.line):
                return _REPEAT
            self._twins.add(choice.position, choice.line)
        self.counts[choice.mate] += 1
        return choice

    def _open_lengths(self) -> set[int]:
        quotas = self._plan.quotas
        full = {length for length, count in quotas.items() if self.counts[length] >= count}
        return {*self._plan.lengths, *quotas} - full


def _choose(plan: BookPlan, budget: Budget, request: tuple[Record, set[int]]) -> _Answer:
    record, lengths = request
    if plan.quotas and not lengths:
        return _Answer(UNWANTED, lengths)
    plan = replace(plan, lengths=lengths)
    choice = book_puzzle(record, plan, budget)
    if plan.tails and isinstance(choice, LeftOut):
        tail = tail_puzzle(record, plan, budget)
        # What is wrong with the record itself says more than that it has no good tail.
        if isinstance(tail, BookPuzzle) or (tail and choice is UNWANTED):
            choice = tail
    return _Answer(choice, lengths)


def _title(puzzle: Item, record: Record | BadRecord, plan: BookPlan) -> str:
    """A record that has no title goes by its id, which would tell a student nothing."""
    is_id = isinstance(record, Record) and puzzle.title == first_text(Role.ID, record.extra)
    return puzzle.title if plan.titles and not is_id else ""
