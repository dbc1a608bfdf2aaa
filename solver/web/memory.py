"""Sharing `--memory` among the searches of all tabs."""

import ctypes
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

#: Left for Python and its libraries, the cache of endgame tables, the checker and kept proofs.
_OVERHEAD_MB = 192
_LEAST_SHARE_MB = 2
_LOOK_SECONDS = 0.05


class MemoryPool:
    """Each search takes half of what is free, so that a later one seldom has to wait."""

    def __init__(self, total_mb: int) -> None:
        self._free = max(total_mb - _OVERHEAD_MB, total_mb // 4, _LEAST_SHARE_MB)
        self._returned = threading.Condition()

    @contextmanager
    def share(self, stop: Callable[[], bool]) -> Iterator[int]:
        """The megabytes that a search may use. None at all if it is stopped while it waits."""
        with self._returned:
            while self._free < _LEAST_SHARE_MB and not stop():
                self._returned.wait(_LOOK_SECONDS)
            taken = min(self._free, max(self._free // 2, _LEAST_SHARE_MB))
            self._free -= taken
        try:
            yield taken
        finally:
            if trim := _malloc_trim():
                trim(0)
            with self._returned:
                self._free += taken
                self._returned.notify_all()


@cache
def _malloc_trim() -> Callable[[int], int] | None:
    """glibc keeps what a thread has freed in that thread's own heap, until it is told not to."""
    return getattr(ctypes.CDLL(None), "malloc_trim", None) if sys.platform == "linux" else None
