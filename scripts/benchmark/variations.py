"""Whole books: how many moves are judged, how many planted faults are found, and the memory."""

import os
import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest import mock

from scripts.benchmark.process import Row, xq
from solver.analysis.audit.puzzle import why_no_puzzle
from solver.formats import MoveNode, Record, read_records
from solver.formats.codecs.jsonl import json_line, record_to_json
from solver.formats.reading import find_files
from solver.proof import Value
from solver.rules import Move, Position, Rules
from solver.rules.lines import position_after
from solver.rules.squares import SQUARES
from solver.search import Budget
from solver.search.solver import Solver

_SEED, _FAULTS_OF_EACH_KIND = 0, 100
#: A planted result is provably wrong if a search of that position alone shows it, under each rules.
_ORACLE = Budget(seconds=1, cache=False)
_COMMENTS = {Value.WIN: "红胜", Value.DRAW: "和棋", Value.LOSS: "黑胜"}
_DEFAULT_SECONDS, _LARGE_TREE_SECONDS, _MANY_VARIATIONS = 10, 100, 10
_VARIATIONS, _PLIES = (100, 1_000, 10_000), 10


class _End(NamedTuple):
    """The last move of a variation."""

    record: Record
    node: MoveNode
    path: list[Move]


@contextmanager
def _no_tables_yet() -> Iterator[Path]:
    with (
        tempfile.TemporaryDirectory() as folder,
        mock.patch.dict(os.environ, XQ_TABLES=str(Path(folder, "tables"))),
    ):
        yield Path(folder)


def _seven_stars(shared: Path) -> Path:
    return shared / "samples" / "dhtmlxq" / "seven-stars.txt"


def large_tree(shared: Path) -> str:
    with _no_tables_yet():
        run = xq("check", _seven_stars(shared), "--time", _LARGE_TREE_SECONDS, "--jobs", 2)
    tree = run.answers[0]["tree"]
    return (
        f"`seven-stars.txt` at --time {_LARGE_TREE_SECONDS} on two cores: {tree['judged']:,} of "
        f"{tree['moves']:,} moves judged, in {run.seconds:.0f} s and {run.megabytes:.0f} MB."
    )


def planted(shared: Path) -> str:
    """Faults at the ends of variations drawn from all the samples. Large trees get a second try."""
    rng = random.Random(_SEED)
    ends = [end for record in _puzzles(shared) for end in _ends(record)]
    rng.shuffle(ends)
    illegal = [_with_illegal_move(end, rng) for end in ends[:_FAULTS_OF_EACH_KIND]]
    wrong: list[_End] = []
    tried = 0
    with _no_tables_yet():
        for end in ends[_FAULTS_OF_EACH_KIND:]:
            if len(wrong) < _FAULTS_OF_EACH_KIND:
                tried += 1
                wrong += [end] * _state_wrong_result(end, rng)
    records = list(dict.fromkeys(end.record for end in illegal + wrong))
    rows = [f"In {len(records)} records. The wrong results are the provable ones of {tried}."]
    entries: dict[Record, Row] = {}
    with _no_tables_yet() as folder:
        for seconds in (_DEFAULT_SECONDS, _LARGE_TREE_SECONDS):
            answers = xq("check", _written(folder, records), "--time", seconds).answers
            entries |= zip(records, answers, strict=True)
            rows.append(
                f"{len(records)} records at --time {seconds}: "
                f"{_found(entries, 'illegal-variation', illegal)} of {len(illegal)} illegal moves, "
                f"{_found(entries, 'wrong-comment', wrong)} of {len(wrong)} wrong results."
            )
            records = [record for record in records if _is_large_and_open(entries[record])]
    return "\n".join(rows)


def memory(shared: Path) -> str:
    """Seeded variations on one study. Few nodes, so that the search's own memory hides nothing."""
    rows = ["| Variations | Moves | MB |", "| ---: | ---: | ---: |"]
    for count in _VARIATIONS:
        study = next(read_records(_seven_stars(shared)))
        assert isinstance(study, Record)
        record = _with_variations(study.bare(), count, random.Random(_SEED))
        with _no_tables_yet() as folder:
            arguments = "--nodes", 200_000, "--time", 600, "--html", folder / "report.html"
            run = xq("check", _written(folder, [record]), *arguments)
        moves = run.answers[0]["tree"]["moves"]
        rows.append(f"| {count:,} | {moves:,} | {run.megabytes:.0f} |")
    return "\n".join(rows)


def _puzzles(shared: Path) -> Iterator[Record]:
    for name in find_files([shared / "samples"]):
        if Path(name).parent.name in ("cbl", "dhtmlxq", "xqf"):
            for record in read_records(name):
                if isinstance(record, Record) and not why_no_puzzle(record):
                    yield record


def _ends(record: Record) -> Iterator[_End]:
    pending: list[tuple[MoveNode, list[Move]]] = [(record.root, [])]
    while pending:
        node, path = pending.pop()
        pending += [(child, [*path, child.move]) for child in node.children if child.move]
        if not node.children and path != record.main_line():
            yield _End(record, node, path)


def _with_illegal_move(end: _End, rng: random.Random) -> _End:
    position = position_after(end.record.position, end.path)
    own = [square for square, piece in position.pieces().items() if piece.colour is position.side]
    moves = (Move(origin, target) for origin in own for target in SQUARES if origin != target)
    illegal = rng.choice([move for move in moves if not position.is_legal(move)])
    return _End(end.record, end.node.extend([illegal]), [*end.path, illegal])


def _state_wrong_result(end: _End, rng: random.Random) -> bool:
    position, stated = position_after(end.record.position, end.path), list(_COMMENTS)
    rng.shuffle(stated)
    for rules in Rules:
        value = Solver(_ORACLE, rules=rules).decide(position).value
        if value is None:
            return False
        stated = [each for each in stated if each is not value.for_red(position.side)]
    end.node.comment = _COMMENTS[stated[0]]
    return True


def _found(entries: dict[Record, Row], code: str, faults: list[_End]) -> int:
    return sum(
        any(
            (finding["code"], finding.get("path")) == (code, [move.iccs for move in path])
            for finding in entries[record]["findings"]
        )
        for record, _, path in faults
    )


def _is_large_and_open(entry: Row) -> bool:
    return not entry["finished"] and len(entry["variations"]) >= _MANY_VARIATIONS


def _with_variations(record: Record, count: int, rng: random.Random) -> Record:
    forks: list[tuple[MoveNode, Position]] = []
    node, position = record.root, record.position
    for move in record.main_line():
        forks.append((node, position))
        node, position = node.children[0], position.play(move)
    for _ in range(count):
        node, position = rng.choice(forks)
        for _ in range(_PLIES):
            played = {child.move for child in node.children}
            if moves := [move for move in position.legal_moves() if move not in played]:
                move = rng.choice(moves)
                node, position = node.extend([move]), position.play(move)
        forks.append((node, position))
    return record


def _written(folder: Path, records: list[Record]) -> Path:
    path = folder / "records.jsonl"
    path.write_bytes(b"".join(json_line(record_to_json(record)) for record in records))
    return path
