"""What `xq check` costs: against `xq solve`, on two cores against one, and in memory."""

import json
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from solver.rules import Move, Position

_XQ = [sys.executable, "-m", "solver"]
_LONGEST = 3
_REPEATS = 3
_POLL_SECONDS = 0.005


class _Cost(NamedTuple):
    seconds: float
    #: The peak resident memory of the parent process alone; 0 where there is no /proc.
    megabytes: float


def run(shared: Path, count: int = 10_000) -> None:
    """Time `count` short puzzles, best of three, and measure memory at ten times as many."""
    with tempfile.TemporaryDirectory() as name:
        few, many = (_write(shared, Path(name) / f"{n}.jsonl", n) for n in (count, 10 * count))
        runs = [("solve", few, 1), ("check", few, 1), ("check", few, 2)]
        repeats = [[_measure(shared, *one) for one in runs] for _ in range(_REPEATS)]
        solve, one_core, two_cores = (min(costs) for costs in zip(*repeats, strict=True))
        large = _measure(shared, "check", many, 2)

    print(f"| Command, on mates in 1 to {_LONGEST} | Puzzles | Seconds | Parent's memory, MB |")
    print("| --- | ---: | ---: | ---: |")
    for command, puzzles, cost in (
        ("solve --jobs 1", count, solve),
        ("check --jobs 1", count, one_core),
        ("check --jobs 2", count, two_cores),
        ("check --jobs 2", 10 * count, large),
    ):
        print(f"| `xq {command}` | {puzzles:,} | {cost.seconds:.2f} | {cost.megabytes:.1f} |")
    print(f"\nChecking costs {one_core.seconds / solve.seconds:.2f} times solving (at most 1.5).")
    print(f"Two cores are {one_core.seconds / two_cores.seconds:.2f} times as fast (at least 1.7).")
    if two_cores.megabytes:
        print(f"Ten times the puzzles take {large.megabytes / two_cores.megabytes:.2f} the memory.")


def _puzzles(shared: Path) -> Iterator[dict[str, Any]]:
    """The short mates in their four forms, round and round. `xq` searches every repeat afresh."""
    lines = (shared / "suites" / "short.jsonl").read_text(encoding="utf-8").splitlines()
    forms = []
    for puzzle in map(json.loads, lines):
        if puzzle["mate"] > _LONGEST:
            continue
        position, keys = Position.from_fen(puzzle["fen"]), list(map(Move.of, puzzle["keys"]))
        for turn in range(4):
            if turn % 2:
                position, keys = position.mirrored(), [key.mirrored() for key in keys]
            else:
                position, keys = position.colour_swapped(), [key.flipped() for key in keys]
            known = {"mate": puzzle["mate"], "keys": sorted(key.iccs for key in keys)}
            forms.append({"id": puzzle["id"], "fen": position.fen(), "mode": "any", **known})
    while True:
        yield from forms


def _write(shared: Path, path: Path, count: int) -> tuple[Path, int]:
    with path.open("w", encoding="utf-8") as stream:
        stream.writelines(json.dumps(puzzle) + "\n" for puzzle in islice(_puzzles(shared), count))
    return path, count


def _measure(shared: Path, command: str, collection: tuple[Path, int], jobs: int) -> _Cost:
    path, count = collection
    answers, results = path.with_suffix(".answers"), path.with_suffix(".results")
    results.unlink(missing_ok=True)
    arguments = [*_XQ, command, str(path), "--json", "--jobs", str(jobs)]
    arguments += ["--out", str(results)] if command == "check" else []
    peak, started = 0.0, time.perf_counter()
    with (
        answers.open("wb") as stream,
        subprocess.Popen(arguments, stdout=stream, stderr=subprocess.DEVNULL) as process,
    ):
        while process.poll() is None:
            peak = max(peak, _peak_megabytes(process.pid))
            time.sleep(_POLL_SECONDS)
    cost = _Cost(time.perf_counter() - started, peak)

    with answers.open(encoding="utf-8") as lines:
        for line, puzzle in zip(lines, islice(_puzzles(shared), count), strict=True):
            answer = json.loads(line)
            right = (answer["mate"], sorted(answer["keys"])) == (puzzle["mate"], puzzle["keys"])
            verdict = "sound" if len(puzzle["keys"]) == 1 else "cooked"
            if not right or (command == "check" and answer["verdict"] != verdict):
                raise SystemExit(f"xq {command} is wrong about {puzzle['id']}: {line}")
    return cost


def _peak_megabytes(pid: int) -> float:
    try:
        status = Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return 0
    _, found, rest = status.partition("VmHWM:")
    return int(rest.split()[0]) / 1024 if found else 0
