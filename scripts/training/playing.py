"""The searches of training, through `ctypes`. A process may load weights only once."""

import ctypes
from dataclasses import dataclass
from pathlib import Path

from scripts.training.starts import Start
from solver.search.backends.probing import attached_tables


@dataclass(frozen=True)
class Player:
    library: Path
    mate_weights: Path
    #: With these the graph searches, and without them df-pn.
    graph_weights: Path | None

    def self_play(self, starts: list[Start], nodes: int, seed: int, samples: Path) -> None:
        """Writes the samples of `nodes` in all."""
        self._call("self_play", starts, nodes, ctypes.c_uint64(seed), bytes(samples))

    def validate(self, starts: list[Start], nodes: int) -> list[int]:
        """The nodes that each proof took, or 0 where `nodes` were not enough."""
        counts = (ctypes.c_uint64 * len(starts))()
        self._call("validate", starts, nodes, counts)
        return list(counts)

    def _call(self, function: str, starts: list[Start], nodes: int, *more: object) -> None:
        tables = attached_tables()
        ctypes.CDLL(str(self.library))[function](
            bytes(self.mate_weights),
            self.graph_weights and bytes(self.graph_weights),
            _address(tables) if tables else None,
            " ".join(map(" ".join, starts)).encode(),
            ctypes.c_uint64(nodes),
            *more,
        )


def _address(capsule: object) -> ctypes.c_void_p:
    api, wrapped = ctypes.pythonapi, ctypes.py_object(capsule)
    api.PyCapsule_GetName.restype = ctypes.c_char_p
    api.PyCapsule_GetPointer.restype = ctypes.c_void_p
    return ctypes.c_void_p(api.PyCapsule_GetPointer(wrapped, api.PyCapsule_GetName(wrapped)))
