"""How much a search may spend."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from solver.rules import InputError
from solver.text import Message

MAX_THREADS = 256
MAX_MEMORY_MB = 1 << 20


class OutOfBudgetError(Exception):
    """The budget ended before a `Prover` had the answer. Nothing follows about the position."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Budget:
    """Limits for one position. `None` is no limit."""

    seconds: float | None = 10.0
    nodes: int | None = None
    memory_mb: int = 256
    threads: int = 1
    #: Asked every few milliseconds during a search; a true answer ends the budget.
    stop: Callable[[], bool] | None = None

    def __post_init__(self) -> None:
        if self.seconds is not None and (math.isnan(self.seconds) or self.seconds < 0):
            raise InputError(
                Message(
                    "the time must be 0 or more seconds, not {value}",
                    code="bad-time",
                    value=self.seconds,
                )
            )
        if self.nodes is not None and self.nodes < 0:
            raise InputError(
                Message(
                    "the number of nodes must be 0 or more, not {value}",
                    code="bad-nodes",
                    value=self.nodes,
                )
            )
        if not 0 <= self.memory_mb <= MAX_MEMORY_MB:
            raise InputError(
                Message(
                    "the memory must be 0 to {most} MB, not {value}",
                    code="bad-memory",
                    most=MAX_MEMORY_MB,
                    value=self.memory_mb,
                )
            )
        if not 1 <= self.threads <= MAX_THREADS:
            raise InputError(
                Message(
                    "the threads must number 1 to {most}, not {value}",
                    code="bad-threads",
                    most=MAX_THREADS,
                    value=self.threads,
                )
            )
