"""How many published endings and draw studies `xq analyse` settles, and whether it is right."""

import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from scripts.benchmark.held_out import held_out
from scripts.benchmark.process import Row, read_suite, xq
from solver.rules import Move, Position
from solver.runtime.workers import all_cores

_SAMPLE, _SEED = 100, 1
_SECONDS = 3
_LIMIT_MILLIONS = 300
_HEADER = (
    "| Class | Tables built in | Settled | Won | Drawn | Lost | Half settled | Longest record |\n"
    "| --- | ---: | ---: | ---: | ---: | ---: | ---: | ---: |"
)


def settled(shared: Path) -> str:
    """A random hundred of each class, from the puzzles that nothing was fitted on.

    The tables go to the usual folder, and those that are there already are used.
    """
    rows = [_HEADER]
    for kind in ("ending", "draw"):
        sample = random.Random(_SEED).sample(held_out(shared, kind), _SAMPLE)
        building, answers = _analysed(sample)
        counts = Counter(answer["outcome"] for answer in answers)
        halves = sum(
            answer["outcome"] == "unknown" and "draw" in (answer["at_least"], answer["at_most"])
            for answer in answers
        )
        longest = max(answer["seconds"] for answer in answers)
        rows.append(
            f"| `{kind}` | {building:.0f} s | {_SAMPLE - counts['unknown']} of {_SAMPLE} "
            f"| {counts['win']} | {counts['draw']} | {counts['loss']} | {halves} "
            f"| {longest:.1f} s |"
        )
    return "\n".join(rows)


def exact_values(shared: Path) -> str:
    """Every move of `endings.jsonl`, also mirrored and with colours swapped."""
    endings = [
        form
        for ending in read_suite(shared / "suites" / "endings.jsonl")
        for form in _forms(ending)
    ]
    _, answers = _analysed(endings)
    values = without_mate = settled_without_mate = 0
    for ending, answer in zip(endings, answers, strict=True):
        found = {move["iccs"]: _value(move) for move in answer["moves"]}
        if (_value(answer), found) != (ending["value"], ending["values"]):
            raise SystemExit(f"{ending['fen']}: other values: {answer}")
        for result in (answer, *answer["moves"]):
            values += 1
            if _value(result) == 0:
                without_mate += 1
                settled_without_mate += result["outcome"] != "unknown"
    return (
        f"All {values:,} values of {len(endings)} endings match. Of the {without_mate:,} without a "
        f"mate, {settled_without_mate / without_mate:.1%} are settled as a draw or a win by rule."
    )


def _analysed(records: list[Row]) -> tuple[float, list[Row]]:
    """The seconds that their tables took to build, and the answers. Each record has one core."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "records.jsonl")
        path.write_text("".join(json.dumps(record) + "\n" for record in records), encoding="utf-8")
        building = xq("tables", "build", path, "--limit", _LIMIT_MILLIONS)
        run = xq("analyse", path, "--time", _SECONDS, "--jobs", all_cores())
    return building.seconds, run.answers


def _forms(ending: Row) -> list[Row]:
    position = Position.from_fen(ending["fen"])
    values = {Move.of(move): value for move, value in ending["values"].items()}
    forms = [
        (position, values),
        (position.mirrored(), {move.mirrored(): value for move, value in values.items()}),
        (position.colour_swapped(), {move.flipped(): value for move, value in values.items()}),
    ]
    return [
        {
            "fen": form.fen(),
            "value": ending["value"],
            "values": {move.iccs: value for move, value in moves.items()},
        }
        for form, moves in forms
    ]


def _value(result: Row) -> int | None:
    """As the suite writes it: N mates in N, -N is mated in N, and 0 is no mate for either."""
    if result["by"] != "mate":
        return 0
    return int(result["mate"] or -result["mated"]) if result["exact"] else None
