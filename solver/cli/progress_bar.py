"""A progress bar on standard error, for the long commands."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress


class ProgressBar:
    """One stage at a time."""

    def __init__(self, progress: "Progress") -> None:
        self._progress = progress
        self._task = progress.add_task("", total=None)

    def begin(self, what: str, total: int | None) -> None:
        self._progress.remove_task(self._task)
        self._task = self._progress.add_task(what, total=total)

    def advance(self) -> None:
        self._progress.advance(self._task)


@contextmanager
def progress_bar() -> Iterator[ProgressBar | None]:
    """`None` unless standard error is a terminal. Text printed meanwhile goes above the bar."""
    if not sys.stderr.isatty():
        yield None
        return
    from rich import progress
    from rich.console import Console

    with progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
        "left",
        console=Console(stderr=True, soft_wrap=True),
        transient=True,
        refresh_per_second=4,
        speed_estimate_period=300,
        redirect_stdout=sys.stdout.isatty(),
    ) as shown:
        yield ProgressBar(shown)
