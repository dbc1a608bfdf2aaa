"""Rulings on repetitions."""

import json
import random

import pytest

from solver.rules import IllegalMoveError, Move, Position, Rules
from solver.rules.chasing import Protection, chased, is_idle
from solver.rules.game import Game
from solver.rules.lines import ply_at_move_limit
from solver.rules.repetition import result_name
from tests.cli.running import xq
from tests.support import json_lines, random_position, shared, suite

CHASE = "3k5/9/c8/9/9/9/1R7/9/9/4K4 w", "b3a3 a7b7 a3b3 b7a7"
CYCLES = [
    ("3k5/9/9/9/9/9/4R4/9/9/5K3 w", "e3d3 d9e9 d3e3 e9d9", "red-loses", "perpetual-check"),
    ("3k5/9/9/9/R8/9/9/9/9/5K3 w", "a5a9 d9d8 a9a5 d8d9", "draw", "idle"),
    (*CHASE, "red-loses", "perpetual-chase"),
    ("3k5/9/c6r1/9/9/9/1R7/9/9/4K4 w", CHASE[1], "draw", "idle"),
    ("3k5/9/r6r1/9/PP7/9/9/1C7/9/4K4 w", "b2a2 a7b7 a2b2 b7a7", "red-loses", "perpetual-chase"),
    ("3k5/9/c8/1P7/9/9/9/9/9/4K4 w", "b6a6 a7b7 a6b6 b7a7", "draw", "idle"),
    ("3akr3/5c3/1P2R4/9/9/9/9/9/9/4CK3 b", "f8e8 e7f7 e8f8 f7e7", "draw", "mutual"),
]
OTHER_SIDE = {"red-loses": "black-loses", "black-loses": "red-loses", "draw": "draw"}


def ruling(game):
    found = game.first_repetition().ruling
    return result_name(found.loser), found.why


def colour_swapped(game):
    return Game.of(game.positions[0].colour_swapped(), [move.flipped() for move in game.moves])


@pytest.mark.parametrize(("fen", "cycle", "result", "why"), CYCLES)
def test_a_cycle_is_judged_at_its_third_occurrence(fen, cycle, result, why):
    moves = cycle.split() * 2
    before = Game.of(Position.from_fen(fen), moves[:-1])
    assert before.first_repetition() is before.repetition() is None
    game = before.play(moves[-1])
    assert game.repetition() == game.first_repetition()
    assert ruling(game) == (result, why)
    assert ruling(colour_swapped(game)) == (OTHER_SIDE[result], why)


def test_every_lap_counts():
    moves = f"b3b2 d9d8 b2b3 d8d9 {CHASE[1]}".split()
    assert ruling(Game.of(Position.from_fen(CHASE[0]), moves)) == ("draw", "idle")


def test_a_game_refuses_an_illegal_move():
    with pytest.raises(IllegalMoveError):
        Game.of(Position.start(), ["a0a5"])


def test_the_labelled_repetitions():
    """Two cases let a check count as a chase too. The WXF diagrams do not, so those are draws."""
    for case in suite("repetition"):
        game = Game.of(Position.from_fen(case["fen"]), case["moves"])
        excepted = case["why"] == "chase-with-check"
        result, why = ("draw", "idle") if excepted else (case["ruling"], case["why"])
        assert ruling(game) == (result, why), case["id"]
        assert ruling(colour_swapped(game)) == (OTHER_SIDE[result], why), case["id"]


def test_judge_reads_the_labelled_repetitions():
    done = xq("judge", shared("suites", "repetition.jsonl"), "--json")
    answers = json_lines(done.stdout)
    assert done.returncode == 0 and all(answer["ruling"] for answer in answers)
    for answer in answers:
        assert answer["disputed"] == any(
            answer[reading]["ruling"] != answer["ruling"] for reading in ("plain", "fairy")
        )
    disputed = next(answer["record"] for answer in answers if answer["disputed"])
    text = xq("judge", shared("suites", "repetition.jsonl"), "--record", disputed).stdout
    assert text.index("Disputed") < text.index("strict") < text.index("plain")


def test_judge_names_the_chased_piece():
    record = json.dumps({"fen": CHASE[0], "moves": CHASE[1].split() * 3})
    [answer] = json_lines(xq("judge", "-", "--json", stdin=record).stdout)
    assert (answer["ruling"], answer["ply"], answer["disputed"]) == ("red-loses", 8, False)
    assert answer["chased"] == [{"square": "a7", "piece": "cannon", "colour": "black"}]
    assert "chases the black cannon on a7" in xq("judge", "-", stdin=record).stdout
    assert "红方长捉" in xq("judge", "-", "--lang", "zh", stdin=record).stdout


def test_judge_rules_on_nothing_else():
    assert json_lines(xq("judge", "start", "--json").stdout)[0]["ruling"] is None
    broken = xq("judge", "-", stdin=json.dumps({"fen": CHASE[0], "moves": ["b3a3", "a7b9"]}))
    assert broken.returncode == 2 and "past ply 2" in broken.stderr


def test_idleness_is_the_same_for_both_colours():
    rng, chases = random.Random(5), 0
    for _ in range(60):
        position = random_position(rng, most=12)
        swapped = position.colour_swapped()
        for move in position.legal_moves():
            step, flipped = (tuple(s.offset for s in m) for m in (move, move.flipped()))
            assert is_idle(position.points, step) == is_idle(swapped.points, flipped)
            chases += bool(chased(position.points, step, Protection.STRICT))
    assert chases > 50


def test_a_guard_chases_a_protected_chariot_only_in_the_third_reading():
    record = "4k4/4a4/9/9/9/6r1r/5C3/4B4/9/3K5 w moves " + "f3d3 g4c4 d3f3 c4g4 " * 2
    [answer] = json_lines(xq("judge", record, "--json").stdout)
    assert (answer["ruling"], answer["disputed"]) == ("draw", True)
    assert answer["fairy"]["ruling"] == "red-loses"
    assert "Fairy-Stockfish's reading" in xq("judge", record).stdout


@pytest.mark.parametrize(
    ("rules", "counter", "ply"), [("wxf", 97, 3), ("chinese", 97, None), ("chinese", 118, 2)]
)
def test_judge_counts_the_moves_without_a_capture(rules, counter, ply):
    record = f"3k5/9/9/9/R8/9/9/9/9/5K3 w - - {counter} 70 moves a5a4 d9d8 a4a3 d8d7"
    [answer] = json_lines(xq("judge", record, "--rules", rules, "--json").stdout)
    assert answer["move_limit"] == {"moves": {"wxf": 50, "chinese": 60}[rules], "ply": ply}
    assert ("a draw may be claimed" in xq("judge", record, "--rules", rules).stdout) == bool(ply)


@pytest.mark.parametrize(
    ("fen", "line", "ply"),
    [
        ("3k5/9/9/9/R7p/9/9/9/9/5K3 w", "a5a4 d9d8 a4a3", 1),
        ("3k5/9/9/9/R7p/9/9/9/9/5K3 w", "a5i5 d9d8 i5i4", None),
        ("3k5/9/9/9/R8/9/9/9/9/4K4 w", "a5d5", None),
    ],
)
def test_a_capture_restarts_the_count_and_a_mate_comes_first(fen, line, ply):
    moves = [Move.of(move) for move in line.split()]
    assert ply_at_move_limit(Position.from_fen(fen), moves, Rules.WXF, plies_before=99) == ply
