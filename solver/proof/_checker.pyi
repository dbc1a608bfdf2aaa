from collections.abc import Callable

# checker/module.cpp. It gives no code, the nodes and the longest line, or else a code and a node.
def check(
    data: bytes, table: Callable[[int, str, int, bytes], int], report: Callable[[int], None], /
) -> tuple[str, int, int]: ...
