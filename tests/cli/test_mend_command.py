import json
import re

from tests.cli.running import xq
from tests.support import json_lines

COOKED = "5k3/4a4/5a3/4C3N/9/9/9/9/3r5/5K3 w"
DUAL = "3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w"


def test_the_text_marks_the_change_and_says_why_the_cook_fails():
    run = xq("mend", "puzzles/cooked.txt", "--count", 1, "--jobs", 1)
    assert run.returncode == 0
    for said in ("It is cooked", "Remove the red chariot from d7.", "(.)", "d7d8 can no longer be"):
        assert said in run.stdout
    chinese = xq("mend", COOKED, "--lang", "zh", "--jobs", 1).stdout
    assert "多解" in chinese
    assert not re.search("[A-Za-z]{3}", re.sub("局面：.*", "", chinese))


def test_a_collection_is_mended_into_a_file_of_sound_puzzles(tmp_path):
    records = [{"fen": COOKED, "title": "one"}, {"fen": "9/9 w"}, {"fen": DUAL}]
    out = tmp_path / "mended.jsonl"
    run = xq("mend", "-", "--json", "-o", out, stdin="\n".join(map(json.dumps, records)))
    cooked, bad, sound = json_lines(run.stdout)
    assert (run.returncode, bad["record"], sound["verdict"], sound["mends"]) == (2, 2, "sound", [])
    assert {"fen", "edits", "mate", "key"} <= set(cooked["mends"][0])
    (checked,) = json_lines(xq("check", out, "--json", "--jobs", 1).stdout)
    assert (checked["verdict"], checked["title"]) == ("sound", "one")
    assert checked["fen"] == cooked["mends"][0]["fen"]


def test_the_exit_code_tells_no_mend_from_no_budget():
    bare = "3k5/9/9/9/9/9/9/9/9/4K4 w"
    none = xq("mend", bare, "--mate", 4, "--checks", "--edits", 1, "--jobs", 1)
    assert (none.returncode, "There is no mend of this size" in none.stdout) == (1, True)
    assert xq("mend", COOKED, "--nodes", 0, "--jobs", 1).returncode == 3
    assert xq("mend", COOKED, "--key", "a0a1", "--jobs", 1).returncode == 2


def test_the_output_cannot_replace_the_source(tmp_path):
    source = tmp_path / "one.fen"
    source.write_text(COOKED)
    assert xq("mend", source, "-o", source).returncode == 2
    assert source.read_text() == COOKED
