"""`xq tables`."""

import json

import pytest

from solver.rules import Position
from solver.tables import open_tablebase
from tests.cli.running import xq
from tests.support import json_lines
from tests.tables.support import change_entry, flip_a_bit

HORSE = "4k4/9/9/1N7/9/9/9/9/9/5K3 w"


def statuses(done):
    return {row["table"]: row["status"] for row in json_lines(done.stdout) if "table" in row}


def listed():
    return {row["table"]: row for row in json_lines(xq("tables", "list", "--json").stdout)}


def test_build_estimates_first_and_builds_once(native):
    estimated = xq("tables", "build", "KAvKR", "--estimate", "--json")
    assert statuses(estimated) == {"KRvKA": "missing"} and not listed()
    first = xq("tables", "build", "KAvKR")
    estimate, built = first.stdout.splitlines()
    assert first.returncode == 0 and "on disk" in estimate
    assert built.startswith("KRvKA (16,200 positions): built in")
    assert list(listed()) == ["KRvK", "KRvKA"]
    assert statuses(xq("tables", "build", "krvka", "--json")) == {"KRvKA": "present"}


def test_build_takes_records_and_keeps_to_its_limit(native, tmp_path):
    records = [
        {"fen": "4k4/P8/9/9/9/9/9/N8/9/3K5 w"},
        {"fen": "4k4/9/9/9/9/r8/9/R1C6/9/3K5 w", "moves": ["a2a4"]},
        {"fen": "2bakab2/9/9/9/9/9/9/R8/9/3K5 w"},
        {"fen": Position.start().fen()},
        {"fen": "9/9 w"},
    ]
    (tmp_path / "book.jsonl").write_text("".join(json.dumps(row) + "\n" for row in records))
    done = xq("tables", "build", tmp_path, "--limit", "0.5", "--json")
    over = {"KRCvKR": "passed-over", "KRvKAABB": "passed-over"}
    assert statuses(done) == {"KNPvK": "built", "KRCvK": "built"} | over
    assert done.returncode == 2 and "record 5" in done.stderr
    assert "KRvKAABB is passed over" in done.stderr and "no table can hold 1 record" in done.stderr
    assert (listed()["KNPvK"]["parts"], listed()["KNPvK"]["all_parts"]) == (2, 7)


@pytest.mark.parametrize(
    ("what", "words"),
    [
        ("KQvK", "not a material"),
        ("KRRRvK", "more pieces than a set"),
        ("KRRCCvKRRCC", "too large"),
        ("KRCNAABBvKRCNAABB", "of memory"),
        ("nothing.pgn", "no such file"),
    ],
)
def test_build_refuses_at_once(what, words):
    done = xq("tables", "build", what)
    assert done.returncode == 2 and words in done.stderr
    assert not listed()


def test_bare_sides_need_no_table():
    done = xq("tables", "build", "KAvKB")
    assert done.returncode == 0 and "always a draw" in done.stderr


def test_verify_names_a_changed_entry_until_it_is_rebuilt(own_tables):
    assert statuses(xq("tables", "verify", "KNvK", "--json")) == {"KNvK": "sound"}
    change_entry(own_tables, Position.from_fen(HORSE), 255 - 6)
    assert xq("tables", "verify", "KNvK", "--quick").returncode == 0
    done = xq("tables", "verify", "KNvKA", "--json")
    assert done.returncode == 1 and "KNvK.xqt" in done.stdout
    assert statuses(done) == {"KNvK": "damaged", "KNvKA": "unchecked"}
    assert xq("tables", "verify", "--quick").returncode == 1
    assert listed()["KNvK"]["damaged"] == ["KNvK"]
    assert "rebuilt" in xq("tables", "build", "KNvK").stderr
    assert xq("tables", "verify", "KNvKA").returncode == 0


def test_build_finds_and_mends_damage(own_tables):
    flip_a_bit(own_tables.folder.path / "KNvK.xqt", -3)
    done = xq("tables", "build", "KNvKA")
    assert done.returncode == 0 and "KNvK.xqt is damaged" in done.stderr
    assert xq("tables", "verify", "--quick").returncode == 0


def test_without_the_kernel_verify_says_how_far_it_got(own_tables):
    done = xq("tables", "verify", "KNvK", env={"XQ_BACKEND": "python"})
    assert done.returncode == 3 and "not every entry was checked" in done.stdout


def test_remove_takes_only_what_is_named(own_tables):
    stranger = own_tables.folder.path / "notes.xqt"
    stranger.write_text("mine")
    before = set(listed())
    assert xq("tables", "remove").returncode == 2
    assert xq("tables", "remove", "KNvK", "KRRvKRR").returncode == 2
    assert xq("tables", "remove", "KAvKPP").returncode == 0
    assert before - set(listed()) == {"KPPvKA"}
    assert "forward soldiers" in xq("tables", "list").stdout
    assert xq("tables", "remove", "--all").returncode == 0
    assert list(open_tablebase().folder.path.iterdir()) == [stranger]
    assert "no tables" in xq("tables", "list").stdout
