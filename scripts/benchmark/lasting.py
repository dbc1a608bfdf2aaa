"""Hard records and long searches: what time buys, what a kill costs, and what a second core gives.

They use the endgame tables that are there, so build those first.
"""

import json
import os
import shlex
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

from scripts.benchmark.census import sample
from scripts.benchmark.plot import Curves
from scripts.benchmark.process import Row, xq
from solver.runtime.workers import all_cores
from solver.search.store.database import FILE_NAME
from solver.tables.folder import default_path

_CLASSES = ("draw", "open", "quiet")
_EASY_SECONDS = 3
_STEPS = (3, 15, 60, 200, 600)
_MEMORY_MB, _CACHE_MB = 4096, 32_768
_FOR_TWO_CORES, _FOR_KILLING, _KILLS = 20, 3, 5
#: What one core takes for a record that is timed on two.
_LEAST_ALONE, _MOST_ALONE = 1.0, 30.0
#: A run that is killed sooner than this may not have saved anything.
_LEAST_LIFE = 2.0
_DECIDE = f"""
import json, sys
from solver.search import Budget
from solver.search.solver import Solver
row, seconds, threads = json.loads(sys.argv[1])
budget = Budget(seconds=seconds, memory_mb={_MEMORY_MB}, threads=threads)
analyses = Solver(budget).analyse(row["fen"], hint=row["moves"])
print(next(filter(None, (each.outcome.value for each in analyses)), ""))
analyses.close()
"""


class Decided(NamedTuple):
    #: Empty if it is not proved.
    outcome: str
    seconds: float


class HardRecords:
    """Those of the census that `baseline`, a command for another xq, leaves open. Else this one."""

    def __init__(self, shared: Path, every: int, longest: float, baseline: str | None) -> None:
        self._shared, self._every, self._longest = shared, every, longest
        self._baseline = shlex.split(baseline) if baseline else [sys.executable, "-m", "solver"]

    @cached_property
    def _sample(self) -> list[Row]:
        return [row for kind in _CLASSES for row in sample(self._shared, kind)][:: self._every]

    @cached_property
    def rows(self) -> list[Row]:
        rows = self._sample
        with _empty_store() as folder:
            arguments = ["check", _written(rows, folder), "--time", str(_EASY_SECONDS), "--json"]
            # In the checkout, or with its PYTHONPATH, the baseline could import this xq.
            with patch.dict(os.environ, PYTHONPATH=""):
                done = subprocess.run(
                    [*self._baseline, *arguments], capture_output=True, cwd=folder, check=False
                )
        if done.returncode not in (0, 1, 3):
            raise SystemExit(f"the baseline failed: {done.stderr.decode()}")
        return _left_open(rows, [json.loads(line) for line in done.stdout.splitlines()])

    def against_time(self) -> tuple[str, Curves]:
        """`check` with more and more time, on what is still open. Each step resumes the last."""
        total, still_open, proved_at = len(self.rows), self.rows, list[float]()
        lines = [f"| Seconds | Proved, of {total} | Share |", "| ---: | ---: | ---: |"]
        steps = [0, *(step for step in _STEPS if step < self._longest), self._longest]
        with _empty_store() as folder:
            for spent, seconds in pairwise(steps):
                still_open = _open_after(still_open, seconds - spent, folder)
                proved_at += [seconds] * (total - len(still_open) - len(proved_at))
                lines.append(
                    f"| {seconds:g} | {len(proved_at)} | {len(proved_at) / max(1, total):.0%} |"
                )
        span = (_EASY_SECONDS / 2, self._longest)
        return "\n".join(lines), Curves("hard records", total, {"xq proves": proved_at}, span)

    def two_cores(self) -> str:
        """A whole process, from no tables, until `analyse` has the outcome.

        A miss costs the whole budget.
        """
        timed = list(islice(self._on_one_and_two_cores(), _FOR_TWO_CORES))
        if not timed:
            return "No hard record was proved in time."
        one, two = map(sum, zip(*timed, strict=True))
        median = statistics.median(together / alone for alone, together in timed)
        return (
            f"{len(timed)} records that one core proves in {_LEAST_ALONE:g} to {_MOST_ALONE:g} s "
            f"take {one:.0f} s on one core and {two:.0f} s on two: a ratio of {two / one:.2f}. "
            f"The median record has {median:.2f}."
        )

    def _on_one_and_two_cores(self) -> Iterator[tuple[float, float]]:
        # Few of the others would be proved in time, and each would cost all of it.
        with _empty_store() as folder:
            out_of_reach = _open_after(self._sample, _EASY_SECONDS, folder)
        for row in self._sample:
            if row in out_of_reach:
                continue
            with _empty_store(with_tables=False):
                alone = _decide(row, _MOST_ALONE)
            if not alone.outcome or alone.seconds < _LEAST_ALONE:
                continue
            with _empty_store(with_tables=False):
                together = _decide(row, 2 * _MOST_ALONE, threads=2)
            if together.outcome not in ("", alone.outcome):
                raise SystemExit(f"{row['id']}: two cores give another outcome")
            yield alone.seconds, together.seconds

    def killed(self) -> str:
        """Each run is killed after a sixth of what the whole took. The last may finish."""
        lines = ["| Record | Outcome | Seconds | Kills | Seconds, with the kills |"]
        lines.append("| --- | --- | ---: | ---: | ---: |")
        for row, whole in islice(self._proved_after(_LEAST_LIFE * (_KILLS + 1)), _FOR_KILLING):
            runs: list[Decided] = []
            with _empty_store():
                while len(runs) <= _KILLS and not (runs and runs[-1].outcome):
                    life = whole.seconds / (_KILLS + 1) if len(runs) < _KILLS else None
                    runs.append(_decide(row, self._longest, life=life))
            if runs[-1].outcome != whole.outcome:
                raise SystemExit(f"{row['id']}: not the same outcome after {_KILLS} kills")
            lines.append(
                f"| {row['id']} | {whole.outcome} | {whole.seconds:.0f} | {len(runs) - 1} "
                f"| {sum(run.seconds for run in runs):.0f} |"
            )
        return "\n".join(lines)

    def _proved_after(self, seconds: float) -> Iterator[tuple[Row, Decided]]:
        """The records that one core proves, but no sooner than this."""
        for row in self.rows:
            with _empty_store():
                found = _decide(row, self._longest / 10)
            if found.outcome and found.seconds >= seconds:
                yield row, found


def _decide(row: Row, seconds: float, *, threads: int = 1, life: float | None = None) -> Decided:
    """After `life` seconds the process is killed outright."""
    command = [sys.executable, "-c", _DECIDE, json.dumps([row, seconds, threads])]
    started, outcome = time.perf_counter(), ""
    with suppress(subprocess.TimeoutExpired):
        outcome = subprocess.check_output(command, text=True, timeout=life).strip()
    return Decided(outcome, time.perf_counter() - started)


def _open_after(rows: list[Row], seconds: float, folder: Path) -> list[Row]:
    """Those that `check` leaves open, with one core for each."""
    if not rows:
        return []
    jobs = min(all_cores(), len(rows))
    flags = "--time", seconds, "--memory", _MEMORY_MB, "--jobs", jobs
    return _left_open(rows, xq("check", _written(rows, folder), *flags, cache=True).answers)


def _left_open(rows: list[Row], entries: list[Row]) -> list[Row]:
    if failed := [entry for entry in entries if "error" in entry]:
        raise SystemExit(f"xq check failed: {failed[0]['error']}")
    return [row for row, entry in zip(rows, entries, strict=True) if entry["outcome"] == "unknown"]


def _written(rows: list[Row], folder: Path) -> str:
    path = folder / "records.jsonl"
    path.write_text("".join(json.dumps(row) + "\n" for row in rows), encoding="utf-8")
    return str(path)


@contextmanager
def _empty_store(*, with_tables: bool = True) -> Iterator[Path]:
    """For its length, xq has a scratch folder with links to the user's tables."""
    with tempfile.TemporaryDirectory() as folder:
        for file in default_path().glob("*"):
            if with_tables and not file.name.startswith(FILE_NAME):
                Path(folder, file.name).symlink_to(file)
        with patch.dict(os.environ, XQ_TABLES=folder, XQ_CACHE_MB=str(_CACHE_MB)):
            yield Path(folder)
