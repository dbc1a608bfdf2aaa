"""One function over many items, on several processes or on a Dask cluster."""

from solver.analysis.workers.batches import WorkerDied
from solver.analysis.workers.maps import all_cores, ordered_map, unordered_map

__all__ = ["WorkerDied", "all_cores", "ordered_map", "unordered_map"]
