"""How much of a library `xq check` settles: a seeded sample of each class of published puzzle."""

import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from scripts.benchmark.held_out import held_out
from scripts.benchmark.process import Row, xq

_SAMPLE, _SEED = 60, 0
_SECONDS = 3
_TABLE_MILLIONS = 300
#: For each class, how many outcomes of the sample are to be proved.
_GOALS = {"checks": 59, "quiet": 52, "ending": 48, "draw": 8, "open": 20}
_HEADER = """\
| Class | Records | Outcome proved | Goal | Errors | Flaws | Undecided |
| --- | ---: | ---: | ---: | ---: | ---: | ---: |"""


def sample(shared: Path, kind: str) -> list[Row]:
    return random.Random(_SEED).sample(held_out(shared, kind), _SAMPLE)


def census(shared: Path) -> str:
    """The tables that the sample needs are built first, and that time is not counted."""
    rows = [_HEADER]
    with tempfile.TemporaryDirectory() as folder:
        for kind, goal in _GOALS.items():
            path = Path(folder, f"{kind}.jsonl")
            records = "".join(json.dumps(record) + "\n" for record in sample(shared, kind))
            path.write_text(records, encoding="utf-8")
            xq("tables", "build", path, "--limit", _TABLE_MILLIONS)
            rows.append(_row(kind, goal, xq("check", path, "--time", _SECONDS).answers))
    setting = f"At {_SECONDS} s a record, with tables of up to {_TABLE_MILLIONS} million positions."
    return "\n".join([*rows, "", setting])


def _row(kind: str, goal: int, entries: list[Row]) -> str:
    if failed := [entry for entry in entries if "error" in entry]:
        raise SystemExit(f"xq check failed: {failed[0]['error']}")
    proved = sum(entry["outcome"] != "unknown" for entry in entries)
    severities = Counter(entry["severity"] for entry in entries)
    undecided = sum(entry["verdict"] == "undecided" for entry in entries)
    cells = (len(entries), proved, goal, severities["error"], severities["flaw"], undecided)
    return f"| `{kind}` | {' | '.join(map(str, cells))} |"
