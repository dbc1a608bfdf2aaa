"""Mates with quiet moves, on the part of the suites that nothing was fitted on."""

import json
import os
import statistics
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from unittest.mock import patch

from scripts.benchmark.held_out import held_out, is_held_out
from scripts.benchmark.peer import Peer
from scripts.benchmark.plot import Curves
from scripts.benchmark.process import Row, check_line, read_suite, xq
from solver.runtime.workers import all_cores

_SECONDS = 2
_ANY_MATE, _DEEP_MATE = 200, 20
_CHECK_SECONDS = 3
#: A puzzle is timed on two cores if one core proves it in this range of seconds.
_HARD_FROM, _HARD_TO = 1, 3
_REPEATS = 3


def held_out_mates(shared: Path, every: int, peer: Peer | None) -> tuple[str, Curves]:
    return _first_proofs("quiet, held out", held_out(shared, "quiet")[::every], None, peer)


def deep_mates(shared: Path, every: int, peer: Peer) -> tuple[str, Curves]:
    puzzles = list(filter(is_held_out, read_suite(shared / "suites" / "deep.jsonl")))
    return _first_proofs("deep, held out", puzzles[::every], _DEEP_MATE, peer)


def _first_proofs(
    title: str, puzzles: list[Row], within: int | None, peer: Peer | None
) -> tuple[str, Curves]:
    """`solve --first` on one core. Only a mate whose certificate was accepted counts."""
    flags = ["--first", *(["--mate", str(within)] if within else []), "--time", str(_SECONDS)]
    with _as_file(puzzles) as path:
        run = xq("solve", path, *flags, "--verify", "--jobs", 1)
    proved = [answer for answer in run.answers if answer["mate"] and answer["verified"]]
    for answer in proved:
        check_line(answer)
    endless = sum(answer["no_mate_at_all"] for answer in run.answers)
    lengths = [answer["mate"] for answer in proved]
    lines = [
        f"{title}: `solve {' '.join(flags)}` proves {_share(len(proved), len(puzzles))}, in "
        f"{run.megabytes:.0f} MB, and that {endless} have no forced mate. "
        f"Its median first proof has {statistics.median(lengths):g} moves, and the longest "
        f"{max(lengths)}."
    ]
    # Checking comes after the search, so a record may take longer than its budget.
    curves = {"xq proves": sorted(min(answer["seconds"], _SECONDS) for answer in proved)}
    if peer:
        mate = within or _ANY_MATE
        times = [peer.seconds_to_announce(puzzle["fen"], mate, _SECONDS) for puzzle in puzzles]
        seen = sorted(seconds for seconds in times if seconds is not None)
        curves[f"{peer.name} announces"] = seen
        lines.append(f"{peer.name} announces {_share(len(seen), len(puzzles))}.")
    return " ".join(lines), Curves(title, len(puzzles), curves)


def with_printed_line(shared: Path, every: int, kind: str) -> str:
    """`check`, with one core a record. A record that gives no result is taken to claim a win."""
    puzzles = [_claiming_a_win(puzzle) for puzzle in held_out(shared, kind)[::every]]
    with _as_file(puzzles) as path:
        run = xq("check", path, "--time", _CHECK_SECONDS, "--jobs", all_cores())
    wins = [answer for answer in run.answers if answer.get("outcome") == "win"]
    by_rule = sum(answer["by"] == "rule" for answer in wins)
    refuted = sum(answer.get("at_most") in ("draw", "loss") for answer in run.answers)
    return (
        f"`check --time {_CHECK_SECONDS}` proves the win in {_share(len(wins), len(puzzles))} of "
        f"class `{kind}` held out, {by_rule} of them by rule, and that {refuted} are no win."
    )


def two_cores(shared: Path, every: int) -> str:
    """One hard puzzle at a time. Starting the process and checking the proof are left out."""
    puzzles = held_out(shared, "quiet")[::every]
    with _as_file(puzzles) as path:
        answers = xq("solve", path, "--first", "--time", _HARD_TO, "--jobs", 2).answers
    hard = [
        puzzle
        for puzzle, answer in zip(puzzles, answers, strict=True)
        if answer["mate"] and answer["seconds"] > _HARD_FROM
    ]
    if not hard:
        return "No puzzle took over a second."
    one = [_seconds_to_prove(puzzle, 1) for puzzle in hard]
    two = [
        statistics.median(_seconds_to_prove(puzzle, 2) for _ in range(_REPEATS)) for puzzle in hard
    ]
    median = statistics.median(after / before for before, after in zip(one, two, strict=True))
    return (
        f"The {len(hard)} puzzles that need {_HARD_FROM} to {_HARD_TO} s take {sum(one):.1f} s "
        f"with `--jobs 1` and {sum(two):.1f} s with `--jobs 2`: a ratio of "
        f"{sum(two) / sum(one):.2f}, and {median:.2f} for the median puzzle."
    )


def _seconds_to_prove(puzzle: Row, jobs: int) -> float:
    """A miss costs the whole budget."""
    from solver.search import Budget, solve

    budget = Budget(seconds=2 * _HARD_TO, threads=jobs, cache=False)
    return solve(puzzle["fen"], budget=budget, first=True, tables=False).seconds


def _claiming_a_win(puzzle: Row) -> Row:
    result = "1-0" if puzzle["fen"].split()[1] == "w" else "0-1"
    return puzzle | {"tags": {"Result": result} | puzzle.get("tags", {})}


@contextmanager
def _as_file(puzzles: list[Row]) -> Iterator[Path]:
    """For its length, `xq` starts with no endgame tables, as on a new machine."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.jsonl")
        path.write_text("".join(json.dumps(puzzle) + "\n" for puzzle in puzzles), encoding="utf-8")
        with patch.dict(os.environ, XQ_TABLES=str(Path(folder, "tables"))):
            yield path


def _share(count: int, total: int) -> str:
    return f"{count} of {total} ({count / total:.0%})"
