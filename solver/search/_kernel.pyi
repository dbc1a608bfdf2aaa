from collections.abc import Callable
from typing import Protocol, TypeVar

_T_co = TypeVar("_T_co", covariant=True)

# Mates: kernel/python/mate_functions.cpp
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
best_line: _Query[bytes]
keys: _Query[tuple[int, bytes]]
certificate: _Query[tuple[int, int, bytes] | None]
refutation: _Query[bytes | None]

def create(table_bytes: int, certificate_nodes: int, threads: int, /) -> Searcher: ...
def restart(searcher: Searcher, checks_only: bool, /) -> None: ...
def bar(searcher: Searcher, points: str, /) -> None: ...
def load_network(weights: bytes, for_graph: bool, /) -> None: ...
def nodes(searcher: Searcher, /) -> int: ...
def perft(points: str, depth: int, /) -> int: ...

# The state of a search for mates: kernel/python/mate_state_functions.cpp
def save_entries(searcher: Searcher, least_priority: int, everything: bool, /) -> bytes: ...
def merge_entries(searcher: Searcher, entries: bytes, wins: bool, /) -> None: ...
def sample_entries() -> bytes: ...
def busiest_line(searcher: Searcher, points: str, /) -> bytes: ...

# Endgame tables: kernel/python/table_functions.cpp
class Tables: ...

def attach_tables(
    names: str, read: Callable[[str, int, int], bytes], cache_bytes: int, earlier: Tables | None, /
) -> Tables: ...
def probe_tables(
    tables: Tables | None, points: str, black: bool, /
) -> tuple[int, int, int] | None: ...
def build_part(
    name: str,
    sources: str,
    read: Callable[[str, int, memoryview], bool],
    write: Callable[[memoryview, memoryview], None],
    threads: int,
    stop: Callable[[], bool] | None,
    narrow_up_to: int,
    /,
) -> bool: ...
def verify_part(
    name: str,
    parts: str,
    read: Callable[[str, int, memoryview], bool],
    threads: int,
    stop: Callable[[], bool] | None,
    /,
) -> bool | tuple[int, str, int]: ...

# Bitbases: kernel/python/bitbase_functions.cpp
def build_bitbase(
    goal: int,
    men: bytes,
    file: object,
    threads: int,
    stop: Callable[[], bool] | None,
    most_vector_bytes: int,
    /,
) -> bool: ...
def verify_bitbase(
    goal: int,
    men: bytes,
    file: object,
    threads: int,
    stop: Callable[[], bool] | None,
    tables: Tables | None,
    /,
) -> int | tuple[int, str, int] | None: ...
def probe_claim(tables: Tables | None, points: str, black: bool, goal: int, /) -> int: ...

# The proof graph: kernel/python/graph_functions.cpp
class GraphSearcher: ...

def graph_searcher(mates: Searcher, threads: int, memory_bytes: int, /) -> GraphSearcher: ...
def graph_prove(
    search: GraphSearcher,
    points: str,
    red_moves: bool,
    goal: int,
    tables: Tables | None,
    nodes: int,
    seconds: float,
    stop: Callable[[], bool] | None,
    /,
) -> int | None: ...
def graph_certificate(
    search: GraphSearcher,
    points: str,
    red_moves: bool,
    goal: int,
    tables: Tables | None,
    nodes: int,
    seconds: float,
    stop: Callable[[], bool] | None,
    detail: int,
    most_nodes: int,
    /,
) -> tuple[int, bytes | None]: ...
def graph_table_candidates(
    search: GraphSearcher,
    tables: Tables | None,
    goal: int,
    most: int,
    largest: float,
    per_node: float,
    /,
) -> str: ...
def graph_open_lines(
    search: GraphSearcher, points: str, red_moves: bool, goal: int, most: int, /
) -> bytes: ...
def graph_snapshot(search: GraphSearcher, /) -> bytes: ...
def graph_changes(search: GraphSearcher, /) -> bytes: ...
def graph_merge(search: GraphSearcher, nodes: bytes, /) -> bool: ...
def graph_clear(search: GraphSearcher, /) -> None: ...
def name_moves(points: str, red: bool, goal: int, /) -> bytes: ...
