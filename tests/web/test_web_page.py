"""The page in a browser, against the real server."""

import re
from contextlib import ExitStack, contextmanager
from dataclasses import replace

from solver.formats.reading import read_bytes
from solver.rules import Position
from tests.audit_support import ENDLESS as OPEN
from tests.browser import (
    PHONE,
    PHONE_ON_ITS_SIDE,
    drag_by_finger,
    drawn,
    is_in_view,
    occupied,
    point,
)
from tests.mock_engine import fairy_stockfish
from tests.support import ROOT
from tests.web.serving import (
    COOKED_PGN,
    ENDING,
    ENDLESS,
    MATE_IN_2,
    RACE,
    SOUND_PGN,
    ask,
    port_of,
    serving,
    upload,
)

NARROW = PHONE | {"viewport": {"width": 390, "height": 700}}
MARKUP = '<img src=x onerror="alert(1)"><b>$title'


@contextmanager
def visit(browser, server, fen="", query="", **options):
    """Fails at the end if a script failed, or if the page asked anyone else for anything."""
    faults = []

    def note_request(request):
        if not request.url.removeprefix("blob:").startswith(server.url):
            faults.append(request.url)

    with browser.new_context(reduced_motion="reduce", **options) as context:
        context.set_default_timeout(60_000)
        context.on("weberror", lambda error: faults.append(error.error))
        context.on("request", note_request)
        page = context.new_page()
        page.goto(server.url + query + (f"#fen={fen.replace(' ', '_')}" if fen else ""))
        yield page
    assert not faults


def shows(page, selector, text):
    page.locator(selector).filter(has_text=text).first.wait_for()


def play(page, move, how="click"):
    page.wait_for_selector(f"[data-square={move[:2]}].liftable")
    for square in (move[:2], move[2:]):
        getattr(point(page, square), how)()


def spare(page, letter):
    return page.locator(f"#palette [data-letter='{letter}']")


def paste(page, text):
    page.click("#open")
    page.fill("#pasted", text)
    page.click("#read")


def test_a_diagram_is_copied_with_the_mouse_and_an_idea_is_refuted(browser, server):
    with visit(browser, server) as page:
        spare(page, "a").click()
        assert page.locator(".xq-dot.target").count() == 5
        point(page, "e8").click()
        point(page, "e9").drag_to(point(page, "d9"))
        shows(page, "#faults", "face each other")
        assert page.is_disabled("#done")
        for letter, square in (("a", "d7"), ("R", "b6"), ("N", "a5"), ("P", "i6")):
            spare(page, letter).drag_to(point(page, square))
        point(page, "i6").drag_to(page.locator("h1"))
        assert drawn(page) == occupied(Position.from_fen(MATE_IN_2))
        page.click("#done")
        shows(page, "#result", "Red wins: mate in 2.")
        shows(page, "#notes", "Only b6b9 mates in 2.")
        assert page.locator(".legal").count() == len(Position.from_fen(MATE_IN_2).legal_moves())
        play(page, "b6i6")
        shows(page, "#notes", re.compile("i6 (does not mate|still wins).* 2"))
        assert page.locator(".xq-arrow.bad").count() == 1


def test_the_same_by_touch_in_chinese_at_390_pixels(browser, server):
    ask(server, "audit", collection=upload(server, SOUND_PGN)["collection"])
    with visit(browser, server, query="?lang=zh", **NARROW) as page:
        page.wait_for_selector("#resume")
        assert all(is_in_view(page, part) for part in ("#board", "#palette", "#done"))
        spare(page, "a").tap()
        for square in ("e8", "d7"):
            point(page, square).tap()
        for letter, square in (("k", "d9"), ("R", "b6"), ("N", "a5")):
            drag_by_finger(page, spare(page, letter), point(page, square))
        page.tap("#done")
        shows(page, "#notes", "车八进三")
        # In one step, since each new proof replaces the rows.
        page.evaluate("document.querySelector('.legal:last-child').scrollIntoView(false)")
        assert is_in_view(page, "#board")
        drag_by_finger(page, point(page, "b6"), point(page, "i6"))
        shows(page, "#notes", "车八平一")
        assert page.evaluate("document.documentElement.scrollWidth") == 390
        assert not re.search("[A-Za-z]{3}", page.inner_text("body").replace("FEN", ""))
        page.set_viewport_size(PHONE_ON_ITS_SIDE["viewport"])
        assert is_in_view(page, "#board")


def test_the_keyboard_alone_sets_up_and_plays(browser, server):
    def press(keys):
        for key in keys.split():
            page.keyboard.press(key if key in ("Enter", "Delete") else f"Arrow{key}")

    with visit(browser, server) as page:
        spare(page, "R").press("Enter")
        point(page, "e4").focus()
        press("Left Enter Left Enter Delete")
        assert drawn(page) == {"e9": "k", "d0": "K", "d4": "R"}
        page.press("#done", "Enter")
        page.wait_for_selector("[data-square=d4].liftable")
        point(page, "d4").focus()
        press("Enter Right Enter")
        shows(page, "#notes", "Black is in check from the red chariot.")
        assert page.locator(".xq-check").count() == 1


def test_variations_survive_reload_back_and_another_language(browser, server):
    start = Position.from_fen(RACE)
    with visit(browser, server, RACE) as page:
        play(page, "h6f7")
        play(page, "e9d9")
        page.keyboard.press("Home")
        play(page, "i8d8")
        page.click("#flip")
        page.reload()
        shows(page, ".variation", "i8d8")
        assert drawn(page) == occupied(start.play("i8d8"))
        assert point(page, "e9").bounding_box()["y"] > point(page, "e0").bounding_box()["y"]
        page.go_back()
        page.wait_for_selector(".variation", state="detached")
        page.go_forward()
        page.click("#settings")
        page.click("[data-value=zh-hant]")
        shows(page, "#played", "馬二進四")
        page.click("#played >> text=將5平4")
        assert drawn(page) == occupied(start.play("h6f7").play("e9d9"))


def test_attackers_the_proof_and_an_illegal_move(browser, server):
    with visit(browser, server, RACE) as page:
        shows(page, "#result", "mate in 2")
        point(page, "i8").click()
        page.wait_for_selector(".xq-badge.bad")
        point(page, "h7").click()
        shows(page, "#toast", "The red chariot cannot go there.")
        point(page, "b0").click()
        shows(page, "#attackers", "Red does not attack it")
        page.click("[data-tab=proof]")
        page.click("#proof >> text=i8d8")
        shows(page, "#notes", "Octagonal horse")
        assert drawn(page) == occupied(
            Position.from_fen(RACE).play("h6f7").play("e9d9").play("i8d8")
        )
        assert page.inner_text("#proof [aria-current=true]").endswith("i8d8")


def test_playing_against_the_best_defence(browser, server):
    with visit(browser, server, MATE_IN_2) as page:
        page.click("#modes [data-mode=play]")
        play(page, "b6i6")
        shows(page, "#practice-text", "xq answers")
        shows(page, "#notes", "b6i6")
        assert page.locator(".xq-arrow").count() == 0
        page.click("#take-back")
        assert page.inner_text("#played") == ""
        page.click("#hint")
        page.wait_for_selector(".xq-arrow.hint", state="attached")
        play(page, "b6b9")
        shows(page, "#practice-text", "xq answers d9d8")
        play(page, "a5b7")
        shows(page, "#practice-text", "Checkmate. Red wins.")


def test_an_open_ending_is_settled_by_its_table_and_then_played(browser, native):
    with serving(replace(ENDLESS, seconds=0)) as server, visit(browser, server, ENDING) as page:
        shows(page, "#result", "Unknown")
        assert page.locator(".legal .chip:not(.open)").count() == 0
        page.click("#build")
        shows(page, "#result", "Red wins")
        page.click("#modes [data-mode=play]")
        page.click("#swap")
        shows(page, "#practice-text", re.compile(r"xq answers \w+\. Your move"))


def test_thinking_stops_and_goes_on_and_a_lost_server_loses_nothing(browser):
    start = Position.start()
    with ExitStack() as first_run:
        server = first_run.enter_context(serving(ENDLESS))
        with visit(browser, server, start.fen()) as page:
            play(page, "h2e2")
            page.click("#think:text('Stop')")
            page.click("#think:text('Think longer')")
            shows(page, "#think", "Stop")
            first_run.close()
            shows(page, "#offline", "Your position is kept")
            assert drawn(page) == occupied(start.play("h2e2"))
            page.keyboard.press("ArrowLeft")
            assert drawn(page) == occupied(start)
            with serving(port=port_of(server)):
                play(page, "b0c2")
                assert page.is_hidden("#offline")


def test_pasting_rubbish_an_illegal_position_and_a_game(browser, server):
    with visit(browser, server) as page:
        paste(page, "nothing to do with xiangqi")
        shows(page, "#open-error", "Pasted text")
        page.keyboard.press("Escape")
        paste(page, "R3k4/9/9/9/9/9/9/9/9/3K5 w")
        page.click("#faults >> text=Let Black move")
        page.click("#done")
        shows(page, "#notes", "Black is in check")
        title = MARKUP.replace('"', "'")
        paste(page, f'[Event "{title}"]\n[FEN "{RACE}"]\n\n1. h6f7 {{{MARKUP}}} e9d9 *')
        shows(page, "#played", MARKUP)
        page.reload()
        shows(page, "#played", MARKUP)
        shows(page, "#record", title)
        assert page.locator("img").count() == 0


def test_a_dropped_collection_is_audited_mended_and_downloaded(browser, server):
    files = [ROOT / "puzzles" / name for name in ("quiet-key.txt", "cooked.txt")]
    text = "\n".join(file.read_text(encoding="utf-8") for file in files)
    drop = """text => {
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([text], "lesson.txt"));
        dispatchEvent(new DragEvent("drop", { dataTransfer }));
    }"""
    with visit(browser, server) as page:
        page.evaluate(drop, text)
        page.click("#audit")
        shows(page, "#collection-summary", "Audited 2 of 2. Faulty: 1.")
        page.select_option("[name=show]", "remarked")
        page.click("#next")
        page.click("button.finding >> nth=0")
        page.click("#record >> text=Find a mend")
        page.click("#record .offer button >> nth=0")
        shows(page, "#collection-summary", "Faulty: 0.")
        mended = drawn(page)
        page.click("#download")
        with page.expect_download() as saved:
            page.click("[data-kind=jsonl]")
        assert saved.value.suggested_filename == "lesson-xq.jsonl"
        _, record = read_bytes(saved.value.path().read_bytes(), "")
        assert occupied(record.position) == mended


def test_an_audit_and_a_mend_outlive_a_restart_and_are_discarded_only_when_asked(browser):
    with ExitStack() as first_run:
        server = first_run.enter_context(serving())
        with visit(browser, server) as page:
            paste(page, f"{COOKED_PGN}\n{SOUND_PGN}")
            page.click("#audit")
            page.click("#record >> text=Find a mend")
            page.click("#record .offer button >> nth=0")
            shows(page, "#collection-summary", "Audited 2 of 2. Faulty: 0.")
            mended = drawn(page)
            first_run.close()
            with serving(port=port_of(server)):
                page.goto(server.url)
                page.click("#resume")
                shows(page, "#collection-summary", "Audited 2 of 2. Faulty: 0.")
                shows(page, "#played", "idle")
                assert drawn(page) == mended

                page.click("#open")
                page.once("dialog", lambda question: question.dismiss())
                page.click("[data-action=discard]")
                page.click("[data-action=open]")
                shows(page, "#records", "mended")
                page.click("#open")
                page.once("dialog", lambda question: question.accept())
                page.click("[data-action=discard]")
                page.wait_for_selector("#kept", state="hidden")
                page.wait_for_selector("#collection", state="hidden")


def titles_listed(page):
    return page.locator("#records small + span").all_inner_texts()


def test_a_folder_is_searched_filtered_and_sorted(browser, server, tmp_path):
    for folder, text in (("甲", COOKED_PGN), ("乙", SOUND_PGN.replace("fine", "第一局 馬踏"))):
        (tmp_path / "book" / folder).mkdir(parents=True)
        (tmp_path / "book" / folder / "a.pgn").write_text(text, encoding="utf-8")
    one = '[Event "short"]\n[FEN "3k5/8R/R8/9/9/9/9/9/9/4K4 w"]\n\n1. a7a9 *'
    (tmp_path / "book" / "乙" / "b.pgn").write_text(one, encoding="utf-8")
    with visit(browser, server) as page:
        page.set_input_files("#folder", tmp_path / "book")
        page.click("#audit")
        shows(page, "#collection-summary", "Audited 3 of 3.")
        page.select_option("[name=sort]", "length")
        assert titles_listed(page)[0] == "short"
        page.select_option("[name=sort]", "-difficulty")
        assert titles_listed(page)[-1] == "short"
        page.select_option("[name=folder]", "甲")
        assert titles_listed(page) == ["cooked"]
        page.select_option("[name=folder]", index=0)
        page.fill("[name=find]", "马踏")
        assert titles_listed(page) == ["第一局 馬踏"]


def test_on_a_phone_a_row_brings_its_finding_into_view_and_edits_reach_the_record(browser, server):
    with visit(browser, server, **NARROW) as page:
        paste(page, "\n".join([SOUND_PGN] * 12 + [COOKED_PGN]))
        page.tap("#audit")
        shows(page, "#collection-summary", "Audited 13 of 13.")
        page.tap("#records [data-key='12']")
        shows(page, "#record h3", "cooked")
        heading, controls = (
            page.locator(part).bounding_box() for part in ("#record h3", "#controls")
        )
        assert controls["y"] + controls["height"] <= heading["y"] + 1 < 600
        page.once("dialog", lambda question: question.accept(MARKUP))
        page.tap("#record >> text=Rename")
        shows(page, "#records", MARKUP)
        page.tap("#record >> text=Edit the diagram")
        drag_by_finger(page, spare(page, "P"), point(page, "a3"))
        page.tap("#save")
        shows(page, "#record", "Undo the changes")
        page.reload()
        page.tap("#records [data-key='12']")
        assert "a3" in str(drawn(page))


def test_an_undecided_record_is_settled_once_the_board_has_proved_it(browser, native):
    with serving(replace(ENDLESS, seconds=0)) as server, visit(browser, server) as page:
        paste(page, f'[Event "红先胜"]\n[FEN "{ENDING}"]\n\n*')
        page.click("#audit")
        shows(page, "#records .chip.open", "undecided")
        shows(page, "#record", "Audit longer")
        page.click("#build")
        shows(page, "#records .chip.good", "sound")


def test_the_engines_scores_stand_beside_the_unknown_moves(browser):
    with serving(engine=fairy_stockfish()) as server, visit(browser, server, OPEN) as page:
        page.wait_for_selector(".legal .guess")
        assert page.locator(".legal:has(.guess) .chip:not(.open)").count() == 0
