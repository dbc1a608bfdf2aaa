"""Naming moves and ruling on cycles under the Chinese rules."""

import json
import random
from collections import Counter

import pytest

from solver.rules import Colour, Move, Position, Rules
from solver.rules.chinese import natures
from solver.rules.chinese.certain import Certain
from solver.rules.chinese.forcing import mates_by_checks
from solver.rules.chinese.natures import Doubt, Nature, name_move
from solver.rules.game import Game
from solver.rules.repetition import result_name
from solver.search import Budget, solve
from tests.cli.running import xq
from tests.support import json_lines, random_position, scattered, shared, suite

#: The manual lists them.
RULED_OTHERWISE = {"cn2020-ref28", "cn2020-ref34"}
CHECK_AND_KILL = "9/2P1R4/5k3/9/9/9/9/3r5/2p1K4/9 w", "e8e3 f7f8 e3e8 f8f7"
CYCLES = [
    (*CHECK_AND_KILL, "kill idle check idle", "red-loses", "25.3"),
    (
        "3k5/9/9/9/9/9/4R4/9/9/5K3 w",
        "e3d3 d9e9 d3e3 e9d9",
        "check idle check idle",
        "red-loses",
        "25.1",
    ),
    ("3k5/9/9/9/P8/9/9/9/9/3AK4 w", "d0e1 d9d8 e1d0 d8d9", "idle idle idle idle", "draw", "25.2"),
    (
        "5k3/9/c8/9/9/9/1R1p5/9/4A4/4K4 w",
        "b3a3 a7b7 a3b3 b7a7",
        "chase idle chase idle",
        "red-loses",
        "25.3",
    ),
    # A soldier may chase.
    ("3k5/9/c8/1P7/9/9/9/9/9/4K4 w", "b6a6 a7b7 a6b6 b7a7", "idle idle idle idle", "draw", "25.2"),
    # An offer of a protected chariot for its like.
    (
        "4ka3/4a4/r7r/9/9/9/1R6R/9/4A4/3AK4 w",
        "b3a3 a7b7 a3b3 b7a7",
        "idle idle idle idle",
        "draw",
        "25.2",
    ),
]


def forms(position, moves):
    """With each, whether the colours are swapped."""
    yield position, moves, False
    yield position.mirrored().colour_swapped(), [move.mirrored().flipped() for move in moves], True


def ruling(position, moves, swapped):
    found = Game.of(position, moves).first_repetition(Rules.CHINESE).ruling
    return found, result_name(found.loser and (found.loser.opponent if swapped else found.loser))


@pytest.mark.parametrize(("fen", "cycle", "names", "result", "article"), CYCLES)
def test_each_move_is_named_and_the_article_given(fen, cycle, names, result, article):
    moves = [Move.of(move) for move in cycle.split() * 2]
    for form in forms(Position.from_fen(fen), moves):
        found, ruled = ruling(*form)
        assert [move.nature for move in found.moves] == names.split() * 2
        assert (ruled, found.article) == (result, article)


def test_the_cases_of_the_rule_book(monkeypatch):
    monkeypatch.setattr(natures, "_MOST_BOARDS_FOR_A_MATE", 500)  # More finds no other mate.
    wrong = Counter()
    for case in suite("chinese-rules"):
        moves = [Move.of(move) for move in case["moves"]]
        for form in forms(Position.from_fen(case["fen"]), moves):
            wrong[case["id"]] += ruling(*form)[1] != case["ruling"]
    assert +wrong == dict.fromkeys(RULED_OTHERWISE, 2)


def test_judge_shows_the_mate_behind_a_kill():
    fen, cycle = CHECK_AND_KILL
    record = json.dumps({"fen": fen, "moves": cycle.split() * 2})
    [answer] = json_lines(xq("judge", "-", "--rules", "chinese", "--json", stdin=record).stdout)
    assert (answer["ruling"], answer["why"]) == ("red-loses", "perpetual-attack")
    assert answer["natures"] == ["kill", "idle", "check", "idle"]
    passed = Position.from_fen(fen).play("e8e3").with_side(Colour.RED)
    assert Game.of(passed, answer["threats"][0]["line"]).position.is_checkmate()
    text = xq("judge", "-", "--rules", "chinese", stdin=record).stdout
    assert "Article 25.3" in text and "kill (杀): threatens to mate by e3f3" in text
    assert json_lines(xq("judge", "-", "--json", stdin=record).stdout)[0]["ruling"] == "draw"


def test_an_open_term_is_disputed():
    cases = shared("suites", "chinese-rules.jsonl")
    number = 1 + [case["id"] for case in suite("chinese-rules")].index("cn2020-fig18")
    arguments = "judge", cases, "--record", number, "--rules", "chinese"
    [answer] = json_lines(xq(*arguments, "--json").stdout)
    assert answer["disputed"] and answer["threats"][2]["doubt"] == Doubt.LONE_DEFENDER
    assert "Disputed" in xq(*arguments).stdout


def test_a_mate_by_checks_is_found_as_by_the_solver():
    rng, mates = random.Random(3), 0
    for _ in range(60):
        position = random_position(rng, most=7)
        found = mates_by_checks(True, 400).succeeds(position.points)
        if found is not None:
            solved = solve(position, "checks", Budget(seconds=None, nodes=300_000), first=True)
            assert found == bool(solved.mate), position
            mates += found
    assert mates > 5


def test_what_is_certain_is_so_named_by_the_judge():
    rng, certain, counts = random.Random(4), Certain(300), Counter()
    for _ in range(60):
        earlier = scattered(rng, rng.sample("RCNPPrcnpp", 4))
        if not (lasts := earlier.legal_moves()):
            continue
        before = earlier.play(last := rng.choice(lasts))
        for move in rng.sample(moves := before.legal_moves(), min(len(moves), 6)):
            step = move.origin.offset, move.target.offset
            if before.piece_at(move.target):
                continue
            if certain.is_idle(before.points, step):
                assert name_move(earlier, last, move) == (Nature.IDLE, (), None, False, None, False)
                counts["idle"] += 1
            elif certain.is_chase(before.points, step):
                named = name_move(earlier, last, move)
                assert named.nature is not Nature.IDLE and not named.doubt, (before, move)
                counts["chase"] += 1
    assert counts["idle"] > 50 and counts["chase"] > 3
