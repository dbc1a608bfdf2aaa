from collections.abc import Callable
from typing import Protocol, TypeVar

_T_co = TypeVar("_T_co", covariant=True)

class Searcher: ...

class _Query(Protocol[_T_co]):
    def __call__(
        self,
        searcher: Searcher,
        points: str,
        moves_left: int,
        checks_only: bool,
        nodes: int,
        seconds: float,
        stop: Callable[[], bool] | None,
        size: int = ...,
        /,
    ) -> _T_co: ...

attack: _Query[tuple[int, int, int]]
defend: _Query[tuple[int, int, int]]
hunt: _Query[tuple[int, int, int]]
keys: _Query[tuple[int, bytes]]
certificate: _Query[tuple[int, int, bytes] | None]

def create(table_bytes: int, threads: int, /) -> Searcher: ...
def restart(searcher: Searcher, /) -> None: ...
def nodes(searcher: Searcher, /) -> int: ...
def perft(points: str, depth: int, /) -> int: ...
