from collections.abc import Callable

class Tables: ...

def attach_tables(
    names: str, read: Callable[[str, int, int], bytes], cache_bytes: int, /
) -> Tables: ...
def probe_tables(
    tables: Tables | None, points: str, black: bool, /
) -> tuple[int, int, int] | None: ...
