"""Ways in which the page could mislead. Those that take `at` run in Firefox too."""

from contextlib import ExitStack
from dataclasses import replace

import pytest

from solver.rules import Position
from solver.text import Language
from tests.browser import click_move, drawn, is_in_view, occupied, point, shows
from tests.support import xq
from tests.web.serving import COOKED_PGN, ENDING, MATE_IN_2, SMALL, serving
from tests.web.test_web_page import NARROW, paste, visit

START = Position.start().fen()
#: Red, to move, has given two rounds of checks but for the last.
CHECKING = "4k4/9/9/9/9/9/8r/9/R8/3K5 w&moves=a1a9e9e8a9a8e8e9a8a9e9e8a9a8e8e9&at=8&mode=play"
#: Red is winning, and has dawdled.
DAWDLING = f"{ENDING}&moves=a1a2e9e8a2a1e8e9a1a2e9e8a2a1e8e9&at=8&mode=play"


@pytest.fixture
def at(browser, server):
    """Opens the page at a FEN, which may have more of an address after it."""
    with ExitStack() as stack:
        yield lambda fen="": stack.enter_context(visit(browser, server, fen))


def moves_listed(page):
    return page.evaluate(
        "() => [...document.querySelectorAll('#played .move')].map(b => b.lastChild.textContent)"
    )


def test_the_language_follows_the_browser_and_a_choice_is_remembered(browser, server):
    with visit(browser, server, locale="zh-TW", **NARROW) as page:
        assert page.get_attribute("html", "lang") == "zh-Hant"
        assert page.inner_text("#settings") == "中/EN" and is_in_view(page, "#settings")
        page.tap("#settings")
        page.tap("[data-value=en]")
        shows(page, "#modes", "Set up")
        page.goto(server.url)
        assert page.get_attribute("html", "lang") == "en"
        with serving(language=Language.CHINESE, follows_browser=False) as told:
            other = page.context.browser.new_page(
                locale="en-GB", storage_state=page.context.storage_state()
            )
            other.goto(told.url)
            assert other.get_attribute("html", "lang") == "zh-Hans"
            other.close()


def test_in_attackers_a_tap_plays_no_move_and_like_pieces_are_told_apart(at):
    page = at(START)
    page.click("[data-tab=attackers]")
    click_move(page, "b0a2")
    shows(page, "#attackers", "Point: a2")
    shows(page, "#attackers", "The red horse on b0.")
    assert drawn(page) == occupied(Position.start())


def test_in_attackers_a_piece_can_still_be_dragged(at):
    page = at(MATE_IN_2)
    page.click("[data-tab=attackers]")
    page.wait_for_selector("[data-square=b6].liftable")
    point(page, "b6").drag_to(point(page, "b9"))
    shows(page, "#played", "b6b9")


def test_the_heading_counts_a_missed_mate_from_the_diagram(at):
    page = at(MATE_IN_2)
    shows(page, "#result", "Red wins: mate in 2.")
    click_move(page, "d0e0")
    shows(page, "#result", "Red wins: mate in 2 more, 3 in all.")
    page.click("[data-step=back]")
    click_move(page, "b6b9")
    shows(page, "#result", "Red wins: mate in 1.")


def test_a_repetition_ends_a_game_with_one_result(at):
    page = at(DAWDLING)
    shows(page, "#result", "Draw: neither side breaks a rule.")
    assert "wins" not in page.inner_text("#tools")
    page = at(CHECKING)
    click_move(page, "a8a9")
    shows(page, "#result", "Black wins: Red loses by perpetual check.")
    page.click("#take-back")
    shows(page, "#practice-text", "Your move")
    page.wait_for_selector("[data-square=a8].liftable")


def test_stepping_after_a_take_back_follows_the_new_game(at):
    page = at(f"{ENDING}&mode=play")
    for move in ("a1a2", "a1b1"):
        click_move(page, move)
        shows(page, "#practice-text", "xq answers")
        if move == "a1a2":
            page.click("#take-back")
            page.wait_for_selector("[data-step=forward][aria-disabled=true]")
    game = drawn(page)
    page.click("[data-step=first]")
    page.reload()
    page.wait_for_selector("[data-step=last][aria-disabled=false]")
    page.click("[data-step=last]")
    shows(page, "#played", "a1b1")
    assert (drawn(page), moves_listed(page)[0]) == (game, "a1b1")


def test_a_take_back_after_changing_sides_leaves_the_user_to_move(at):
    page = at(f"{ENDING}&mode=play")
    page.click("#swap")
    shows(page, "#practice-text", "xq answers")
    assert page.is_disabled("#take-back")
    page.click("#swap")
    page.wait_for_function("() => document.querySelectorAll('#played .move').length === 2")
    page.click("#swap")
    page.wait_for_function("() => document.querySelectorAll('#played .move').length === 3")
    page.click("#take-back")
    page.wait_for_selector(".liftable")
    assert len(moves_listed(page)) == 1


def test_the_side_to_move_is_only_a_label(at):
    page = at(f"{MATE_IN_2}&moves=b6b9&at=1")
    shows(page, "#turn", "Black to move")
    page.click("#turn")
    assert moves_listed(page) == ["b6b9"]


def test_a_reload_keeps_what_a_longer_search_proved(browser):
    budget = replace(SMALL, seconds=60, nodes=400, cache=False)
    with serving(budget) as server, visit(browser, server, ENDING) as page:
        shows(page, "#think", "Think longer")
        assert "wins" not in page.inner_text("#result")
        while "wins" not in page.inner_text("#result"):
            page.click("#think")
            page.wait_for_function("() => document.querySelector('#think').innerText !== 'Stop'")
        page.reload()
        shows(page, "#result", "Red wins")


def test_the_proof_of_a_tables_mate_can_be_walked(browser, native, monkeypatch):
    assert xq("tables", "build", "KRvKAA").returncode == 0
    monkeypatch.setattr("solver.search.deciding.graphs.MOST_WHOLE_NODES", 1)
    with serving() as server, visit(browser, server, ENDING) as page:
        page.click("[data-tab=proof]")
        shows(page, "#proof li", "mates in 4")
        page.click("#proof li li .fold >> nth=0")
        shows(page, "#proof li li li", "mates in 2")


def test_a_win_by_rule_is_shown_up_to_the_perpetual_check(browser, native):
    assert xq("tables", "build", "KCvKPP").returncode == 0
    with serving() as server, visit(browser, server, "9/9/5k3/9/9/9/9/6pp1/8C/3K5 b") as page:
        shows(page, "#result", "Black wins by rule")
        page.wait_for_function(
            "() => document.querySelector('.legal .continuation').innerText.split(' ').length === 5"
        )


def test_the_pages_own_address_is_read_as_people_write_it(at):
    page = at()
    page.click("#open")
    page.fill("#pasted", f"127.0.0.1:8642/#fen={MATE_IN_2.replace('N', 'H').replace(' ', '_')}")
    page.click("#read")
    shows(page, "#result", "Red wins: mate in 2.")
    assert drawn(page) == occupied(Position.from_fen(MATE_IN_2))
    shows(at("3k5/9/X8 w"), "#toast", "The address has no position")


def test_an_error_shows_once(at):
    page = at()
    paste(page, '[Event "a"]\n[FEN "3k5/9/9/9/9/9/9/9/9/R3K4 w"]\n\n1. a0a1 a9a1 *')
    shows(page, "#toast", "a9a1 is illegal")
    assert page.inner_text("#toast").count("no piece on a9") == 1
    paste(page, '[Event "b"]\n[FEN "4k4/9/9/9/9/9/9/9/9/4K4 w"]\n\n*')
    shows(page, "#faults", "face each other")
    shows(page, "#record", "Edit the diagram")
    assert page.inner_text("body").count("face each other") == 1


def test_back_after_apply_shows_the_diagram_that_the_verdict_is_about(at):
    page = at()
    paste(page, COOKED_PGN)
    page.click("#audit")
    page.click("[data-key=mend]")
    old = drawn(page)
    page.click("[data-key=offer0]")
    shows(page, "#record", "Undo the changes")
    page.wait_for_function(
        "(old) => document.querySelector('#fen').value !== old", arg=COOKED_PGN.split('"')[5]
    )
    mended = page.input_value("#fen")
    page.evaluate("() => new Promise(done => { onpopstate = done; history.back(); })")
    page.wait_for_function("(fen) => document.querySelector('#fen').value === fen", arg=mended)
    assert drawn(page) != old


def test_a_double_click_deletes_one_move(at):
    page = at(f"{START}&moves=h2e2h9g7&at=2")
    page.wait_for_selector(".legal")
    page.dblclick("#prune")
    assert moves_listed(page) == ["h2e2"]


def test_a_double_tap_on_a_row_plays_one_move(browser, server):
    with visit(browser, server, MATE_IN_2, **NARROW) as page:
        shows(page, "#result", "mate in 2.")
        shows(page, ".legal", "b6b9")
        page.evaluate("() => { Object.defineProperty(Event.prototype, 'timeStamp', {value: 0}); }")
        # In one call, since the rows are drawn anew as each move is judged.
        place = page.evaluate("""() => {
            const row = document.querySelector(".legal");
            row.scrollIntoView({block: "center"});
            const box = row.getBoundingClientRect();
            return [box.x + box.width / 2, box.y + box.height / 2];
        }""")
        page.touchscreen.tap(*place)
        shows(page, ".legal", "d9d8")
        page.touchscreen.tap(*place)
        assert moves_listed(page) == ["b6b9"]
