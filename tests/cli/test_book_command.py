import json

import pytest

from solver.rules import Position
from solver.rules.lines import position_after
from tests.cli.running import xq
from tests.support import json_lines

DUAL = "3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w"
COOKED = "5k3/4a4/5a3/4C3N/9/9/9/9/3r5/5K3 w"
ELBOW = "3ak4/4a4/9/7N1/9/9/8p/9/9/5K3 w"
THREE = "3aka3/3P4r/N8/5N3/9/7C1/9/9/9/5K3 w"
THREE_LINE = ["d8e8", "f9e8", "f6g8", "i8g8", "a7c8"]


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


def choices(tmp_path, records, *options):
    text = "".join(json.dumps(record) + "\n" for record in records)
    run = xq("book", "-", "-o", tmp_path / "book.html", "--json", *options, stdin=text)
    return run, json_lines(run.stdout)


def test_a_second_key_is_admitted_on_request(source, tmp_path):
    _, (found,) = choices(tmp_path, [{"fen": COOKED}], "--two-keys")
    assert (found["included"], found["verdict"]) == (True, "cooked")
    assert sorted(found["keys"]) == ["i6g7", "i6h8"]


def test_titles_can_be_left_out(source, tmp_path):
    xq("book", source, "-o", tmp_path / "book.html", "--no-titles")
    assert titles(tmp_path / "book.html") == ["", ""]
    assert "elbow" not in (tmp_path / "book.html").read_text(encoding="utf-8")


def test_a_tail_is_taken_only_where_it_is_sound(tmp_path):
    long = {"fen": THREE, "moves": THREE_LINE, "mode": "any"}
    dual = {"fen": DUAL, "moves": ["b6b9", "d9d8", "a5b7"]}
    _, found = choices(tmp_path, [long, dual], "--mate", 1)
    assert [each["verdict"] for each in found] == ["unwanted", "unwanted"]
    _, (tail, cooked_tail) = choices(tmp_path, [long, dual], "--mate", 1, "--tails")
    assert (tail["mate"], tail["from_ply"], tail["line"]) == (1, 4, THREE_LINE[4:])
    assert tail["fen"] == position_after(Position.from_fen(THREE), THREE_LINE[:4]).fen()
    assert cooked_tail["verdict"] == "no-tail"


def test_quotas_are_filled_without_repeats_and_the_easiest_goes_first(tmp_path):
    long = {"fen": THREE, "moves": THREE_LINE, "title": "long"}
    mirrored = {"fen": Position.from_fen(DUAL).mirrored().fen()}
    records = [
        {"fen": DUAL, "title": "dual"},
        mirrored,
        long,
        long,
        {"fen": ELBOW, "title": "elbow"},
    ]
    run, found = choices(
        tmp_path, [*records, {"fen": COOKED}], "--quota", "1:1", "--quota", "2:2", "--tails"
    )
    assert [each["verdict"] for each in found] == ["sound", "repeat", "sound", "repeat", "sound"]
    assert (run.returncode, titles(tmp_path / "book.html")) == (0, ["elbow", "dual", "long"])


def test_a_quota_that_is_not_filled_is_reported(source, tmp_path):
    run = xq("book", source, "-o", tmp_path / "book.html", "--quota", "1:3")
    assert (run.returncode, titles(tmp_path / "book.html")) == (1, ["elbow"])
    assert "only 1 of the 3 mates in 1 were found" in run.stderr
    assert "unwanted: not of the length" in run.stdout


@pytest.mark.parametrize("flags", [["--mate", "4-2"], ["--quota", "3"], ["--tails"]])
def test_a_bad_plan_is_refused(flags, tmp_path):
    run = xq("book", DUAL, "-o", tmp_path / "book.html", *flags)
    assert (run.returncode, list(tmp_path.iterdir())) == (2, [])


def test_a_book_can_be_a_pdf(tmp_path):
    assert xq("book", DUAL, "-o", tmp_path / "book.pdf").returncode == 0
    assert (tmp_path / "book.pdf").read_bytes().startswith(b"%PDF")
