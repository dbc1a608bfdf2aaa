"""`unordered_map` on a Dask cluster. Items and results travel in the messages, never on disk."""

import logging
import pickle
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import CancelledError
from types import TracebackType
from typing import Any, Self

from solver.rules import InputError
from solver.runtime.workers.batches import Backlog, Item, Value, WorkerDied, run_batch
from solver.runtime.workers.maps import unwrapped

_BATCH_SECONDS = 0.5
_BATCHES_PER_THREAD = 3
_RECOUNT_SECONDS = 2


class Cluster:
    """A connection to a scheduler. Leaving the `with` block cancels the work that is left."""

    def __init__(self, address: str) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("--scheduler needs Dask: pip install distributed") from None
        # Whatever goes wrong is reported once, as an `InputError`, and not also as a traceback.
        for name in ("distributed", "distributed.client"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._dask: Any = distributed
        self._address = address
        try:
            self._client = self._dask.Client(address)
        except (OSError, ValueError) as error:
            raise InputError(f"no Dask scheduler answers at {address}: {error}") from None

    def __enter__(self) -> Self:
        return self

    def __exit__(
        self, kind: type | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._client.close()

    def threads(self) -> int:
        """How many items the cluster can work on at once. Workers may come and go."""
        try:
            return int(sum(self._client.nthreads().values()))
        except (OSError, RuntimeError, AttributeError, CancelledError):
            # Which of these a client without a scheduler raises depends on when it was lost.
            raise self._lost() from None

    def unordered_map(
        self, function: Callable[[Item], Value], items: Iterable[Item]
    ) -> Generator[tuple[Item, Value | WorkerDied], None, None]:
        """Dask retries what a dead worker held; only an item that keeps killing them is lost."""
        backlog = Backlog(items, _BATCH_SECONDS)
        running: dict[Any, list[tuple[int, Item]]] = {}

        def submit(batch: list[tuple[int, Item]]) -> None:
            work = pickle.dumps(_Batch(function, [item for _, item in batch]))
            running[self._client.submit(pickle.loads, work, pure=False)] = batch

        while True:
            room = _BATCHES_PER_THREAD * max(1, self.threads())
            while len(running) < room and (batch := backlog.take()):
                submit(batch)
            if not running:
                break
            for future in self._finished(list(running)):
                batch = running.pop(future)
                if answer := self._answer(future):
                    results, seconds = answer
                    backlog.observe(len(results), seconds)
                    backlog.put_back(batch[len(results) :])
                    for (_, item), result in zip(batch, results, strict=False):
                        yield item, unwrapped(result)
                elif len(batch) == 1:
                    yield batch[0][1], WorkerDied("every Dask worker that took it on died")
                else:
                    for suspect in batch:
                        submit([suspect])
        if backlog.error:
            raise backlog.error

    def _finished(self, futures: list[Any]) -> list[Any]:
        try:
            self._dask.wait(futures, timeout=_RECOUNT_SECONDS, return_when="FIRST_COMPLETED")
        except TimeoutError:
            return []
        except CancelledError:
            raise self._lost() from None
        return [future for future in futures if future.done()]

    def _answer(self, future: Any) -> tuple[list[Any], float] | None:
        """What `run_batch` returned, or `None` if the batch killed its workers."""
        try:
            results, seconds = future.result()
        except self._dask.KilledWorker:
            return None
        except CancelledError:
            raise self._lost() from None
        except Exception as error:
            # `run_batch` raises nothing, so the job did not even arrive.
            raise InputError(
                f"the cluster at {self._address} cannot run the job; is the same version of xq "
                f"installed for every worker? ({error})"
            ) from None
        return results, seconds

    def _lost(self) -> InputError:
        return InputError(f"the Dask scheduler at {self._address} has gone, or cancelled the job")


class _Batch:
    """Unpickles as its own results.

    So the task that Dask sees is only `pickle.loads` of some bytes: the scheduler needs no xq,
    and a worker that lacks it raises an error that comes back, where it would otherwise crash.
    """

    def __init__(self, function: Callable[[Any], Any], items: list[Any]) -> None:
        self._arguments = function, items, _BATCH_SECONDS

    def __reduce__(self) -> tuple[Any, ...]:
        return run_batch, self._arguments
