"""Full proofs: their size, and the time to write and to check them."""

import json
import tempfile
from pathlib import Path

from scripts.benchmark.process import Run, read_suite, xq

_LONGEST_SHORT = 4
#: Red has four extra pieces, so many moves, and Black has few checks. The proof is large.
_NO_MATE = "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P3P3P/1C1N1N1C1/R7R/CNBAKABNC w"
_NO_MATE_WITHIN = 6
_HEADER = """\
| Suite | Full proofs | Bytes | Solving, s | With the proofs, s | Native, s | Python, s |
| --- | ---: | ---: | ---: | ---: | ---: | ---: |"""


def full_proofs(shared: Path) -> str:
    rows = [_HEADER]
    with tempfile.TemporaryDirectory() as folder:
        path, proofs = Path(folder, "puzzles.jsonl"), Path(folder, "proofs.xqp")
        for name in ("checks", "short"):
            puzzles = read_suite(shared / "suites" / f"{name}.jsonl")
            puzzles = [p for p in puzzles if name == "checks" or p["mate"] <= _LONGEST_SHORT]
            path.write_text("".join(json.dumps(each) + "\n" for each in puzzles), encoding="utf-8")
            runs = [xq("solve", path), xq("solve", path, "--full-proof", "--proof", proofs)]
            runs += [_verified(proofs, checker) for checker in ("native", "python")]
            full = min(sum(row["all_keys"] for row in run.answers) for run in runs[2:])
            seconds = " | ".join(f"{run.seconds:.1f}" for run in runs)
            size = proofs.stat().st_size
            rows.append(f"| `{name}` | {full} of {len(puzzles)} | {size:,} | {seconds} |")
    return "\n".join(rows)


def large() -> str:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.xqp")
        limits = "--mate", _NO_MATE_WITHIN, "--time", 3600, "--memory", 10_000
        written = xq("solve", _NO_MATE, *limits, "--full-proof", "--proof", path)
        checked, size = _verified(path, "native"), path.stat().st_size
    nodes = checked.answers[0]["nodes"]
    return (
        f"No mate within {_NO_MATE_WITHIN}: {nodes:,} positions in {size:,} bytes, found and "
        f"written in {written.seconds:.0f} s, and checked in {checked.seconds:.1f} s and "
        f"{checked.megabytes:.0f} MB."
    )


def _verified(path: Path, checker: str) -> Run:
    run = xq("verify", path, "--checker", checker)
    if not all(row["valid"] for row in run.answers):
        raise SystemExit(f"the {checker} checker rejects a proof")
    return run
