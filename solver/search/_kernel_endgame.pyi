from collections.abc import Callable

class Tables: ...

def attach_tables(
    names: str, read: Callable[[str, int, int], bytes], cache_bytes: int, /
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
