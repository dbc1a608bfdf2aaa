import random
import subprocess

import pytest

from solver.formats import BadRecord, Record
from solver.rules import Colour, Move, Position
from tests.formats import builders
from tests.formats.builders import FEN, error_of, line_of, only, puzzle, read, tree_of
from tests.support import ROOT, XQ

LIVE, DELETED = 7, 5
BUILDERS = {
    "xqf 11": lambda record: builders.scrambled_xqf(record, 11),
    "xqf 18": builders.scrambled_xqf,
    "cbr 1": lambda record: builders.cbr(record, 1),
    "cbr 2": builders.cbr,
    "cbl 2": lambda record: builders.packed_cbl(builders.unpacked_cbl([record])),
    "cbl 3": lambda record: builders.cbl([(record, LIVE, 0)]),
}


def titled(*titles):
    return [Record(position=Position.from_fen(FEN), title=title) for title in titles]


@pytest.mark.parametrize("layout", BUILDERS)
def test_random_trees_are_read(tmp_path, layout):
    rng = random.Random(3)
    for _ in range(10):
        record = builders.random_record(rng)
        found = only(tmp_path, BUILDERS[layout](record))
        assert (found.title, tree_of(found), found.warnings) == (record.title, tree_of(record), [])


def test_the_side_flag_counts_only_without_moves(tmp_path):
    assert only(tmp_path, builders.scrambled_xqf(puzzle(), side_flag=1)).position.side == "red"
    bare = builders.scrambled_xqf(*titled("a"), side_flag=1)
    assert only(tmp_path, bare).position.side == "black"
    assert only(tmp_path, bare, side=Colour.RED).position.side == "red"


def test_an_illegal_stored_move_is_named_with_its_offset(tmp_path):
    (record,) = titled("a")
    record.root.extend(map(Move.of, ["h6f7", "e9e7", "i8d8"]))
    found = only(tmp_path, builders.scrambled_xqf(record))
    assert (line_of(found), found.unplayed()) == (["h6f7"], ["e9e7", "i8d8"])
    assert found.warnings[0].startswith("offset 1032: the main line stops at ply 2")


@pytest.mark.parametrize("layout", ["xqf 18", "cbr 2"])
def test_a_record_that_is_cut_short_is_an_error(tmp_path, layout):
    data = BUILDERS[layout](puzzle())
    assert error_of(tmp_path, data[:500]).startswith("record 1, offset 0: the header needs")
    assert "cut short" in error_of(tmp_path, data[:-1])


def test_a_library_is_listed_in_its_own_order_without_deleted_records(tmp_path):
    entries = zip(
        titled("c", "gone", "a", "b"), (LIVE, DELETED, LIVE, LIVE), (9, 0, 1, 2), strict=True
    )
    assert [record.title for record in read(tmp_path, builders.cbl(list(entries)))] == list("abc")


def test_a_library_comes_through_a_pipe():
    data = builders.cbl([(record, LIVE, 2 - n) for n, record in enumerate(titled("b", "a"))])
    command = [*XQ, "convert", "-", "--to", "epd"]
    done = subprocess.run(command, input=data, capture_output=True, cwd=ROOT, check=True)
    assert done.stdout.decode() == f'{FEN} - - id "a";\n{FEN} - - id "b";\n'


def test_a_library_that_is_cut_short_keeps_its_first_records(tmp_path):
    data = builders.cbl([(record, LIVE, n) for n, record in enumerate(titled(*"abcd"))])[:-7000]
    *good, bad = read(tmp_path, data)
    assert ([record.title for record in good], bad.title) == (["a", "b"], "c")
    assert f"record 3, offset {len(data)}: the library is cut short: 2 of its 4" in bad.error


def test_a_packed_library_that_is_damaged_keeps_its_first_records(tmp_path):
    rng = random.Random(4)
    records = [builders.random_record(rng) for _ in range(6)]
    data = builders.packed_cbl(builders.unpacked_cbl(records))
    *good, bad = read(tmp_path, data[: len(data) // 2])
    assert good and list(map(tree_of, good)) == list(map(tree_of, records[: len(good)]))
    assert f"record {len(good) + 1}, offset" in bad.error
    assert "corrupted" in read(tmp_path, data[:-1] + bytes([data[-1] ^ 1]))[-1].error


def test_a_title_over_an_empty_board_is_a_heading(tmp_path):
    heading = Record(position=Position.empty(), title="Chapter 1")
    lone = Record(position=Position("K" + "." * 89), title="Faulty")
    records = read(tmp_path, builders.cbl([(heading, LIVE, 0), (lone, LIVE, 1)]))
    assert [(type(r), r.is_heading) for r in records] == [(BadRecord, True), (BadRecord, False)]
