import re
from dataclasses import fields, replace

import pytest

from solver.analysis.book.choosing import book_puzzle
from solver.analysis.book.contents import Book
from solver.analysis.book.plan import BookPlan
from solver.formats import Notation, Record
from solver.proof import Mode
from solver.render.book.files import book_page
from solver.render.book.worksheet import exercise, sheets
from solver.rules import Move, Position
from solver.search import Budget
from solver.text import Language, speaking
from tests.browser import (
    PHONE,
    PHONE_ON_ITS_SIDE,
    drag_by_finger,
    drawn,
    is_in_view,
    middle,
    occupied,
    open_page,
    point,
    shows,
)

DUAL = Position.from_fen("3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w")
QUIET = Position.from_fen("5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w")
# The red chariot must take the checking one, which mates.
IN_CHECK = Position.from_fen("3k5/9/9/9/9/9/P8/9/9/R2rK4 w")
MARKUP = '</script><!--<img src=x onerror="alert(1)"><b>$title {number} &amp;'


@pytest.fixture(scope="module")
def puzzles():
    records = [
        Record(position=DUAL, title=MARKUP),
        Record(position=DUAL.colour_swapped(), title="长" * 300),
        Record(position=QUIET, mode=Mode.CHECKS),
    ]
    return [book_puzzle(record, BookPlan(), Budget(seconds=None)) for record in records]


def with_length(puzzle, moves):
    """The same diagram and answer, said to be a mate in `moves`."""

    class Lengthened(type(puzzle)):
        mate = moves

    return Lengthened(**{field.name: getattr(puzzle, field.name) for field in fields(puzzle)})


def written(path, puzzles, title="", notation=Notation.ICCS):
    html = book_page(Book(puzzles=puzzles), title=title, notation=notation)
    path.write_text(html, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def book(puzzles, tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.html"
    return written(path, [*puzzles, *puzzles[1:] * 2], MARKUP)


@pytest.fixture
def page(browser, book):
    with open_page(browser, book) as page:
        yield page


def play(page, move, then="playing", how="click"):
    for square in (move[:2], move[2:]):
        getattr(point(page, square), how)()
    page.wait_for_selector(f"#player[data-phase={then}]")


def said(page):
    return page.inner_text("#message")


@pytest.mark.parametrize("last", ["a5b7", "a5c6"])
def test_a_puzzle_is_played_to_mate_by_either_dual(page, last):
    play(page, "b6b9")
    assert said(page) == "Right. Black answers d9d8. Now mate in 1."
    play(page, last, then="over")
    assert said(page).startswith("Checkmate")
    assert drawn(page) == occupied(DUAL.play("b6b9").play("d9d8").play(last))
    page.reload()
    assert page.inner_text("#progress") == "1 of 7 solved"


def test_a_wrong_move_is_refuted_on_the_board_and_taken_back(page, puzzles):
    reply = puzzles[0].stages[0].wrong[Move.of("b6i6")].iccs
    play(page, "b6i6", then="wrong")
    page.wait_for_selector(".xq-arrow.bad", state="attached")
    assert reply in said(page)
    assert drawn(page) == occupied(DUAL.play("b6i6").play(reply))
    page.click("#retry")
    assert drawn(page) == occupied(DUAL)
    play(page, "b6b9")
    play(page, "b9a9", then="wrong")
    assert said(page).startswith("That does not mate in 1")
    page.keyboard.press("Escape")
    play(page, "a5c6", then="over")


def test_an_illegal_move_is_not_played(page):
    play(page, "b6c7")
    assert (said(page), drawn(page)) == ("That move is not legal.", occupied(DUAL))


def test_a_quiet_move_is_refused_where_every_move_must_check(page):
    page.click("#contents button:nth-child(3)")
    assert page.inner_text("#task") == "Red mates in 3, all checks"
    play(page, "e0e1", then="wrong")
    assert "every move must check" in said(page)


def test_leaving_a_puzzle_drops_the_reply_that_was_coming(page):
    page.clock.install()
    page.clock.pause_at("2100-01-01")
    play(page, "b6b9", then="waiting")
    page.click("#next")
    page.clock.run_for(5000)
    assert drawn(page) == occupied(DUAL.colour_swapped())


def test_the_hints_and_the_solution(page, puzzles):
    page.click("#hint")
    assert page.locator(".xq-ring.hint").count() == 1
    assert "b6b9" not in page.inner_text("#player")
    page.click("#hint")
    assert said(page) == "Play b6b9."
    page.click("#solution")
    assert page.locator(".xq-moves button").all_inner_texts() == list(map(str, puzzles[0].line))
    page.click(".xq-moves button >> nth=1")
    assert drawn(page) == occupied(DUAL.play("b6b9").play("d9d8"))
    assert page.inner_text("#progress") == "0 of 7 solved"


def test_the_keyboard_alone_can_play(page):
    def press(keys):
        for key in keys.split():
            page.keyboard.press(key if key in ("Tab", "Enter", "Space") else f"Arrow{key}")

    press("Tab Left Left Left Up Up Enter Up Up Up Up Space")
    page.wait_for_selector("#message.good")
    press("Left Down Down Down Down Enter Right Right Up Enter")
    assert said(page).startswith("Checkmate")


def test_a_piece_can_be_dragged(page):
    point(page, "b6").drag_to(point(page, "b9"))
    page.wait_for_selector("#message.good")
    assert drawn(page) == occupied(DUAL.play("b6b9").play("d9d8"))


def test_black_plays_from_the_bottom_of_a_phone(browser, book):
    with open_page(browser, book, **PHONE) as page:
        page.tap("#next")
        assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        assert point(page, "d9").bounding_box()["y"] > point(page, "d0").bounding_box()["y"]
        play(page, Move.of("b6b9").flipped().iccs, how="tap")
        play(page, Move.of("a5c6").flipped().iccs, then="over", how="tap")
        assert said(page).startswith("Checkmate")


def test_markup_in_titles_stays_text(page):
    assert page.title() == page.inner_text("h1") == MARKUP
    assert page.inner_text("#name") == f"Puzzle 1 · {MARKUP}"
    assert page.text_content("figcaption span") == page.text_content(".answers small") == MARKUP
    assert page.locator("img").count() == 0


@pytest.mark.parametrize("paper", ["A4", "Letter"])
def test_it_prints_six_diagrams_a_page_and_then_the_answers(browser, puzzles, tmp_path, paper):
    chosen = [replace(puzzles[0], title="A dual"), puzzles[2]] * 4
    with open_page(browser, written(tmp_path / "b.html", chosen)) as page:
        page.emulate_media(media="print")
        figures = [sheet.locator("figure").count() for sheet in page.locator(".sheet").all()]
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == len(figures) + 1
        assert not page.is_visible("#player")
        assert "b6b9" not in page.inner_text(".sheet")
        answer = page.inner_text(".answers li")
    assert figures == [6, 2]
    assert re.search(r"1\. b6b9 d9d8\s+2\. a5b7\s+As good: 2\. a5c6", answer)


def test_in_print_nothing_is_cut_off_and_every_move_has_a_line(browser, puzzles, tmp_path):
    titled = replace(puzzles[2], title="Chariot, horse and cannon against the two advisors")
    chosen = [*[titled] * 6, with_length(titled, 25), puzzles[1], with_length(titled, 45)]
    path = written(tmp_path / "b.html", chosen, "The long title of the third lesson " * 3)
    with open_page(browser, path, viewport={"width": 718, "height": 970}) as page:
        page.emulate_media(media="print")
        cut = "all => all.filter(e => e.scrollWidth > e.clientWidth + 1).map(e => e.textContent)"
        assert page.locator("#worksheet h2, figcaption, figcaption *").evaluate_all(cut) == []
        numbers = page.locator("figure >> nth=6").locator(".lines div").all_inner_texts()
        assert numbers == [f"{move}." for move in range(1, 26)]
        assert page.locator(".sheet").count() == 3
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter"))) == 3 + 1


def test_long_mates_take_more_of_a_sheet_and_keep_their_order(puzzles):
    exercises = [
        exercise(number, with_length(puzzles[2], mate), Notation.ICCS, True)
        for number, mate in enumerate((2, 9, 25, 2, 40, 2))
    ]
    numbers = [[[each.number for each in row] for row in sheet] for sheet in sheets(exercises)]
    assert numbers == [[[0, 1], [2]], [[3]], [[4]], [[5]]]


def test_a_narrow_tall_window_shows_the_whole_player(page):
    page.set_viewport_size({"width": 1000, "height": 900})
    board, panel = (page.locator(part).bounding_box() for part in ("#board", "#panel"))
    assert board["x"] >= 0 and panel["x"] + panel["width"] <= 1000


def test_without_scripts_the_worksheet_shows(browser, book):
    with open_page(browser, book, java_script_enabled=False) as page:
        assert page.is_visible("figure")
        assert not page.is_visible("#player")


def test_a_chinese_book(browser, puzzles, tmp_path):
    with speaking(Language.CHINESE):
        path = written(tmp_path / "书.html", puzzles, notation=Notation.CHINESE)
    with open_page(browser, path) as page:
        assert point(page, "b6").get_attribute("aria-label") == "黑方2路卒林线，红车"
        play(page, "b6b9")
        assert said(page) == "正确。黑方应以 将4进1，还剩 1 步。"
        assert not re.search("[A-Za-z]{2}", page.inner_text("#panel").replace("Tab", ""))


def test_a_double_click_neither_skips_the_verdict_nor_asks_for_a_hint(page):
    point(page, "b6").click()
    point(page, "i6").dblclick()
    page.wait_for_selector(".xq-arrow.bad", state="attached")
    assert said(page).startswith("b6i6 does not mate")
    page.mouse.dblclick(*middle(page.locator("#retry")))
    assert (said(page), drawn(page)) == ("Choose a piece, then where it goes.", occupied(DUAL))


def test_a_solution_is_stepped_through_in_sight_of_the_board(browser, book):
    with open_page(browser, book, **PHONE) as page:
        page.tap("#solution")
        page.tap("[data-step=last]")
        assert drawn(page) == occupied(DUAL.play("b6b9").play("d9d8").play("a5b7"))
        page.tap("[data-step=first]")
        assert drawn(page) == occupied(DUAL)
        page.keyboard.press("ArrowRight")
        assert drawn(page) == occupied(DUAL.play("b6b9"))
        assert is_in_view(page, "#board")
        assert is_in_view(page, "#line")


def test_a_student_in_check_is_shown_it(browser, tmp_path):
    puzzle = book_puzzle(Record(position=IN_CHECK), BookPlan(), Budget(seconds=None))
    with open_page(browser, written(tmp_path / "b.html", [puzzle])) as page:
        assert said(page).startswith("You are in check")
        assert page.locator(".xq-check").count() == 1
        assert point(page, "e0").get_attribute("aria-label") == "e0, red general, in check"
        point(page, "a3").click()
        assert said(page) == "You are in check, and that piece cannot help."


def test_a_copied_solution_earns_no_mark_until_the_marks_are_cleared(page):
    def solve():
        play(page, "b6b9")
        play(page, "a5b7", then="over")
        return page.inner_text("#progress")

    page.click("#solution")
    page.reload()
    assert solve() == "0 of 7 solved"
    assert "seen the answer" in said(page)
    page.click("#clear")
    page.click("#erase")
    page.click("#restart")
    assert solve() == "1 of 7 solved"


def test_marks_are_cleared_only_when_confirmed_and_in_every_tab(page):
    other = page.context.new_page()
    play(page, "b6b9")
    play(page, "a5b7", then="over")
    other.goto(f"{page.url}#2")
    page.dblclick("#clear")
    assert page.inner_text("#clear-question") == "Clear all your marks in this book? It has 1."
    page.click("#keep")
    assert page.inner_text("#progress") == "1 of 7 solved"
    page.click("#clear")
    page.click("#erase")
    shows(other, "#progress", "0 of 7 solved")
    other.click("#solution")
    page.reload()
    assert page.locator("#contents .solved").count() == 0
    assert page.locator("#contents .seen").all_inner_texts() == ["2"]


def test_next_is_in_view_on_a_small_phone_and_one_tab_from_a_solved_puzzle(browser, book):
    with open_page(browser, book, **PHONE | {"viewport": {"width": 320, "height": 520}}) as page:
        assert is_in_view(page, "#next")
        play(page, "b6b9", how="tap")
        play(page, "a5b7", then="over", how="tap")
        assert is_in_view(page, "#next")
        point(page, "b7").focus()
        page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        assert page.inner_text("#name").startswith("Puzzle 2")
        assert page.evaluate("document.activeElement.dataset.square")


def test_the_first_puzzle_is_shown_before_the_worksheet_is_read(browser, book, tmp_path):
    player, worksheet = book.read_text(encoding="utf-8").split('<div id="worksheet">')
    witness = "<script>window.seen = document.querySelector('#task').innerText</script>"
    path = tmp_path / "book.html"
    path.write_text(f'{player}{witness}<div id="worksheet">{worksheet}', encoding="utf-8")
    with open_page(browser, path) as page:
        assert page.evaluate("window.seen") == "Red mates in 2"
        assert not page.is_visible("#worksheet")


def test_a_double_tap_does_not_press_what_has_moved_under_the_finger(browser, book):
    with open_page(browser, book, **PHONE) as page:
        page.evaluate(
            """document.querySelector("#next").addEventListener("click", ({target}) =>
                target.after(document.querySelector("#solution")), {once: true})"""
        )
        place = middle(page.locator("#next"))
        page.touchscreen.tap(*place)
        page.touchscreen.tap(*place)
        assert page.evaluate("([x, y]) => document.elementFromPoint(x, y).id", place) == "solution"
        assert page.get_attribute("#player", "data-phase") == "playing"
        assert page.locator("#contents .seen").count() == 0


def test_marks_do_not_carry_over_to_another_book(browser, puzzles, tmp_path):
    path = written(tmp_path / "b.html", puzzles, "Monday")
    with open_page(browser, path) as page:
        play(page, "b6b9")
        play(page, "a5b7", then="over")
        written(path, puzzles, "Tuesday")
        page.reload()
        assert page.inner_text("#progress") == "0 of 3 solved"


def test_back_returns_to_the_puzzle_before(page):
    page.click("#next")
    page.click("#next")
    page.go_back()
    page.wait_for_selector("#name:has-text('Puzzle 2')")
    page.go_back()
    page.wait_for_selector("#name:has-text('Puzzle 1')")


def test_a_finger_drags_on_a_phone_held_on_its_side(browser, book):
    with open_page(browser, book, **PHONE_ON_ITS_SIDE) as page:
        assert is_in_view(page, "#board")
        drag_by_finger(page, point(page, "b6"), point(page, "b9"))
        page.wait_for_selector("#message.good")
        assert is_in_view(page, "#board")
        assert is_in_view(page, "#message")
