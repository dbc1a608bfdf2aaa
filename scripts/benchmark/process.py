"""Running `xq` as a whole process, and checking what it answers."""

import json
import os
import subprocess
import sys
import time
from pathlib import Path
from typing import Any, NamedTuple

from solver.rules import Position

Row = dict[str, Any]


class Run(NamedTuple):
    answers: list[Row]
    seconds: float
    megabytes: float


def xq(*arguments: object, as_json: bool = True) -> Run:
    """Run a command on the kernel, without its warnings and progress."""
    command = [sys.executable, "-m", "solver", *map(str, arguments), *["--json"] * as_json]
    started = time.perf_counter()
    with subprocess.Popen(
        command,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"XQ_BACKEND": "native"},
    ) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    if os.waitstatus_to_exitcode(status) not in (0, 1, 3):
        raise SystemExit(f"failed: {' '.join(command)}")
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Run([json.loads(line) for line in output.splitlines()], seconds, kilobytes / 1024)


def read_suite(path: Path) -> list[Row]:
    return [json.loads(line) for line in path.read_bytes().splitlines()]


def check_answers(puzzles: list[Row], answers: list[Row]) -> None:
    """Stop the benchmark if an answer contradicts the suite, so that being wrong is never fast."""
    for puzzle, answer in zip(puzzles, answers, strict=True):
        if fault := _fault(puzzle, answer):
            raise SystemExit(f"{puzzle['id']}: {fault}: {answer}")


def _fault(puzzle: Row, answer: Row) -> str | None:
    mate, known = answer["mate"], puzzle.get("mate")
    floor = known - 1 if known else puzzle.get("no_mate_within", 0)
    if answer["mode"] != puzzle["mode"]:
        return "another mode"
    if mate and mate <= floor:
        return "a mate that is too short"
    if known and answer["no_mate_within"] >= known:
        return "a missed mate"
    if puzzle.get("mate_exists") and answer["no_mate_at_all"]:
        return "a missed mate"
    if mate and mate == known and "keys" in puzzle:
        found, keys = set(answer["keys"]), set(puzzle["keys"])
        if not found <= keys or (answer["all_keys"] and found != keys):
            return "other keys"
    position = Position.from_fen(puzzle["fen"])
    for move in answer["line"]:
        position = position.play(move)
    if mate and (position.has_legal_move() or len(answer["line"]) != 2 * mate - 1):
        return "a line that does not mate"
    return None
