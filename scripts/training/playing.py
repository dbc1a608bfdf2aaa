"""One process's share of a generation's searches."""

import ctypes
from pathlib import Path

from solver.search.backends.probing import attached_tables


def self_play(
    library: Path,
    weights: tuple[Path, Path | None],
    starts: str,
    nodes: int,
    seed: int,
    samples: Path,
) -> None:
    """`weights` are df-pn's, and the graph's if that is to play. A process may load them once."""
    tables = attached_tables()
    mates, graph = weights
    ctypes.CDLL(str(library)).self_play(
        bytes(mates),
        graph and bytes(graph),
        _address(tables) if tables else None,
        starts.encode(),
        ctypes.c_uint64(nodes),
        ctypes.c_uint64(seed),
        bytes(samples),
    )


def _address(capsule: object) -> ctypes.c_void_p:
    api, wrapped = ctypes.pythonapi, ctypes.py_object(capsule)
    api.PyCapsule_GetName.restype = ctypes.c_char_p
    api.PyCapsule_GetPointer.restype = ctypes.c_void_p
    return ctypes.c_void_p(api.PyCapsule_GetPointer(wrapped, api.PyCapsule_GetName(wrapped)))
