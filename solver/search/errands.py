"""Handing the open parts of one proof to other machines, and merging what they bring back.

What comes back is believed no more than the store is: the proof is written out and checked here.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from solver.rules import MoveLike, Position
from solver.rules.goals import Question
from solver.rules.lines import legal_part, position_after, positions_along
from solver.search.budget import Budget
from solver.search.deciding.decision import Decision
from solver.search.meter import Meter
from solver.search.stores import Stores
from solver.tables import open_tablebase
from solver.text import Message

#: An errand gets this share of the time so far, within these seconds. None starts before the least.
_SHARE, _LEAST_SECONDS, _MOST_SECONDS = 1 / 4, 1.0, 60.0
#: And at least so many times as long as its snapshot took to make.
_TIMES_THE_SNAPSHOT = 30
#: A helper takes its positions in turn, each first for so many nodes, and then for twice as many.
_FIRST_TURN = 2000
#: A draw needs two claims.
_MOST_CLAIMS = 2


class Helpers(Protocol):
    """Other machines, which work while this one does."""

    #: On one of them, whether its job is no longer wanted.
    stop: Callable[[], bool]

    def threads(self) -> int: ...

    def start(self, function: Callable[[Any], Any], item: Any) -> object:
        """Gives a name for the job."""

    def take_finished(self) -> dict[object, Any]:
        """The results by name, with None for a job whose worker died. It does not wait."""

    def cancel(self) -> None: ...


class Errand(NamedTuple):
    questions: list[Question]
    snapshot: bytes
    budget: Budget
    tables: bool


class Findings(NamedTuple):
    changes: bytes
    #: The files of the endgame tables on which they may rest.
    tables: set[str]


class Errands:
    """Those of one decision. Call `pause` between its rounds. Without helpers it does nothing."""

    def __init__(
        self,
        helpers: Helpers | None,
        stores: Stores,
        meter: Meter,
        position: Position,
        printed: Sequence[Sequence[MoveLike]],
        decision: Decision,
    ) -> None:
        self._helpers = helpers if stores.has_kernel else None
        self._stores, self._meter = stores, meter
        self._position, self._decision = position, decision
        self._printed = [legal_part(position, line) for line in printed] if helpers else []
        self._tables = stores.uses_tables
        self._running: dict[object, list[Question]] = {}

    def pause(self) -> None:
        if self._helpers and self._meter.seconds >= _LEAST_SECONDS:
            for name, findings in self._helpers.take_finished().items():
                del self._running[name]
                if findings:
                    self._take(findings)
            if self._meter.seconds_left > _LEAST_SECONDS:
                self._hand_out(self._helpers)

    def close(self) -> None:
        if self._helpers:
            self._helpers.cancel()

    def _take(self, findings: Findings) -> None:
        from solver.search.store.stored_search import files_in

        folder = open_tablebase().folder
        if missing := findings.tables - files_in(folder):
            if self._tables:
                folder.note(
                    Message(
                        "a worker has the table {name}, without which its proofs cannot be "
                        "checked here, so the workers go on without tables",
                        code="worker-tables",
                        name=min(missing),
                    )
                )
            self._tables = False
            return
        folder.note_read(findings.tables)
        try:
            self._stores.outcome_state.take(findings.changes)
        except (ValueError, MemoryError):
            self._stores.outcome_state.clear()

    def _hand_out(self, helpers: Helpers) -> None:
        threads, meter = helpers.threads(), self._meter
        if threads <= len(self._running):
            return
        taken = {question for share in self._running.values() for question in share}
        new = [question for question in self._open(threads) if question not in taken]
        free = min(threads - len(self._running), len(new))
        if not free:
            return
        started = time.monotonic()
        snapshot = self._stores.outcome_state.lend()
        least = max(_LEAST_SECONDS, _TIMES_THE_SNAPSHOT * (time.monotonic() - started))
        seconds = max(least, min(meter.seconds * _SHARE, _MOST_SECONDS))
        budget = Budget(
            seconds=min(seconds, meter.seconds_left / 2),
            memory_mb=self._stores.memory_mb,
            stop=helpers.stop,
        )
        for share in (new[first::free] for first in range(free)):
            name = helpers.start(run_errand, Errand(share, snapshot, budget, self._tables))
            self._running[name] = share

    def _open(self, threads: int) -> list[Question]:
        """The ends of the busiest lines, and the other replies along those and the printed ones.

        This machine's search keeps to the hardest reply, but the proof will need them all.
        """
        busiest = self._decision.open_questions(2 * threads + 1)
        claims = list(dict.fromkeys((side, goal) for _, side, goal in busiest))[:_MOST_CLAIMS]
        lines = [(line, *claim) for claim in claims for line in self._printed] + busiest
        ends = [
            Question(position_after(self._position, line), side, goal)
            for line, side, goal in busiest
        ]
        on_a_line, replies = set(), []
        for line, side, goal in lines:
            for position in positions_along(self._position, line):
                question = Question(position, side, goal)
                if question not in on_a_line and position.side is not side:
                    after = map(position.play_unchecked, position.legal_moves())
                    replies += [Question(each, side, goal) for each in after]
                on_a_line.add(question)
        found = dict.fromkeys([*ends[1:], *(each for each in replies if each not in on_a_line)])
        glance = self._meter.part(most_nodes=0)
        return [question for question in found if self._stores.graph.prove(question, glance)]


def run_errand(errand: Errand) -> Findings | None:
    """On a helper. It builds no table, runs no checker, and leaves the store alone."""
    from solver.search.store.stored_search import tables_read

    stores = Stores(errand.budget, errand.tables, None, errand.questions[0].goal.rules)
    if not stores.has_kernel:
        return None
    try:
        stores.outcome_state.merge(errand.snapshot)
    except MemoryError:
        return None
    meter, still_open, nodes = Meter.of(errand.budget), errand.questions, _FIRST_TURN
    while still_open and not meter.is_late() and meter.nodes_left >= _FIRST_TURN:
        still_open = [
            each for each in still_open if stores.graph.prove(each, meter.part(most_nodes=nodes))
        ]
        nodes *= 2
    tables = tables_read(open_tablebase().folder) if errand.tables else set()
    return Findings(stores.outcome_state.changes() or b"", tables)
