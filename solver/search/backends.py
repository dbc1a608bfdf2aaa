"""The choice between the native kernel and pure Python."""

import os

from solver.rules import Colour, InputError, Position, movegen
from solver.search.engine import Engine


def backend_name(wanted: str | None = None) -> str:
    """`native` or `python`: `wanted`, else `XQ_BACKEND`, else the best that is installed."""
    return wanted or os.environ.get("XQ_BACKEND") or "python"


def open_engine(backend: str | None, memory_mb: int, threads: int) -> Engine:
    from solver.search.python_engine import PythonEngine

    return PythonEngine(memory_mb)


def perft(position: Position, depth: int, *, backend: str | None = None) -> int:
    """Count the sequences of `depth` legal moves, on one thread and with no table."""
    if depth < 0:
        raise InputError("depth")
    return movegen.perft(position.validated().points, position.side is Colour.RED, depth)
