import csv

import pytest

from solver.rules import Move, Position
from tests.audit_support import (
    HORSE,
    HORSE_LINE,
    QUIET,
    TWO_KEYS,
    check,
    stored,
    verdicts,
    write_collection,
)
from tests.cli.running import xq
from tests.support import json_lines, shared

#: Black's b1b0 leads to the mate in 2 of `HORSE`.
BEFORE = "4ka3/8R/9/7N1/9/9/9/9/1r2A4/c1BAK4 b"
THREE = "3aka3/3P4r/N8/5N3/9/7C1/9/9/9/5K3 w"
WON = {"fen": BEFORE, "moves": ["b1b0", *HORSE_LINE], "tags": {"Red": "甲", "Black": "乙"}}


@pytest.fixture
def mine(tmp_path):
    def run(games, *args):
        source = write_collection(tmp_path / "games.jsonl", games)
        done = xq("mine", source, "-o", tmp_path / "puzzles.jsonl", "--json", "--jobs", 1, *args)
        assert done.returncode == 0, done.stderr
        assert json_lines(done.stdout) == stored(tmp_path / "puzzles.jsonl")
        return json_lines(done.stdout)

    return run


def test_a_mate_that_was_played_is_one_puzzle_with_its_game(mine, tmp_path):
    (puzzle,) = mine([WON], "--mate", 3)
    assert (puzzle["fen"], puzzle["mode"], puzzle["mate"]) == (HORSE, "any", 2)
    assert (puzzle["moves"], puzzle["title"]) == (HORSE_LINE, "甲 - 乙, Red's move 2")
    assert puzzle["game"] == {
        **{"source": str(tmp_path / "games.jsonl"), "record": 1, "title": ""},
        **{"ply": 1, "played": "h6f7", "missed": False, "variation": []},
    }
    assert verdicts(check(tmp_path / "puzzles.jsonl")[0]) == ["sound"]


def test_a_mate_that_was_missed_twice_is_one_puzzle(mine):
    missed = {"fen": HORSE, "moves": ["c0a2", "a0a1"]}
    later = Position.from_fen(HORSE).play("c0a2").play("a0a1")
    assert [puzzle["moves"] for puzzle in mine([{"fen": later.fen()}])] == [HORSE_LINE]
    (puzzle,) = mine([missed], "--min-mate", 2, "--max-mate", 2)
    assert (puzzle["fen"], puzzle["game"]["missed"]) == (HORSE, True)


def test_other_forms_of_a_puzzle_and_its_tails_in_other_games_are_dropped(mine):
    position = Position.from_fen(HORSE)
    tail = position.play(Move.of("h6f7")).play(Move.of("e9d9")).mirrored()
    games = [{"fen": p.fen()} for p in (tail, position, position.colour_swapped().mirrored())]
    assert [puzzle["fen"] for puzzle in mine(games)] == [HORSE]


def test_a_mate_with_two_keys_is_no_puzzle(mine):
    assert mine([{"fen": TWO_KEYS}]) == []


def test_filters_by_length_mode_and_pattern(mine):
    def lengths(*args):
        found = mine([WON, {"fen": QUIET}], "--main-line", *args)
        return [(puzzle["mate"], puzzle["mode"]) for puzzle in found]

    assert lengths("--mate", 1) == [(1, "any")]
    assert lengths("--checks") == [(2, "checks"), (3, "checks")]
    assert lengths("--checks", "--min-mate", 3) == [(3, "checks")]
    assert lengths("--checks", "--pattern", "挂角马") == [(2, "checks")]


def test_text_and_a_budget_that_runs_out(tmp_path):
    source = write_collection(tmp_path / "games.jsonl", [WON])
    text = xq("mine", source, "--mate", 2, "--notation", "wxf").stdout
    assert "Red mates in 2. The key was played." in text
    assert "1. H2+4 K5=4  2. R1=6" in text
    starved = xq("mine", source, "--nodes", 0)
    assert (starved.returncode, "the budget ran out" in starved.stderr) == (3, True)


def test_the_output_cannot_replace_the_games(tmp_path):
    source = write_collection(tmp_path / "games.jsonl", [WON])
    assert xq("mine", source, "-o", source).returncode == 2
    assert stored(source) == [WON]


def test_puzzles_from_real_games_are_sound(tmp_path):
    games = sorted(shared("samples", "pgn").glob("big5-mate-*.pgn"))
    xq("mine", *games, "--checks", "--mate", 5, "-o", tmp_path / "puzzles.jsonl")
    assert set(verdicts(check(tmp_path / "puzzles.jsonl")[0])) == {"sound"}


def test_the_mate_that_a_player_resigned_before_is_found(mine, tmp_path):
    resigned = {"fen": THREE, "moves": ["d8e8"], "tags": {"Result": "1-0"}}
    whole, *others = mine([resigned], "--any")
    assert (whole["mate"], whole["game"]["variation"]) == (3, [])
    cut_short = {"fen": Position.from_fen(THREE).play("d8e8").fen(), "moves": ["d9e8"]}
    played, *unplayed = sorted(mine([cut_short], "--any"), key=lambda p: p["game"]["variation"])
    assert (played["mate"], played["game"]["variation"]) == (1, [])
    assert (2, ["f9e8"]) in [(p["mate"], p["game"]["variation"]) for p in unplayed]
    for puzzle in [*others, *unplayed]:
        assert puzzle["game"]["missed"] is None
    assert set(verdicts(check(tmp_path / "puzzles.jsonl")[0])) == {"sound"}
    assert mine([cut_short], "--any", "--main-line") == [played]


def test_the_yield_and_the_table(tmp_path):
    source = write_collection(tmp_path / "games.jsonl", [WON | {"tags": {"Red": "=cmd"}}])
    run = xq("mine", source, "--mate", 2, "--main-line", "--csv", tmp_path / "p.csv", "--jobs", 1)
    assert "1 puzzle in 5 positions of 1 game; the players missed 0." in run.stdout
    assert "The yield is 1.00 a game." in run.stdout
    (row,) = csv.DictReader((tmp_path / "p.csv").read_text(encoding="utf-8-sig").splitlines())
    assert (row["title"], row["difficulty"], row["ply"]) == ("'=cmd, Red's move 2", "easy", "1")
