"""A headless Chromium, for the tests of pages."""

import shutil
from contextlib import contextmanager
from importlib.util import find_spec

from tests.support import need

PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}


@contextmanager
def chromium():
    """The Chromium on PATH, driven by Playwright. Use it in a test or a fixture: it may skip."""
    program = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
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
