"""How often an engine's suspicion is right, on records whose every move is proved."""

import json
import tempfile
from collections import Counter
from pathlib import Path

from scripts.benchmark.held_out import held_out
from scripts.benchmark.process import Row, xq
from solver.analysis.audit.advising import advice_on, changes_result
from solver.analysis.audit.puzzle import Puzzle
from solver.analysis.audit.results.reading import entry_from_json
from solver.formats.codecs.jsonl import record_from_json
from solver.rules.bounds import Bounds
from solver.search import Budget

_CLASSES, _SECONDS = ("ending", "draw", "open"), 1


def precision(shared: Path, every: int, engine: str) -> str:
    """The engine is asked before any proof, as it would be of a record that stays open."""
    puzzles = [puzzle for kind in _CLASSES for puzzle in held_out(shared, kind)[::every]]
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "puzzles.jsonl")
        path.write_text("".join(json.dumps(each) + "\n" for each in puzzles), encoding="utf-8")
        entries = xq("check", path, "--time", _SECONDS).answers
    counts: Counter[str] = Counter()
    for puzzle, entry in zip(puzzles, entries, strict=True):
        counts.update(_counts(puzzle, entry, engine))
    return (
        f"{counts['records']} of {len(puzzles)} records have every move proved. Of their "
        f"{counts['moves']:,} moves, {counts['changes']} change the result. The engine suspects "
        f"{counts['suspected']}, and is right about {counts['right']}."
    )


def _counts(puzzle: Row, stored: Row, engine: str) -> dict[str, int]:
    entry = entry_from_json(stored)
    along = [entry.outcome or Bounds(), *(ply.bounds for ply in entry.plies)]
    if len(along) < 2 or not all(bounds.value for bounds in along):
        return {}
    changes = {ply for ply in range(1, len(along)) if changes_result(along, ply)}
    advice = advice_on(Puzzle.of(record_from_json(puzzle)), engine, Budget())
    if advice.warnings:
        raise SystemExit(advice.warnings[0])
    suspected = {len(suspicion.path) for suspicion in advice.suspicions}
    return {
        "records": 1,
        "moves": len(entry.plies),
        "changes": len(changes),
        "suspected": len(suspected),
        "right": len(suspected & changes),
    }
