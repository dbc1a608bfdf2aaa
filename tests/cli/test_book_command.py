import json

import pytest

from tests.cli.running import xq
from tests.support import json_lines

DUAL = "3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w"
COOKED = "5k3/4a4/5a3/4C3N/9/9/9/9/3r5/5K3 w"
ELBOW = "3ak4/4a4/9/7N1/9/9/8p/9/9/5K3 w"


@pytest.fixture
def source(tmp_path):
    path = tmp_path / "puzzles.jsonl"
    records = [{"title": "dual", "fen": DUAL}, {"fen": COOKED}, {"title": "elbow", "fen": ELBOW}]
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def titles(page):
    data = page.read_text(encoding="utf-8").split('id="data">')[1].split("</script>")[0]
    return [puzzle["title"] for puzzle in json.loads(data)["puzzles"]]


def test_a_flawed_puzzle_is_left_out_with_a_warning(source, tmp_path):
    run = xq("book", source, "-o", tmp_path / "book.html")
    assert run.returncode == 0
    assert "record 2 is left out (cooked): it has more than one key: i6g7, i6h8" in run.stderr
    assert "2 puzzles (left out: 1 cooked)" in run.stdout
    assert titles(tmp_path / "book.html") == ["dual", "elbow"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--pattern", "elbow horse"], ["elbow"]),
        (["--difficulty", "easy"], ["dual"]),
        (["--sort", "difficulty"], ["elbow", "dual"]),
        (["--limit", "1"], ["dual"]),
    ],
)
def test_puzzles_are_chosen_and_ordered(source, tmp_path, options, expected):
    xq("book", source, "-o", tmp_path / "book.html", *options)
    assert titles(tmp_path / "book.html") == expected


def test_json_reports_each_record_and_a_bad_one_costs_only_itself(source, tmp_path):
    source.write_text('{"fen": "9/9 w"}\n' + source.read_text())
    run = xq("book", source, "-o", tmp_path / "book.html", "--json")
    bad, *rest = json_lines(run.stdout)
    assert (run.returncode, "error" in bad) == (2, True)
    assert [found["included"] for found in rest] == [True, False, True]
    assert rest[-1]["patterns"][0] == "卧槽马"
    assert titles(tmp_path / "book.html") == ["dual", "elbow"]


@pytest.mark.parametrize(
    ("args", "code"),
    [([COOKED], 1), ([DUAL, "--nodes", "0"], 3), ([DUAL, "--pattern", "no such"], 2)],
)
def test_without_a_puzzle_the_old_book_stays(tmp_path, args, code):
    old = tmp_path / "book.html"
    old.write_text("last term")
    assert xq("book", *args, "-o", old).returncode == code
    assert old.read_text() == "last term"


def test_the_book_never_replaces_an_input(source, tmp_path):
    before = source.read_bytes()
    for given in (source, tmp_path):
        run = xq("book", given, "-o", source)
        assert (run.returncode, "would replace an input" in run.stderr) == (2, True)
    assert source.read_bytes() == before
