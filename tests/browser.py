"""A headless Chromium, for the tests of pages."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

from tests.support import need

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = PHONE | {"viewport": {"width": 667, "height": 340}}


@contextmanager
def chromium():
    """The Chromium on PATH, driven by Playwright. Use it in a test or a fixture: it may skip."""
    program = next(
        filter(
            None, map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
        ),
        None,
    )
    need(program, "Chromium is not on PATH")
    need(find_spec("playwright"), "Playwright is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program)
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def open_page(browser, path, **options):
    """The file `path`, opened offline. `options` are those of a Playwright context, like `PHONE`.

    Fails at the end if a script failed, a dialog opened, or the page asked for another file.
    """
    address = path.resolve().as_uri()
    faults = []

    def note_request(request):
        if request.url.split("#")[0] != address and not request.url.startswith("data:"):
            faults.append(f"request for {request.url}")

    def note_dialog(dialog):
        faults.append(f"dialog: {dialog.message}")
        dialog.dismiss()

    with browser.new_context(offline=True, **options) as context:
        page = context.new_page()
        page.set_default_timeout(20_000)
        page.on("request", note_request)
        page.on("dialog", note_dialog)
        page.on("pageerror", lambda error: faults.append(f"script: {error}"))
        page.on("console", lambda note: note.type == "error" and faults.append(note.text))
        page.goto(address)
        yield page
    assert not faults, faults


def point(page, square):
    return page.locator(f"[data-square={square}]")


def drawn(page):
    """The pieces on the board of a page or an element, as FEN letters by square."""
    return page.evaluate(
        """root => Object.fromEntries([...(root ?? document).querySelectorAll(".xq-pieces use")]
            .map(use => [use.dataset.at, use.href.baseVal.at(-1)]))"""
    )


def shows(page, selector, text):
    """Wait until an element has this text. It works in Firefox too."""
    page.wait_for_function(
        """([selector, text]) => [...document.querySelectorAll(selector)]
            .some(each => each.innerText.includes(text))""",
        arg=[selector, text],
    )


def click_move(page, move):
    page.wait_for_selector(f"[data-square={move[:2]}].liftable")
    for square in (move[:2], move[2:]):
        page.click(f"[data-square={square}]")


def occupied(position):
    """What `drawn` gives for a board that shows `position`."""
    return {square.iccs: piece.letter for square, piece in position.pieces().items()}


def drag_by_finger(page, origin, target):
    """Drag from one locator to another by touch, which Playwright itself cannot."""
    session = page.context.new_cdp_session(page)
    (x, y), (to_x, to_y) = middle(origin), middle(target)
    for kind, share in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
        finger = {"x": x + (to_x - x) * share, "y": y + (to_y - y) * share}
        session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [finger]})
    # A finger that lifts at speed is a fling, after which Chromium ignores the next tap.
    page.wait_for_timeout(100)
    session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def middle(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def is_in_view(page, selector):
    """Whether all of an element can be seen without scrolling."""
    box, window = page.locator(selector).bounding_box(), page.viewport_size
    fits_across = box["x"] >= 0 and box["x"] + box["width"] <= window["width"] + 1
    return fits_across and box["y"] >= 0 and box["y"] + box["height"] <= window["height"] + 1
