"""Composing, mending and a term's book, confirmed by a search that shares nothing with xq."""

import json
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from scripts.benchmark.process import Row, read_suite, xq
from solver.rules import Kind, Position
from solver.rules.symmetry import likeness

_REQUESTS = ((2, "any"), (3, "any"), (4, "any"), (5, "any"), (7, "checks"), (10, "checks"))
_PLAIN_SECONDS = 120


class Answer(NamedTuple):
    mate: int | None
    keys: frozenset[str]


def composing(shared: Path, count: int = 100) -> str:
    lines = [
        "| Mate in | Puzzles | Seconds | Confirmed | Key is a sacrifice | Key is quiet |",
        "| --- |" + " ---: |" * 5,
    ]
    with tempfile.TemporaryDirectory() as folder:
        plain = _built(shared, Path(folder))
        for mate, mode in _REQUESTS:
            flags = ("--checks",) if mode == "checks" else ()
            run = xq("compose", "--mate", mate, "--count", count, "--seed", 1, "--jobs", 2, *flags)
            _confirm(plain, run.answers, mate, mode)
            given = sum(
                1 for puzzle in run.answers if puzzle["moves"][1][2:] == puzzle["moves"][0][2:]
            )
            quiet = sum(
                1 for puzzle in run.answers if puzzle["difficulty"]["features"]["quiet_key"]
            )
            name, made = f"{mate}, by checks" if flags else mate, len(run.answers)
            lines.append(f"| {name} | {made} | {run.seconds:.1f} | {made} | {given} | {quiet} |")
    return "\n".join(lines)


def mending(shared: Path) -> str:
    """The cooked puzzles of up to four moves, once for each key that the author may have meant."""
    puzzles = read_suite(shared / "suites" / "short.jsonl")
    cooked = [puzzle for puzzle in puzzles if len(puzzle["keys"]) > 1 and puzzle["mate"] <= 4]
    by_key = [puzzle | {"moves": [key]} for puzzle in cooked for key in puzzle["keys"]]
    lines = [
        "| Key to keep | Puzzles | One edit | Two edits | Seconds |",
        "| --- |" + " ---: |" * 4,
    ]
    with tempfile.TemporaryDirectory() as folder:
        plain, source = _built(shared, Path(folder)), Path(folder, "cooked.jsonl")
        for name, records in (("Any", cooked), ("Each in turn", by_key)):
            source.write_text("".join(json.dumps(record) + "\n" for record in records))
            run = xq("mend", source, "--jobs", 2)
            for record, answer in zip(records, run.answers, strict=True):
                _check_intent(record, answer["mends"])
            _confirm_sound(plain, [mend for answer in run.answers for mend in answer["mends"]])
            sizes = [len(answer["mends"][0]["edits"]) for answer in run.answers if answer["mends"]]
            cells = f"{len(records)} | {sizes.count(1)} | {sizes.count(2)} | {run.seconds:.1f}"
            lines.append(f"| {name} | {cells} |")
    return "\n".join(lines)


def worksheets(shared: Path) -> str:
    with tempfile.TemporaryDirectory() as folder:
        plain, page = _built(shared, Path(folder)), Path(folder, "term.html")
        library = shared / "suites" / "library.jsonl"
        run = xq("book", library, "--quota", "1-4:50", "--tails", "--no-titles", "-o", page)
        taken = [answer for answer in run.answers if answer.get("included")]
        _confirm_sound(plain, taken)
    return (
        f"A book of {len(taken)} mates in 1 to 4, from the first {len(run.answers)} records of the "
        f"library: {run.seconds:.1f} s."
    )


def _confirm(plain: Path, puzzles: Sequence[Row], mate: int, mode: str) -> None:
    """Stop the benchmark unless each puzzle is new, has its length and key, and no idle piece."""
    positions = [Position.from_fen(puzzle["fen"], strict=True) for puzzle in puzzles]
    if len({likeness(position).board for position in positions}) != len(puzzles):
        raise SystemExit(f"two mates in {mate} are the same")
    lighter = [_without_each_piece(position) for position in positions]
    fens = [puzzle["fen"] for puzzle in puzzles] + [fen for group in lighter for fen in group]
    answers = _solved(plain, fens, mode, mate)
    for puzzle, group in zip(puzzles, lighter, strict=True):
        whole = answers[puzzle["fen"]]
        if whole != Answer(mate, frozenset(puzzle["moves"][:1])):
            raise SystemExit(f"{puzzle['fen']}: the plain search finds {whole}")
        if any(answers[fen] == whole for fen in group):
            raise SystemExit(f"{puzzle['fen']}: it has an idle piece")


def _without_each_piece(position: Position) -> list[str]:
    pieces = position.pieces().items()
    lighter = (
        position.with_piece(at, None) for at, piece in pieces if piece.kind is not Kind.GENERAL
    )
    return [each.fen() for each in lighter if not each.defects()]


def _check_intent(record: Row, mends: Sequence[Row]) -> None:
    for mend in mends:
        Position.from_fen(mend["fen"], strict=True)
        keeps_key = mend["line"][0] in (record.get("moves") or record["keys"])
        if not keeps_key or (mend["mode"], mend["mate"]) != (record["mode"], record["mate"]):
            raise SystemExit(f"{record['id']}: a mend has another key, mode or length")


def drills(shared: Path) -> str:
    """The size of their pages, and the time to make them."""
    rows = ["| Drills | Count | Seconds | MB |", "| --- | ---: | ---: | ---: |"]
    with tempfile.TemporaryDirectory() as folder:
        page, composed = Path(folder, "drills.html"), Path(folder, "drills.jsonl")
        xq("compose", "--material", "KNPvKAAB", "--wins", 10, "--draws", 10, "-o", composed)
        sources = {
            "KRvKAABB": "2bakab2/9/9/9/9/9/9/R8/9/3K5 w",
            "KNPvKAAB": composed,
            "endings": shared / "suites" / "endings.jsonl",
        }
        for name, source in sources.items():
            run = xq("book", source, "--genre", "ending", "-o", page)
            count, megabytes = (
                sum(row["included"] for row in run.answers),
                page.stat().st_size / 1e6,
            )
            rows.append(f"| `{name}` | {count} | {run.seconds:.1f} | {megabytes:.2f} |")
    return "\n".join(rows)


def _confirm_sound(plain: Path, puzzles: Sequence[Row]) -> None:
    for mode, mate in sorted({(puzzle["mode"], puzzle["mate"]) for puzzle in puzzles}):
        alike = [puzzle for puzzle in puzzles if (puzzle["mode"], puzzle["mate"]) == (mode, mate)]
        answers = _solved(plain, [puzzle["fen"] for puzzle in alike], mode, mate)
        for puzzle in alike:
            if (found := answers[puzzle["fen"]]) != Answer(mate, frozenset(puzzle["line"][:1])):
                raise SystemExit(f"{puzzle['fen']}: the plain search finds {found}")


def _built(shared: Path, folder: Path) -> Path:
    program = folder / "plain"
    source = shared / "tools" / "plain.cpp"
    subprocess.run(["c++", "-O2", "-std=c++17", "-o", program, source], check=True)
    return program


def _solved(plain: Path, fens: Sequence[str], mode: str, most: int) -> dict[str, Answer]:
    """All in one run, since the program is slow to start."""
    command = [plain, "checks" if mode == "checks" else "full", str(most), str(_PLAIN_SECONDS)]
    text = "".join(f"{fen}\n" for fen in fens)
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=True)
    answers = {}
    for fen, line in zip(fens, done.stdout.splitlines(), strict=True):
        result, length, *keys, _ = line.split()
        if result != "mate" and int(length) < most:
            raise SystemExit(f"{fen}: the plain search did not finish")
        answers[fen] = Answer(int(length) if result == "mate" else None, frozenset(keys))
    return answers
