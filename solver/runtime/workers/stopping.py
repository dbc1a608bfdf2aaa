"""Dask cannot stop a task that is running, so a long task must ask whether it is still wanted."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_is_cancelled: ContextVar[Callable[[], bool]] = ContextVar("is_cancelled")


def job_abandoned() -> bool:
    """For a budget's `stop`: whether this is a Dask worker whose client has left."""
    is_cancelled = _is_cancelled.get(None)
    return is_cancelled is not None and is_cancelled()


@contextmanager
def watching(is_cancelled: Callable[[], bool]) -> Iterator[None]:
    token = _is_cancelled.set(is_cancelled)
    try:
        yield
    finally:
        _is_cancelled.reset(token)
