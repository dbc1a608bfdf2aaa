"""One function over many items, on several processes or on a Dask cluster."""

from solver.runtime.workers.batches import WorkerDied
from solver.runtime.workers.maps import (
    all_cores,
    ordered_map,
    paired_map,
    processes_for,
    unordered_map,
)
from solver.runtime.workers.stopping import job_abandoned

__all__ = [
    "WorkerDied",
    "all_cores",
    "job_abandoned",
    "ordered_map",
    "paired_map",
    "processes_for",
    "unordered_map",
]
