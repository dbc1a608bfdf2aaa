"""Move generation, start-up, two cores, small memory and conversion."""

import statistics
import tempfile
from itertools import cycle, islice
from pathlib import Path

from scripts.benchmark.peer import Peer
from scripts.benchmark.process import check_answers, read_suite, xq

_PERFT_5 = 133_312_995
_MATE_IN_2 = Path(__file__).parents[2] / "puzzles" / "quiet-key.txt"
_REPEATS = 5
#: Records that take a second or so to settle, with the shortest mate and all keys, on one core.
_HARD = (("deep", 15), ("deep", 62), ("deep", 69), ("deep", 71), ("deep", 72), ("long", 337))


def perft(peer: Peer) -> str:
    run = xq("perft", "start", 5)
    nodes, seconds = peer.perft(5)
    if {nodes, run.answers[0]["nodes"]} != {_PERFT_5}:
        raise SystemExit("perft 5 gives a wrong count")
    return (
        f"`xq perft start 5`: {run.seconds:.2f} s against the peer's {seconds:.2f} s, "
        f"{seconds / run.seconds:.1f} times as fast."
    )


def start_up() -> str:
    runs = [xq("solve", _MATE_IN_2) for _ in range(4 * _REPEATS)]
    if any(run.answers[0]["mate"] != 2 or not run.answers[0]["verified"] for run in runs):
        raise SystemExit("the mate in 2 was not proved")
    seconds = statistics.median(run.seconds for run in runs)
    return f"A mate in 2, solved and checked: {seconds:.3f} s and {runs[0].megabytes:.0f} MB."


def two_jobs(shared: Path) -> str:
    lines = []
    for suite, flags in (
        ("short", ()),
        ("long", ("--nodes", 1_000_000)),
        ("deep", ("--nodes", 300_000)),
    ):
        one, two = _with_one_and_two(shared, suite, None, flags)
        name = " ".join(map(str, (suite, *flags)))
        lines.append(f"| `{name}` | {one:.2f} | {two:.2f} | {one / two:.2f} |")
    for suite, record in _HARD:
        one, two = _with_one_and_two(shared, suite, record, ())
        lines.append(f"| `{suite}-{record:03}` alone | {one:.2f} | {two:.2f} | {one / two:.2f} |")
    return "\n".join(
        ["| Work | One job, s | Two jobs, s | Ratio |\n| --- |" + " ---: |" * 3, *lines]
    )


def _with_one_and_two(
    shared: Path, suite: str, record: int | None, flags: tuple[object, ...]
) -> tuple[float, float]:
    path = shared / "suites" / f"{suite}.jsonl"
    puzzles = read_suite(path)
    if record:
        puzzles, flags = puzzles[record - 1 : record], (*flags, "--record", record)
    seconds: dict[int, list[float]] = {1: [], 2: []}
    for jobs in (1, 2) * 3:
        run = xq("solve", path, *flags, "--jobs", jobs)
        check_answers(puzzles, run.answers)
        seconds[jobs].append(run.seconds)
    return statistics.median(seconds[1]), statistics.median(seconds[2])


def small_memory(shared: Path) -> str:
    lines = ["| With `--memory 16 --verify` | Shortest | Verified | Peak MB | Seconds |"]
    lines.append("| --- |" + " ---: |" * 4)
    for suite, flags in (("short", ""), ("long", "--time 5"), ("deep", "--first --time 1")):
        path = shared / "suites" / f"{suite}.jsonl"
        run = xq("solve", path, *flags.split(), "--memory", 16, "--verify")
        check_answers(read_suite(path), run.answers)
        counts = [sum(answer[key] for answer in run.answers) for key in ("shortest", "verified")]
        cells = f"{counts[0]} | {counts[1]} | {run.megabytes:.0f} | {run.seconds:.1f}"
        lines.append(f"| `{f'{suite} {flags}'.strip()}` | {cells} |")
    return "\n".join(lines)


def conversion(shared: Path) -> str:
    """Ten times the records should take ten times as long, in the same memory."""
    lines = (shared / "suites" / "short.jsonl").read_bytes().splitlines(keepends=True)
    runs = []
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "in.jsonl"), Path(folder, "out.pgn")
        for count in (10_000, 100_000):
            with source.open("wb") as stream:
                stream.writelines(islice(cycle(lines), count))
            runs.append(xq("convert", source, "-o", target, as_json=False))
            with target.open("rb") as stream:
                if sum(line.startswith(b"[FEN ") for line in stream) != count:
                    raise SystemExit("the conversion lost records")
    few, many = (f"{run.seconds:.2f} s and {run.megabytes:.0f} MB" for run in runs)
    return f"JSON Lines to PGN: 10,000 records in {few}; 100,000 in {many}."
