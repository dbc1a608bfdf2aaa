import base64

import numpy as np

from solver.pictures import boards
from solver.rules import Position, Square
from tests.browser import chromium, drawn, occupied, point, shows
from tests.support import xq
from tests.web.serving import MATE_IN_2, serving
from tests.web.test_web_page import visit

PASTE = """(content) => {
    const transfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    transfer.items.add(new File([bytes], "image.png", { type: "image/png" }));
    const paste = new ClipboardEvent("paste", { clipboardData: transfer, bubbles: true });
    document.body.dispatchEvent(paste);
}"""


def test_a_pasted_picture_opens_set_up_with_its_doubts_marked(tmp_path, monkeypatch):
    assert xq("show", MATE_IN_2, "-o", tmp_path / "a.png").returncode == 0
    seen = boards.evidence_at

    def with_a_doubt(picture, place):
        evidence = seen(picture, place)
        evidence.scores[Square.of("a5").offset, 0] = np.log(0.2)
        return evidence

    monkeypatch.setattr(boards, "evidence_at", with_a_doubt)
    with serving() as server, chromium() as browser, visit(browser, server) as page:
        page.wait_for_selector("#palette button")
        page.evaluate(PASTE, base64.b64encode((tmp_path / "a.png").read_bytes()).decode())
        shows(page, "#picture", "The points marked ? are doubtful.")
        page.wait_for_function("() => document.querySelector('#picture img').naturalWidth > 0")
        assert drawn(page) == occupied(Position.from_fen(MATE_IN_2))
        assert page.locator(".xq-badge.threat").count() == 1
        point(page, "a5").drag_to(point(page, "a4"))
        shows(page, "#picture", "check who is to move")
        page.go_back()
        page.click("#done")
        shows(page, "#result", "Red wins: mate in 2.")
