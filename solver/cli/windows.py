"""What a shell and a terminal do for a program elsewhere, and on Windows it does for itself."""

import ctypes
import glob
from collections.abc import Sequence

_OUTPUT_AND_ERROR = (-11, -12)
_VIRTUAL_TERMINAL_PROCESSING = 4


def obey_escape_codes() -> None:
    """The console shows colours and progress only if it is asked to."""
    kernel32 = getattr(ctypes, "WinDLL")("kernel32")  # noqa: B009 (it exists on Windows alone)
    kernel32.GetStdHandle.restype = ctypes.c_void_p
    for stream in _OUTPUT_AND_ERROR:
        handle, mode = ctypes.c_void_p(kernel32.GetStdHandle(stream)), ctypes.c_ulong()
        if kernel32.GetConsoleMode(handle, ctypes.byref(mode)):
            kernel32.SetConsoleMode(handle, mode.value | _VIRTUAL_TERMINAL_PROCESSING)


def with_wildcards_expanded(arguments: Sequence[str]) -> list[str]:
    """`*.pgn` as the files that it matches. Brackets are common in names, and are no wildcard."""
    expanded = []
    for argument in arguments:
        matches = []
        if "*" in argument or "?" in argument:
            matches = sorted(glob.glob(argument.replace("[", "[[]")))  # noqa: PTH207
        expanded += matches or [argument]
    return expanded
