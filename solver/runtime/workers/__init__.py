"""One function over many items, on several processes or on a Dask cluster."""

from solver.runtime.workers.batches import WorkerDied
from solver.runtime.workers.maps import all_cores, ordered_map, unordered_map

__all__ = ["WorkerDied", "all_cores", "ordered_map", "unordered_map"]
