import json
import re

import pytest

from solver.api import BookPlan, book, compose_drills
from solver.formats import Record
from solver.rules import InputError, Position
from solver.rules.lines import positions_along
from solver.search import Budget
from solver.tables import open_tablebase, probe
from tests.support import json_lines, xq

pytestmark = pytest.mark.usefixtures("native")

#: 一马胜单士, which many first moves win.
HORSE = "4k4/4a4/9/9/9/3N5/9/9/9/4K4 w"
LONE_HORSE = "4k4/9/9/1N7/9/9/9/9/9/5K3 w"
DRAW = "4k4/9/4b4/9/9/9/9/6N2/4K4/9 w"
MATE_IN_2 = "3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w"


def chosen(tmp_path, records, *flags):
    text = "".join(json.dumps(record) + "\n" for record in records)
    done = xq("book", "-", "-o", tmp_path / "b.html", "--time", 600, "--json", *flags, stdin=text)
    return json_lines(done.stdout)


def test_endings_become_drills_and_puzzles_stay_mates(tmp_path):
    records = [
        {"fen": HORSE, "title": "一马胜单士"},
        {"fen": DRAW, "tags": {"Result": "1/2-1/2"}},
        {"fen": MATE_IN_2},
        {"fen": HORSE, "tags": {"Result": "1/2-1/2"}},
        {"fen": DRAW, "tags": {"Result": "1-0"}},
    ]
    found = [row.get("task", row["verdict"]) for row in chosen(tmp_path, records)]
    assert found == ["win", "hold", "mate", "draw", "undecided"]
    assert chosen(tmp_path, [{"fen": LONE_HORSE}], "--genre", "puzzle")[0]["verdict"] == "cooked"
    assert chosen(tmp_path, records[1:2], "--rules", "chinese")[0]["reason_code"] == "wxf-only"


def test_the_answer_follows_the_author_where_it_can_and_marks_the_only_moves(tmp_path):
    [plain, printed] = chosen(
        tmp_path, [{"fen": HORSE}, {"fen": HORSE, "moves": ["d4e6"]}], "--genre", "ending"
    )
    assert plain["mate"] == printed["mate"] == 12 and printed["line"][0] != "d4e6"
    [drill] = chosen(tmp_path, [{"fen": "3k5/9/b8/9/9/7N1/9/9/9/5K3 w"}], "--genre", "ending")
    assert (drill["keys"], drill["only_moves"][0]) == (["f0e0"], 1)
    assert re.search(r"1\. f0e0! ", (tmp_path / "b.html").read_text(encoding="utf-8"))
    for key in ("f0f1", "b6c8", "b6c4"):
        assert (
            chosen(tmp_path, [{"fen": LONE_HORSE, "moves": [key]}], "--genre", "ending")[0]["line"][
                0
            ]
            == key
        )


def test_an_ending_too_large_for_a_page_is_left_out_at_once():
    record = Record(position=Position.from_fen("2bakab2/9/n8/9/9/9/9/R3C4/9/3K5 w"))
    assert book([record], BookPlan(genre="ending")).left_out == {"too-large": 1}
    assert not open_tablebase().names()


def test_a_book_is_the_same_on_two_cores(tmp_path):
    assert xq("compose", "--mate", 2, "--count", 6, "-o", tmp_path / "m.jsonl").returncode == 0
    flags = tmp_path / "m.jsonl", "--quota", "2:2", "--quota", "1:3", "--tails", "--json"
    one, two = (xq("book", *flags, "-o", tmp_path / "b.html", "--jobs", n).stdout for n in (1, 2))
    assert one == two
    assert [row["mate"] for row in json_lines(one) if row["included"]] == [2, 2, 1, 1, 1]


def test_composed_drills_are_right_graded_and_make_a_book():
    drills = compose_drills("KNvKB", 4, 3, seed=1).puzzles
    assert [str(drill.task) for drill in drills] == ["win"] * 4 + ["hold"] * 3
    for kind in (drills[:4], drills[4:]):
        scores = [drill.difficulty.score for drill in kind]
        assert scores == sorted(scores) and scores[0] < scores[-1]
    for drill in drills:
        values = {
            probe(each).outcome for each in list(positions_along(drill.position, drill.line))[::2]
        }
        assert values == {"win" if drill.mate else "draw"}
    made = book([drill.record() for drill in drills], budget=Budget(seconds=None)).puzzles
    assert [(each.task, each.line) for each in made] == [(d.task, d.line) for d in drills]


def test_a_material_without_such_drills_says_so(monkeypatch):
    monkeypatch.setattr("solver.analysis.compose.drills._MOST_FRUITLESS", 200)
    assert "no more wins" in compose_drills("KCvK", 1).shortfall
    with pytest.raises(InputError, match="both sides"):
        compose_drills("KN", 1)
    done = xq("compose", "--material", "KNvKB", "--wins", 1, "--mate", 3)
    assert (done.returncode, "--wins" in done.stderr) == (2, True)
