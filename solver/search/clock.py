"""What is left of a budget. Every query takes its limit from here."""

import math
import time
from typing import Protocol

from solver.search.backends.interface import Limit
from solver.search.budget import Budget

_MANY_NODES = 1 << 62
_LEAST_OVERTIME = 2.0
_OVERTIME_ONCE_STOPPED = 0.1


class Counter(Protocol):
    """A back end, or several together."""

    @property
    def nodes(self) -> int:
        """All the work done so far."""


class Clock:
    """Counts the time, and the nodes, against a budget."""

    def __init__(self, budget: Budget, counter: Counter) -> None:
        self._counter = counter
        self.renew(budget)

    def renew(self, budget: Budget) -> None:
        """Start on the time and nodes of another budget."""
        self._started = time.perf_counter()
        self._stop = budget.stop
        self._seconds = math.inf if budget.seconds is None else budget.seconds
        self._nodes = _MANY_NODES if budget.nodes is None else min(budget.nodes, _MANY_NODES)
        self._uncharged = self._counter.nodes

    @property
    def nodes(self) -> int:
        """The nodes charged to the budget."""
        return self._counter.nodes - self._uncharged

    @property
    def seconds(self) -> float:
        return time.perf_counter() - self._started

    def limit(self, nodes: int = _MANY_NODES) -> Limit:
        """The limit for a query that may take up to `nodes` of what is left."""
        nodes = max(0, min(nodes, self._nodes - self.nodes))
        return Limit(nodes, self._seconds - self.seconds, self._stop)

    def overtime(self) -> Limit:
        """The limit for writing out a mate that is proved, which may outlast the budget a little.

        Call `waive` afterwards.
        """
        if self._stop and self._stop():
            return Limit(_MANY_NODES, _OVERTIME_ONCE_STOPPED, None)
        seconds = self._seconds + max(_LEAST_OVERTIME, self._seconds / 4) - self.seconds
        return Limit(_MANY_NODES, seconds, self._stop)

    def waive(self, charged: int) -> None:
        """Forget the nodes spent since `nodes` was `charged`."""
        self._uncharged = self._counter.nodes - charged

    def late(self) -> bool:
        return self.seconds >= self._seconds or bool(self._stop and self._stop())

    def spent(self) -> bool:
        return self.nodes >= self._nodes or self.late()
