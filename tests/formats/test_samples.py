"""Real files from other programs."""

import pytest

from solver.formats import Record, read_records
from solver.rules import Position
from tests.formats.builders import line_of, puzzle, read, tree_of, written
from tests.support import json_lines, need, shared


@pytest.fixture(scope="module")
def samples():
    expected = json_lines(shared("samples", "EXPECTED.jsonl").read_text(encoding="utf-8"))
    return [(facts, list(read_records(shared("samples", facts["file"])))) for facts in expected]


def good(records):
    return [record for record in records if isinstance(record, Record)]


def test_every_sample_is_what_is_expected(samples):
    assert len(samples) >= 70
    for facts, records in samples:
        first, last = json_lines(written([records[0], records[-1]], "jsonl")[0].decode())
        found = first | {"file": facts["file"], "records": len(records)}
        found["last_moves"] = last.get("moves")
        expected = {"title": "", "first_illegal_ply": None} | facts
        assert {key: found.get(key) for key in expected} == expected


@pytest.mark.parametrize("to", ["pgn", "jsonl", "ubb"])
def test_every_sample_comes_back_the_same(samples, tmp_path, to):
    for facts, records in samples:
        again = good(read(tmp_path, written(records, to)[0]))
        assert [(record.title, tree_of(record)) for record in again] == [
            (record.title, tree_of(record)) for record in good(records)
        ], facts["file"]


def test_the_same_games_in_other_notations(samples):
    lines = {facts["file"]: list(map(line_of, good(records))) for facts, records in samples}
    assert lines["pgn/utf8-multi-chinese.pgn"] == lines["pgn/utf8-multi-wxf-fullwidth.pgn"]
    assert lines["pgn/gbk-handicap-game.pgn"] == lines["xqf/handicap-game.xqf"]


def assert_cchess_opens(tmp_path, record):
    try:
        import cchess
    except ImportError:
        need(False, "the cchess package is not installed")
    path = tmp_path / "written.xqf"
    path.write_bytes(written([record], "xqf")[0])
    game = cchess.Game.read_from(str(path))
    assert Position.from_fen(game.init_board.to_fen()).points == record.position.points
    lines = [[move.to_iccs() for move in line["moves"]] for line in game.dump_moves()]
    assert lines[:1] == [line_of(record)] or not record.root.children


def test_cchess_opens_what_xq_writes(tmp_path):
    assert_cchess_opens(tmp_path, puzzle())


def test_cchess_opens_every_sample_as_xq_writes_it(samples, tmp_path):
    for _, records in samples:
        # cchess takes many seconds over the few trees with thousands of moves.
        if sum(1 for _ in good(records)[0].root.walk()) < 500:
            assert_cchess_opens(tmp_path, good(records)[0])
