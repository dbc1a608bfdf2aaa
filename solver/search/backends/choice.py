"""The choice between the native kernel and pure Python."""

import os
from functools import cache
from importlib import import_module

from solver.rules import Colour, InputError, Position, movegen
from solver.rules.errors import quoted
from solver.search.backends.interface import Engine

MAX_PERFT_DEPTH = 64


@cache
def kernel_is_built() -> bool:
    try:
        import_module("solver.search.backends.native")
    except ImportError:
        return False
    return True


def backend_name(wanted: str | None = None) -> str:
    """`native` or `python`: `wanted`, else `XQ_BACKEND`, else the best that is installed."""
    name = wanted or os.environ.get("XQ_BACKEND") or ("native" if kernel_is_built() else "python")
    origin = "the back end" if wanted else "XQ_BACKEND"
    if name not in ("native", "python"):
        raise InputError(f"{origin} must be native or python, not {quoted(name)}")
    if name == "native" and not kernel_is_built():
        raise InputError(
            f"{origin} is native, but the kernel is not built: install xq with a C++17 compiler"
        )
    return name


def open_engine(backend: str | None, memory_mb: int, threads: int) -> Engine:
    if backend_name(backend) == "native":
        from solver.search.backends.native import NativeEngine

        return NativeEngine(memory_mb, threads)
    from solver.search.backends.python import PythonEngine

    return PythonEngine(memory_mb)


def perft(position: Position, depth: int, *, backend: str | None = None) -> int:
    """Count the sequences of `depth` legal moves, on one thread and with no table."""
    if not 0 <= depth <= MAX_PERFT_DEPTH:
        raise InputError(f"the depth must be 0 to {MAX_PERFT_DEPTH}, not {depth}")
    position.validated()
    if backend_name(backend) == "native":
        from solver.search.backends import native

        return native.perft(position, depth)
    return movegen.perft(position.points, position.side is Colour.RED, depth)
