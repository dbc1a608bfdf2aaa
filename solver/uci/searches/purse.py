"""The budget of one `go`, handed out in shares."""

import math
import time
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from solver.search import Budget


class Share(NamedTuple):
    """A part of what is left, with ceilings that hold even when the budget has none."""

    part: float
    most_seconds: float = math.inf
    most_nodes: float = math.inf

    def divided(self, parts: int) -> "Share":
        return Share(self.part / parts, self.most_seconds / parts, self.most_nodes / parts)


class Purse:
    def __init__(self, budget: Budget, stopped: Callable[[], bool]) -> None:
        self._budget, self._stopped = budget, stopped
        self._deadline = time.monotonic() + (math.inf if budget.seconds is None else budget.seconds)
        self._most_nodes = math.inf if budget.nodes is None else budget.nodes
        #: Whoever spends a share adds its nodes here.
        self.nodes = 0

    def take(self, share: Share) -> Budget:
        seconds = min(self.seconds_left() * share.part, share.most_seconds)
        nodes = min(max(0, self._most_nodes - self.nodes) * share.part, share.most_nodes)
        if self._budget.seconds is None and self._budget.nodes is not None:
            seconds = math.inf  # So that a limit of nodes alone always gives the same answer.
        return replace(
            self._budget,
            seconds=None if math.isinf(seconds) else seconds,
            nodes=None if math.isinf(nodes) else int(nodes),
            stop=self._is_over,
        )

    def seconds_left(self) -> float:
        return 0.0 if self._stopped() else max(0.0, self._deadline - time.monotonic())

    def is_empty(self) -> bool:
        return self._is_over() or self.nodes >= self._most_nodes

    def _is_over(self) -> bool:
        return self.seconds_left() == 0
