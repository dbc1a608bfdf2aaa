"""The options that every search takes: its limits, and its rules."""

import math
from collections.abc import Callable
from functools import partial
from typing import Annotated

import typer

from solver.cli import options
from solver.search import Activity, Budget
from solver.search.backends.interface import MAX_MATE
from solver.search.budget import MAX_THREADS

mate_option = partial(typer.Option, metavar="N", min=1, max=MAX_MATE)

MaxMate = Annotated[int | None, mate_option("--mate", help="Look no further than N.")]
Cores = Annotated[int, typer.Option("--jobs", min=1, max=MAX_THREADS, help="Cores to use in all.")]


class Limits:
    def __init__(
        self,
        seconds: options.Seconds = 10.0,
        nodes: options.Nodes = None,
        memory: options.Memory = None,
        no_cache: options.NoCache = False,
        rules: options.RulesOnRepetition = None,
    ) -> None:
        self.rules = rules
        self._seconds = None if seconds == math.inf else seconds
        self._nodes, self._memory, self._cache = nodes, memory or Budget().memory_mb, not no_cache
        self.has_default_memory = memory is None

    def budget(
        self, threads: int = 1, on_activity: Callable[[Activity], None] | None = None
    ) -> Budget:
        return Budget(
            seconds=self._seconds,
            nodes=self._nodes,
            memory_mb=self._memory,
            threads=threads,
            cache=self._cache,
            on_activity=on_activity,
        )
