import csv
import re

from tests.cli.running import xq
from tests.support import json_lines

TWOS = ("compose", "--mate", 2, "--count", 2, "--seed", 4, "--jobs", 1)


def test_the_file_holds_sound_graded_records_and_the_table_has_the_same(tmp_path):
    out, table = tmp_path / "new.jsonl", tmp_path / "new.csv"
    run = xq(*TWOS, "--checks", "-o", out, "--csv", table, "--json")
    records = json_lines(out.read_text(encoding="utf-8"))
    assert (run.returncode, json_lines(run.stdout)) == (0, records)
    assert [(r["mate"], r["mode"], r["verified"]) for r in records] == [(2, "checks", True)] * 2
    checked = json_lines(xq("check", out, "--json", "--jobs", 1).stdout)
    assert [entry["verdict"] for entry in checked] == ["sound", "sound"]
    rows = csv.DictReader(table.read_text(encoding="utf-8-sig").splitlines())
    assert [(row["fen"], row["difficulty"]) for row in rows] == [
        (record["fen"], record["difficulty"]["name"]) for record in records
    ]
    others = json_lines(xq(*TWOS, "--checks", "--avoid", out, "--json").stdout)
    assert not {record["fen"] for record in others} & {record["fen"] for record in records}


def test_without_a_file_the_puzzles_are_drawn():
    text = xq(*TWOS, "--lang", "zh").stdout
    assert text.count("红方先行，2 步杀") == 2
    assert not re.search("[A-Za-z]{2}", re.sub("局面：.*", "", text))


def test_a_shortfall_keeps_an_earlier_file_and_gives_the_reason(tmp_path):
    out = tmp_path / "new.jsonl"
    run = xq(*TWOS, "--nodes", 0, "-o", out)
    assert (run.returncode, out.read_text()) == (3, "")
    assert "only 0 of 2 puzzles: the budget ran out" in run.stderr
    out.write_text("last term")
    assert xq(*TWOS, "--material", "KAvK", "-o", out).returncode == 3
    assert out.read_text() == "last term"


def test_bad_requests_are_refused_before_any_work(tmp_path):
    known = tmp_path / "known.fen"
    known.write_text("3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w")
    for flags in (["--material", "KQvK"], ["--study"], ["--avoid", known, "-o", known]):
        run = xq(*TWOS, *flags)
        assert (run.returncode, run.stdout) == (2, "")
