"""Drills in a browser, and their scripts against the rules and the tables in Python."""

import json
import random

import pytest

from solver.formats import Notation, write_move
from solver.notation.moves import notation_words
from solver.render.html.templates import bundled
from solver.rules import Colour, Position
from solver.rules.bounds import Value
from solver.rules.chasing import Protection, chased
from solver.rules.game import Game
from solver.rules.repetition import rule_on
from solver.search.backends.choice import kernel_is_built
from solver.tables import open_tablebase
from tests.browser import click_move, drawn, occupied, open_page, shows
from tests.support import ROOT, json_lines, need, random_game, scattered, shared, suite, xq

WIN = "3aka3/9/9/9/9/9/9/R8/9/3K5 w"
#: Red holds against a chariot, but not with every move.
HOLD = "4k4/9/9/9/9/9/4r4/4B4/4A4/2BAK4 w"
#: Red has the horse and the move, so the draw is Black's to hold.
HOLD_SECOND = "5k3/9/9/9/2b6/6N2/9/9/9/4K4 w"
#: Red's chariot can check for ever, or hold quietly.
CHECKS = "4k4/9/9/9/9/9/8r/9/R8/3K5 w"
#: The same pieces on both sides, with soldiers.
EVEN = "3k5/9/9/2P6/9/9/6p2/9/9/4K4 w"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    need(kernel_is_built(), "the native kernel is not built")
    return tmp_path_factory.mktemp("drills")


def published(folder, name, *sources):
    path = folder / f"{name}.html"
    tables = {"XQ_TABLES": str(folder / "tables")}
    done = xq(
        "book", *sources, "--genre", "ending", "--time", 600, "--json", "-o", path, env=tables
    )
    assert done.returncode == 0, done.stderr
    return path, json_lines(done.stdout)


def own_book(folder):
    return published(folder, "own", WIN, HOLD, HOLD_SECOND, CHECKS, EVEN)


@pytest.fixture(scope="module")
def book(folder):
    return own_book(folder)


@pytest.fixture
def page(browser, book):
    with open_page(browser, book[0]) as page:
        yield page


def with_checks(page):
    """The drills' scripts and those of `drill_checks.js`, as globals of the page."""
    checks = (ROOT / "tests" / "render" / "drill_checks.js").read_text(encoding="utf-8")
    scripts = [bundled(f"render/book/drill/{name}.js") for name in ("drill", "tables")]
    tables = scripts[1][scripts[1].index("// Reading the endgame tables") :]
    page.add_script_tag(content=scripts[0] + tables + checks)
    return page


def answered(page, move, text):
    click_move(page, move)
    shows(page, "#message", text)


def test_an_ending_is_won_with_a_slower_move_and_a_lost_chariot_taken_back(page):
    shows(page, "#task", "Red to win")
    answered(page, "a2a3", "a2a3 still wins, but more slowly. Black answers")
    assert page.inner_text("#message").endswith("Now mate in 4, where it could be 3.")
    page.click("#retry")
    answered(page, "a2d2", "still wins")
    page.click("#retry")
    answered(page, "a2e2", "Right. Black answers f9e8. Now mate in 3.")
    answered(page, "e2e8", "e2e8 lets the win go: d9e8 takes the red chariot.")
    page.click("#retry")
    for move in ("d0e0", "e2f2"):
        click_move(page, move)
    answered(page, "f2f3", "Well done!")
    assert page.inner_text("#progress") == "1 of 5 solved"


def test_a_move_that_loses_is_followed_to_the_mate(page):
    page.click("#next")
    shows(page, "#task", "Red to hold the draw")
    answered(page, "c0a2", "c0a2 loses: Black mates in 8, starting with")
    page.click("[data-step=last]")
    moves = page.evaluate(
        "() => [...document.querySelectorAll('.xq-moves button')].map(b => b.innerText)"
    )
    end = Game.of(Position.from_fen(HOLD), moves).position
    assert (len(moves), end.has_legal_move(), drawn(page)) == (16, False, occupied(end))
    page.click("#retry")
    answered(page, "e0f0", "That holds. Black plays")


def test_a_double_click_on_the_hint_gives_no_move_away(page):
    page.wait_for_selector("#player[data-phase=playing]")
    page.dblclick("#hint")
    assert page.inner_text("#message") == "Move the marked piece."


def test_the_weaker_side_holds_after_the_opponents_first_move(browser, book):
    drill = book[1][2]
    assert (drill["task"], drill["student"], drill["mate"]) == ("hold", "black", None)
    with open_page(browser, book[0]) as page:
        page.click("#contents button:nth-child(3)")
        page.wait_for_selector("#player[data-phase=playing]")
        assert drawn(page) == occupied(Position.from_fen(HOLD_SECOND).play(drill["line"][0]))
        assert page.is_disabled("#retry")
        caption = page.text_content("figcaption >> nth=2")
        assert f"After {drill['line'][0]}: Black to hold the draw" in caption


def play_by(page, number, choose):
    """Plays the script's own attempt to its end. `choose` is a function in JavaScript."""
    return page.evaluate(
        f"""async (number) => {{
            const book = JSON.parse(document.getElementById("data").textContent);
            const attempt = new DrillAttempt(book.puzzles[number], book.words);
            attempt.begin(await Tables.load(book.tables, attempt.puzzle.halves))?.();
            while (attempt.phase === "playing") attempt.play(({choose})(attempt))?.();
            return [attempt.remark.key, attempt.isSolved, attempt.plies.map((ply) => ply.move)];
        }}""",
        number,
    )


def test_perpetual_check_holds_no_draw(browser, book):
    along_the_ranks = """(attempt) => attempt.legalMoves.find((move) =>
        move[0] + move[2] === "aa" && checks(attempt.points, stepOf(move)))"""
    with open_page(browser, book[0]) as page:
        key, is_solved, moves = play_by(with_checks(page), 3, along_the_ranks)
    assert (key, is_solved) == ("perpetualCheck", False)
    repetition = Game.of(Position.from_fen(CHECKS), moves).first_repetition()
    assert (repetition.ply, repetition.ruling.loser) == (len(moves), Colour.RED)


def test_the_hints_complete_a_drill(page, book):
    with_checks(page)
    for number, drill in enumerate(book[1]):
        key, is_solved, moves = play_by(page, number, "(attempt) => attempt.recommended.move")
        assert is_solved, key
        assert moves[: len(drill["line"])] == drill["line"]
        assert drill["mate"] is None or (len(moves) + 1) // 2 == drill["mate"]


def check_what_is_told(tablebase, drill, told):
    """Returns the key of the sentence."""

    game = Game.of(Position.from_fen(drill["fen"]), told["before"] + told["played"])
    move, *answer = game.moves[len(told["before"]) :]
    before = game.positions[len(told["before"])]
    values, key = tablebase.move_values(before), told["key"]
    value, best, left = values[move], tablebase.probe(before), told.get("values", {}).get("left")
    if answer:
        replies = tablebase.move_values(before.play(move))
        reply, toughest = replies[answer[0]], tablebase.probe(before.play(move))
        assert (reply.at_least, reply.length) == (toughest.at_least, toughest.length)
    is_true = {
        "right": value == best and value.mate and left == value.mate - 1,
        "winsSlower": value.mate and value != best and left == value.mate - 1,
        "winsByRule": value.value is Value.WIN and not value.mate,
        "holds": value.at_least is Value.DRAW,
        "letsGo": value.at_most is Value.DRAW,
        "getsMated": value.mated == left and not game.position.has_legal_move(),
        "losesByRule": value.value is Value.LOSS and not value.mated,
        "unproved": value.value is None,
        "checkmate": game.position.is_checkmate(),
        "stalemate": not game.position.has_legal_move() and not game.position.is_check(),
    }
    same = {"holdsUncounted": "holds", "losesPiece": "letsGo"}
    if key in ("repeated", "perpetualCheck", "perpetualChase", "wonByRule"):
        student = Colour(drill["student"])
        loser = {"repeated": None, "wonByRule": student.opponent}.get(key, student)
        assert game.repetition().ruling.loser is loser
    else:
        key = "holds" if key in ("disarmed", "heldOut") else same.get(key, key)
        assert is_true[key], (drill["fen"], told)
    return key


def told_at_random(browser, folder, path, drills, turns):
    tablebase, keys = open_tablebase(folder / "tables"), set()
    with open_page(browser, path) as page:
        with_checks(page)
        for number, drill in enumerate(drills):
            for told in page.evaluate("(a) => playAtRandom(...a)", [number, turns, 1000 + number]):
                keys.add(check_what_is_told(tablebase, drill, told))
    return keys


def test_a_random_student_is_told_the_truth(browser, folder, book):
    keys = told_at_random(browser, folder, *book, turns=40)
    assert keys >= {"right", "winsSlower", "holds", "letsGo", "getsMated"}


def test_every_ending_of_the_suite_is_a_drill_that_tells_the_truth(browser, folder):
    path, drills = published(folder, "suite", shared("suites", "endings.jsonl"))
    for ending, drill in zip(suite("endings"), drills, strict=True):
        assert (drill["task"], drill["mate"] or 0) == (
            "win" if ending["value"] else "hold",
            abs(ending["value"]),
        )
        if drill["student"][0] == {"w": "r", "b": "b"}[ending["fen"][-1]]:
            least = min(ending["value"], 1)
            assert set(drill["keys"]) <= {
                m for m, value in ending["values"].items() if value >= least
            }
    assert "ending-0381" not in path.read_text(encoding="utf-8")
    assert len(told_at_random(browser, folder, path, drills, turns=2)) > 5


def test_a_chariot_against_the_full_guard_takes_under_a_megabyte(folder):
    path, _ = published(folder, "guard", "2bakab2/9/9/9/9/9/9/R8/9/3K5 w")
    assert path.stat().st_size < 1_000_000


def test_the_rules_and_notations_of_the_script_are_those_of_python(browser, book):
    rng = random.Random(27)
    positions = [each for _ in range(4) for each in list(random_game(rng))[::6]]
    positions += [scattered(rng, "PPPPPppppRRnn") for _ in range(60)]
    positions = [each for each in positions if each.points.count("P") <= 5]
    given = [{"points": each.points, "red": each.side is Colour.RED} for each in positions]
    words = json.loads(json.dumps([notation_words(notation) for notation in Notation]))
    with open_page(browser, book[0]) as page:
        found = with_checks(page).evaluate(
            "([all, words]) => all.map((each) => describeMoves(each, words))", [given, words]
        )
    for position, described in zip(positions, found, strict=True):
        expected = {}
        for move in position.legal_moves():
            step = move.origin.offset, move.target.offset
            expected[move.iccs] = [
                [write_move(position, move, notation) for notation in Notation],
                [sorted(chased(position.points, step, reading)) for reading in Protection],
            ]
        assert described == expected, position.fen()


def test_the_script_rules_on_repetitions_as_python_does(browser, book):
    cycles, expected = [], []
    for case in suite("repetition"):
        game = Game.of(Position.from_fen(case["fen"]), case["moves"])
        if repetition := game.first_repetition():
            start = game.positions[repetition.first_ply]
            moves = game.moves[repetition.first_ply : repetition.ply]
            cycles.append({"points": start.points, "moves": [move.iccs for move in moves]})
            losers = {rule_on(start, moves, reading).loser for reading in Protection}
            expected.append(losers.pop() if len(losers) == 1 else "disputed")
    with open_page(browser, book[0]) as page:
        found = with_checks(page).evaluate("(all) => all.map(rulingOnMoves)", cycles)
    assert [each["loser"] if each else "disputed" for each in found] == expected
    assert len(set(expected)) >= 3
