"""Small collections for the tests of `xq check` and `xq mine`."""

import json
import time

from solver.analysis.audit.judging import judge
from solver.analysis.audit.puzzle import Puzzle
from solver.formats.codecs.jsonl import record_from_json
from solver.search import Budget
from tests.cli.running import xq
from tests.support import json_lines

AMPLE = Budget(seconds=None, nodes=300_000)

#: Mate in 2, only by h6f7 e9d9 i8d8.
HORSE = "4ka3/8R/9/7N1/9/9/9/9/4A4/crBAK4 w"
HORSE_LINE = ["h6f7", "e9d9", "i8d8"]
#: Mate in 2 by i6g7 and by i6h8.
TWO_KEYS = "5k3/4a4/5a3/4C3N/9/9/9/9/3r5/5K3 w"
#: Mate in 2 by b6b9; after d9d8 both a5b7 and a5c6 mate.
DUAL = "3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w"
#: Mate in 2 by h6f6 with a quiet move, and in 3 by h6h9 with checks only.
QUIET = "5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w"
#: Mate in 2: a1d1 is met by the futile h5d5.
FUTILE = "3k5/9/9/9/7c1/9/9/9/R8/4K4 w"
#: No budget in these tests settles this position from an opening.
ENDLESS = "r1ba1a3/4kn3/2n1b4/pNp1p1p1p/4c4/6P2/P1P2R2P/1CcC5/9/2BAKAB2 w"

#: Each record's title is its verdict.
ONE_OF_EACH = [
    {"title": "sound", "fen": HORSE, "moves": HORSE_LINE},
    {"title": "cooked", "fen": TWO_KEYS, "mate": 2},
    {"title": "shorter", "fen": DUAL, "mate": 3},
    {"title": "refuted", "fen": QUIET, "mate": 2, "mode": "checks"},
    {"title": "bad-line", "fen": HORSE, "mate": 2, "moves": ["i8i9"]},
    {"title": "skipped", "fen": "rnbakabnr/9/1c5c1/p1p1p1p1p/9/9/P1P1P1P1P/1C5C1/9/RNBAKABNR w"},
    {"title": "invalid", "fen": "4k4/9/9/9/9/9/9/9/9/4K4 w"},
]
#: Flaws and sound puzzles, with enough that are slow for a run to be caught in the middle.
LONG_RUN = [*ONE_OF_EACH[:5] * 4, {"title": "undecided", "fen": ENDLESS}] * 8


def record_of(fen, **keys):
    return record_from_json({"fen": fen, **keys})


def judged(fen, budget=AMPLE, advise=True, **keys):
    return judge(Puzzle.of(record_of(fen, **keys)), budget, advise=advise)


def codes(entry):
    return [str(finding.code) for finding in entry.findings]


def iccs(moves):
    return [move.iccs for move in moves]


def write_collection(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
    return path


def check(*args, **options):
    """The entries of `xq check --json`, and the finished process."""
    jobs = () if "--jobs" in args or "--scheduler" in args else ("--jobs", 1)
    done = xq("check", *args, *jobs, "--json", **options)
    assert "Traceback" not in done.stderr
    return json_lines(done.stdout), done


def stored(path):
    return json_lines(path.read_text(encoding="utf-8"))


def redone(out, *args):
    """The titles of the records that a run with `args` searches again."""
    entries = [entry | {"nodes": -1} for entry in stored(out)]
    write_collection(out, entries)
    check(*args, "--out", out)
    return titles(entry for entry in stored(out) if entry["nodes"] != -1)


def verdicts(entries):
    return [entry["verdict"] for entry in entries]


def titles(records):
    return [record["title"] for record in records]


def wait_until(condition):
    for _ in range(6000):
        if found := condition():
            return found
        time.sleep(0.01)
    raise AssertionError("it never happened")


def has_lines(path, count):
    return lambda: path.exists() and path.read_bytes().count(b"\n") >= count
