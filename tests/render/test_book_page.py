import re

import pytest

from solver.analysis.book import Wishes, prepare
from solver.formats import Notation, Record
from solver.proof import Mode
from solver.render.book import book_html
from solver.render.words import Language, Words
from solver.rules import Move, Position
from solver.search import Budget
from tests.browser import PHONE, chromium, open_page

DUAL = Position.from_fen("3k5/4a4/3a5/1R7/N8/9/9/9/9/3K5 w")
QUIET = Position.from_fen("5k3/4a4/3a5/1C5R1/6N2/9/9/9/9/4K4 w")
MARKUP = '</script><!--<img src=x onerror="alert(1)"><b>$title {number} &amp;'


@pytest.fixture(scope="module")
def puzzles():
    records = [
        Record(position=DUAL, title=MARKUP),
        Record(position=DUAL.colour_swapped(), title="长" * 300),
        Record(position=QUIET, mode=Mode.CHECKS),
    ]
    return [prepare(record, Wishes(), Budget(seconds=None)) for record in records]


@pytest.fixture(scope="module")
def book(puzzles, tmp_path_factory):
    path = tmp_path_factory.mktemp("book") / "book.html"
    words = Words(Language.ENGLISH, Notation.ICCS)
    html = book_html([*puzzles, *puzzles[1:] * 2], words, title=MARKUP, characters=True)
    path.write_text(html, encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser, book):
    with open_page(browser, book) as page:
        yield page


def point(page, square):
    return page.locator(f"[data-square={square}]")


def play(page, move, then="playing", how="click"):
    for square in (move[:2], move[2:]):
        getattr(point(page, square), how)()
    page.wait_for_selector(f"#player[data-phase={then}]")


def said(page):
    return page.inner_text("#message")


def drawn(page):
    return set(page.locator("#pieces use").evaluate_all("all => all.map(u => u.dataset.at)"))


def occupied(position):
    return set(map(str, position.pieces()))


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
    reply = puzzles[0]["stages"][0]["wrong"]["b6i6"]
    play(page, "b6i6", then="wrong")
    page.wait_for_selector(".arrow.bad", state="attached")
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
    assert page.locator(".hinted").count() == 1
    assert "b6b9" not in page.inner_text("#player")
    page.click("#hint")
    assert said(page) == "Play b6b9."
    page.click("#solution")
    assert page.locator("#moves button").all_inner_texts() == puzzles[0]["line"]
    page.click("#moves button >> nth=1")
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
def test_it_prints_six_diagrams_a_page_and_then_the_answers(page, paper):
    assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 3
    page.emulate_media(media="print")
    assert not page.is_visible("#player")
    assert [sheet.locator("figure").count() for sheet in page.locator(".sheet").all()] == [6, 1]
    assert "b6b9" not in page.inner_text(".sheet")
    assert re.search(
        r"1\. b6b9 d9d8\s+2\. a5b7\s+As good: 2\. a5c6", page.inner_text(".answers li")
    )


def test_without_scripts_the_worksheet_shows(browser, book):
    with open_page(browser, book, java_script_enabled=False) as page:
        assert page.is_visible("figure")
        assert not page.is_visible("#player")


def test_a_chinese_book(browser, puzzles, tmp_path):
    path, words = tmp_path / "书.html", Words(Language.CHINESE, Notation.CHINESE)
    path.write_text(book_html(puzzles, words, title="", characters=True), encoding="utf-8")
    with open_page(browser, path) as page:
        play(page, "b6b9")
        assert said(page) == "正确。黑方应以 将4进1，还剩 1 步。"
        assert not re.search("[A-Za-z]{2}", page.inner_text("#panel").replace("Tab", ""))
