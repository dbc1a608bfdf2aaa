from collections.abc import Callable

from solver.search._kernel_endgame import Tables

class ClaimSearch: ...

def claim_search(to_win: bool, memory_bytes: int, /) -> ClaimSearch: ...
def claim_tables(search: ClaimSearch, tables: Tables | None, /) -> None: ...
def claim_hint(search: ClaimSearch, points: str, red_moves: bool, line: bytes, /) -> None: ...
def claim_prove(
    search: ClaimSearch,
    points: str,
    red_moves: bool,
    nodes: int,
    seconds: float,
    stop: Callable[[], bool] | None,
    /,
) -> bool | None: ...
def claim_certificate(
    search: ClaimSearch,
    points: str,
    red_moves: bool,
    nodes: int,
    seconds: float,
    stop: Callable[[], bool] | None,
    detail: int,
    most_nodes: int,
    /,
) -> bytes | None: ...
def claim_wishes(search: ClaimSearch, most: int, /) -> str: ...
def claim_nodes(search: ClaimSearch, /) -> int: ...
def idle_moves(points: str, red: bool, /) -> bytes: ...
