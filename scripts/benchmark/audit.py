"""What `xq check` costs: against `xq solve`, on two cores against one, and in memory."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import cycle, islice
from pathlib import Path
from typing import Any, NamedTuple

from scripts.benchmark.process import read_suite
from solver.rules import Move, Position

_XQ = [sys.executable, "-m", "solver"]
_POLL_SECONDS = 0.01
_COMPARED = [("solve", 1), ("check", 1), ("check", 2)]
_REPEATS = 3
#: The longest mate in the suite, and in the part of it where the search hardly counts.
_ALL, _EASIEST = 6, 3


class _Collection(NamedTuple):
    shared: Path
    longest: int
    size: int


class _Cost(NamedTuple):
    seconds: float
    #: The peak resident memory of the parent process alone; 0 where there is no /proc.
    megabytes: float
    #: Processor time over `seconds`. It tells an idle core from a slow one.
    cores_busy: float


def run(shared: Path, count: int = 1_000) -> None:
    """Time `count` puzzles of `short.jsonl`, then as many of its easiest, and ten times those."""
    print("| Command | Mates in | Puzzles | Seconds | Cores busy | Parent's memory, MB |")
    print("| --- | --- | ---: | ---: | ---: | ---: |")
    findings = []
    for longest in (_ALL, _EASIEST):
        collection = _Collection(shared, longest, count)
        solve, one_core, two_cores = _medians(collection, _COMPARED, _REPEATS)
        findings.append(
            f"Mates in 1 to {longest}: checking costs {one_core.seconds / solve.seconds:.2f} times "
            f"solving, and two cores are {one_core.seconds / two_cores.seconds:.2f} times as fast."
        )
    [large] = _medians(collection._replace(size=10 * count), [("check", 2)], 1)
    if two_cores.megabytes:
        growth = large.megabytes / two_cores.megabytes
        findings.append(f"Ten times the puzzles take {growth:.2f} times the memory.")
    print("", *findings, sep="\n")


def _puzzles(collection: _Collection) -> Iterator[dict[str, Any]]:
    """The short mates in their four forms, round and round. `xq` searches every repeat afresh."""
    forms = []
    for puzzle in read_suite(collection.shared / "suites" / "short.jsonl"):
        if puzzle["mate"] > collection.longest:
            continue
        position, keys = Position.from_fen(puzzle["fen"]), list(map(Move.of, puzzle["keys"]))
        for turn in range(4):
            if turn % 2:
                position, keys = position.mirrored(), [key.mirrored() for key in keys]
            else:
                position, keys = position.colour_swapped(), [key.flipped() for key in keys]
            known = {"mate": puzzle["mate"], "keys": sorted(key.iccs for key in keys)}
            forms.append({"id": puzzle["id"], "fen": position.fen(), "mode": "any", **known})
    random.Random(0).shuffle(forms)
    return islice(cycle(forms), collection.size)


def _medians(collection: _Collection, commands: list[tuple[str, int]], repeats: int) -> list[_Cost]:
    """Run the commands in turn, so that a slow spell falls on all of them, and print their rows."""
    rounds = [[_measure(collection, *command) for command in commands] for _ in range(repeats)]
    costs = [sorted(runs)[repeats // 2] for runs in zip(*rounds, strict=True)]
    for (command, jobs), cost in zip(commands, costs, strict=True):
        print(
            f"| `xq {command} --jobs {jobs}` | 1 to {collection.longest} | {collection.size:,} "
            f"| {cost.seconds:.2f} | {cost.cores_busy:.2f} | {cost.megabytes:.1f} |",
            flush=True,
        )
    return costs


def _measure(collection: _Collection, command: str, jobs: int) -> _Cost:
    """Run one command, and check its answers."""
    with tempfile.TemporaryDirectory() as folder:
        puzzles, answers, results = (Path(folder, name) for name in ("in.jsonl", "out", "kept"))
        with puzzles.open("w", encoding="utf-8") as stream:
            stream.writelines(json.dumps(puzzle) + "\n" for puzzle in _puzzles(collection))
        arguments = [*_XQ, command, str(puzzles), "--json", "--no-cache", "--jobs", str(jobs)]
        # `check` sends every mate to the checker, so `solve` is asked to as well.
        arguments += ["--out", str(results)] if command == "check" else ["--verify"]
        cost = _watch(arguments, answers)
        with answers.open(encoding="utf-8") as lines:
            for line, puzzle in zip(lines, _puzzles(collection), strict=True):
                if not _is_right(json.loads(line), puzzle, command):
                    raise SystemExit(f"xq {command} is wrong about {puzzle['id']}: {line}")
    return cost


def _is_right(answer: dict[str, Any], puzzle: dict[str, Any], command: str) -> bool:
    verdict = "sound" if len(puzzle["keys"]) == 1 else "cooked"
    solved = (answer["mate"], sorted(answer["keys"])) == (puzzle["mate"], puzzle["keys"])
    return solved and (command != "check" or answer["verdict"] == verdict)


def _watch(arguments: list[str], answers: Path) -> _Cost:
    peak, started, used = 0.0, time.perf_counter(), _processor_seconds()
    with (
        answers.open("wb") as stream,
        subprocess.Popen(arguments, stdout=stream, stderr=subprocess.DEVNULL) as process,
    ):
        while process.poll() is None:
            peak = max(peak, _peak_megabytes(process.pid))
            time.sleep(_POLL_SECONDS)
    if process.returncode not in (0, 1):
        raise SystemExit(f"{' '.join(arguments)} exited with code {process.returncode}")
    seconds = time.perf_counter() - started
    return _Cost(seconds, peak, (_processor_seconds() - used) / seconds)


def _processor_seconds() -> float:
    times = os.times()
    return times.children_user + times.children_system


def _peak_megabytes(pid: int) -> float:
    try:
        status = Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return 0
    _, found, rest = status.partition("VmHWM:")
    return int(rest.split()[0]) / 1024 if found else 0
