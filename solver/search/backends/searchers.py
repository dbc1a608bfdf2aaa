"""The kernel's searchers, kept for the next puzzle so that it allocates nothing."""

from dataclasses import dataclass

from solver.proof.certificate import MOST_NODES
from solver.rules import InputError
from solver.search import _kernel
from solver.text import Message

# A quarter of the memory, and this much more, is kept for a certificate on its way to the checker.
_CERTIFICATE_EXTRA_MB = 56
_BYTES_PER_CERTIFICATE_NODE = 200
_MOST_IDLE = 6
# Up to here a searcher's tables take a few megabytes. It keeps the pages that it has touched.
_FEW_NODES = 100_000


@dataclass(slots=True, eq=False)
class Searcher:
    memory_mb: int
    threads: int
    handle: "_kernel.Searcher"
    has_grown: bool = False


_idle: list[Searcher] = []


def borrow(memory_mb: int, threads: int) -> Searcher:
    """It must be restarted. The memory of a large idle one is given up before a new one is made."""
    for searcher in reversed(_idle.copy()):
        if (searcher.memory_mb, searcher.threads) == (memory_mb, threads) and _take(searcher):
            return searcher
    _drop_grown()
    certificate_bytes = (memory_mb // 4 + _CERTIFICATE_EXTRA_MB) << 20
    certificate_nodes = min(certificate_bytes // _BYTES_PER_CERTIFICATE_NODE, MOST_NODES)
    try:
        handle = _kernel.create((memory_mb << 20) // 4 * 3, certificate_nodes, threads)
    except MemoryError:
        raise InputError(
            Message(
                "this machine cannot provide {megabytes} MB of memory",
                code="no-memory",
                megabytes=memory_mb,
            )
        ) from None
    return Searcher(memory_mb, threads, handle)


def give_back(searcher: Searcher) -> None:
    """At most one that has grown is kept."""
    searcher.has_grown |= _kernel.nodes(searcher.handle) > _FEW_NODES
    if searcher.has_grown:
        _drop_grown()
    _idle.append(searcher)
    del _idle[:-_MOST_IDLE]


def _drop_grown() -> None:
    for searcher in _idle.copy():
        if searcher.has_grown:
            _take(searcher)


def _take(searcher: Searcher) -> bool:
    """False if another thread was first. The removal is one step, so this needs no lock."""
    try:
        _idle.remove(searcher)
    except ValueError:
        return False
    return True
