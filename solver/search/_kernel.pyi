from collections.abc import Callable
from typing import Protocol, TypeVar

from solver.search._kernel_cycles import *  # noqa: F403
from solver.search._kernel_endgame import *  # noqa: F403

_T_co = TypeVar("_T_co", covariant=True)

class Searcher: ...

class _Query(Protocol[_T_co]):
    def __call__(
        self,
        searcher: Searcher,
        points: str,
        moves_left: int,
        checks_only: bool,
        first_moves: bytes,
        tables: object,
        table_nodes: bool,
        nodes: int,
        seconds: float,
        stop: Callable[[], bool] | None,
        /,
    ) -> _T_co: ...

attack: _Query[tuple[int, int, int]]
defend: _Query[tuple[int, int, int]]
dfpn: _Query[tuple[int, int, int]]
keys: _Query[tuple[int, bytes]]
certificate: _Query[tuple[int, int, bytes] | None]

def create(table_bytes: int, certificate_nodes: int, threads: int, /) -> Searcher: ...
def restart(searcher: Searcher, checks_only: bool, /) -> None: ...
def load_network(weights: bytes, /) -> None: ...
def nodes(searcher: Searcher, /) -> int: ...
def perft(points: str, depth: int, /) -> int: ...
