"""The errata in a real browser."""

from dataclasses import replace

import pytest

from solver.analysis.audit.results import Heading
from solver.notation import Notation
from solver.render.audit.page import report_html
from solver.rules import Position
from solver.search import Budget
from solver.text import Language, speaking
from tests.audit_support import (
    DUAL,
    ENDLESS,
    HORSE,
    HORSE_LINE,
    ONE_OF_EACH,
    QUIET,
    TWO_KEYS,
    check,
    judged,
    write_collection,
)
from tests.browser import PHONE, drawn, occupied, open_page

SOUND, *_, SKIPPED, INVALID = ONE_OF_EACH
MARKUP = "馬後炮 </details><script>alert(1)</script><img src=x onerror='alert(2)'> &amp;"
BOOKS = {
    "卷一/第10局": [{"title": "第10局（红先和）", "fen": HORSE}],
    "卷一/第2局": [{"title": "第2局 (红先胜)", "fen": HORSE, "moves": ["c0a2"]}],
    "卷二/练习": [
        SOUND | {"title": MARKUP},
        SKIPPED,
        {"title": "undecided", "fen": ENDLESS},
        {"title": "dual", "fen": DUAL},
        {"title": "cook", "fen": TWO_KEYS, "moves": ["i6h8", "f9f8", "e6f6"]},
        INVALID,
        {"title": "misprint", "fen": HORSE.replace("8R", "9"), "moves": HORSE_LINE},
    ],
}
ERRORS = ["第2局 (红先胜)", "第10局（红先和）", "invalid", "misprint"]
IN_ORDER = [*ERRORS, "cook", "dual", "undecided", MARKUP, "skipped"]
WORDS = {
    "en": ("4 errors", "Given as a draw, but Red mates in 2.", "In the book: i6h8", "i6g7"),
    "zh": ("错误 4 局", "原谱作和棋，实则红方 2 步杀。", "原谱：马一进二", "马一进三"),
}


@pytest.fixture(scope="module")
def reports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shelf")
    for name, records in BOOKS.items():
        (folder / name).parent.mkdir(exist_ok=True)
        write_collection(folder / f"{name}.jsonl", records)
    for language in WORDS:
        files = ["--out", folder / "results.jsonl", "--html", folder / f"{language}.html"]
        check(folder, "--nodes", 20_000, "--lang", language, *files)
    return folder


@pytest.fixture(params=WORDS)
def language(request):
    return request.param


@pytest.fixture
def page(browser, reports, language):
    options = PHONE if language == "zh" else {}
    with open_page(browser, reports / f"{language}.html", **options) as page:
        yield page


def listed(page, expected):
    """Rows are unpacked in the background, so wait for them."""
    titles = "[...document.querySelectorAll('.row .title')].map((title) => title.textContent)"
    for _ in range(200):
        if page.locator("#records[aria-busy=false]").count() and page.evaluate(titles) == expected:
            break
        page.wait_for_timeout(25)
    return page.evaluate(titles) == expected


def opened(page, title):
    row = page.locator(".row").nth(IN_ORDER.index(title))
    row.locator("summary").click()
    return row


def test_each_kind_of_row(page, language):
    counts, false_draw, books_key, other_key = WORDS[language]
    assert listed(page, IN_ORDER)
    assert page.locator("#counts b").first.inner_text() == counts
    assert page.locator(".xq-board, main img, main script").count() == 0

    row = opened(page, "第10局（红先和）")
    assert false_draw in row.locator(".sentence").inner_text()
    row.locator(".xq-moves button").last.click()
    assert drawn(row) == occupied(Position.from_fen("3k1a3/3R5/5N3/9/9/9/9/9/4A4/crBAK4 b"))

    row = opened(page, "第2局 (红先胜)")
    row.locator(".xq-board").wait_for()
    assert (drawn(row), row.locator(".xq-arrow").count()) == (occupied(Position.from_fen(HORSE)), 2)

    cook = opened(page, "cook").locator(".card").first
    assert cook.locator(".xq-moves button").first.inner_text() == other_key
    assert cook.locator(".legend .hint").inner_text() == books_key
    assert [cook.locator(f".xq-arrow.{kind}").count() for kind in ("hint", "threat")] == [1, 1]

    repair = opened(page, "misprint").locator(".repair")
    repair.locator(".xq-board").wait_for()
    assert drawn(repair) == occupied(Position.from_fen(HORSE))

    row = opened(page, "undecided")
    row.locator(".xq-board").wait_for()
    assert "--nodes 20000" in row.locator(".used").inner_text()
    assert row.locator("code").inner_text().endswith("--record 3 --nodes 200000")

    for title in ("dual", MARKUP):
        opened(page, title).locator(".xq-moves button").first.wait_for()
    assert opened(page, "invalid").locator(".remedy").is_visible()
    assert opened(page, "skipped").locator(".headline").is_visible()
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def test_the_filters_survive_back_and_reload(page):
    assert listed(page, IN_ORDER)
    page.click("#counts .error")
    assert listed(page, ERRORS)
    page.click("#folders summary")
    page.click("[data-folder=卷一]")
    assert listed(page, ERRORS[:2])
    page.locator("[name=find]").press_sequentially("第 10 局(紅先和)")
    assert listed(page, ERRORS[1:2])
    page.reload()
    assert listed(page, ERRORS[1:2])
    page.go_back()
    assert (listed(page, ERRORS[:2]), page.input_value("[name=find]")) == (True, "")
    page.go_back()
    page.select_option("[name=show]", "cooked")
    assert listed(page, ["cook"])
    page.select_option("[name=show]", "")
    for query, found in (("ALERT 马后炮", [MARKUP]), ("第2局（红", ERRORS[:1]), ("shelf", [])):
        page.fill("[name=find]", query)
        assert listed(page, found)


def test_a_long_report_is_small_and_shows_rows_on_demand(browser, tmp_path):
    entry, count = judged(HORSE, moves=HORSE_LINE), 1500
    entries = [replace(entry, heading=Heading(title=f"第{n}局", record=n)) for n in range(count)]
    with speaking(Language.CHINESE):
        html = report_html(entries, Notation.CHINESE)
        assert len(html) - len(report_html(entries[:100], Notation.CHINESE)) < 100 * count
    (tmp_path / "long.html").write_text(html, encoding="utf-8")
    with open_page(browser, tmp_path / "long.html") as page:
        page.click("#more")
        assert listed(page, [f"第{n}局" for n in range(200)])
        page.fill("[name=find]", "第1234局")
        assert listed(page, ["第1234局"])
        page.click(".row summary")
        page.locator(".xq-board").wait_for()


def test_the_report_sorts_by_length_and_by_difficulty(browser, tmp_path):
    entries = {
        "open": judged(ENDLESS, Budget(nodes=0), moves=["b2b0", "a9a8"]),
        "horse": judged(HORSE, mate=2),
        "checks": judged(QUIET, mate=3, mode="checks"),
    }
    titled = [replace(entry, heading=Heading(title=title)) for title, entry in entries.items()]
    (tmp_path / "sorted.html").write_text(report_html(titled, Notation.ICCS), encoding="utf-8")
    with open_page(browser, tmp_path / "sorted.html") as page:
        page.select_option("[name=sort]", "-length")
        assert listed(page, ["checks", "horse", "open"])
        assert page.locator(".place .length").first.is_visible()
        page.select_option("[name=sort]", "difficulty")
        page.reload()
        assert listed(page, ["horse", "checks", "open"])
