from tests.audit_support import ONE_OF_EACH, write_collection
from tests.browser import chromium, open_page
from tests.support import xq

MARKUP = '马后炮 </td><script>alert(1)</script><img src=x onerror="alert(2)"> &amp;'


def test_the_report_in_a_browser(tmp_path):
    records = [*ONE_OF_EACH, ONE_OF_EACH[1] | {"title": MARKUP, "mate": 10}]
    book = write_collection(tmp_path / "<b>book.jsonl", records)
    xq("check", book, "--html", tmp_path / "report.html")

    with chromium() as browser, open_page(browser, tmp_path / "report.html") as page:

        def column(number):
            return page.locator(
                f"#records tbody tr:visible td:nth-child({number})"
            ).all_inner_texts()

        assert column(3) == [record["title"] for record in records]
        assert column(1) == [str(book)] * len(records)
        assert page.locator("table img, table script, table b").count() == 0

        shorter, sound = (page.locator(f"#chart .{name} rect") for name in ("shorter", "sound"))
        assert round(shorter.bounding_box()["width"] / sound.bounding_box()["width"]) == 2
        illustrated = page.locator("tr:has(svg.diagram) .badge").all_inner_texts()
        assert illustrated == ["cooked", "shorter", "refuted", "bad-line", "shorter"]
        assert page.locator("svg.diagram").first.locator(".key").count() == 2

        shorter.click()
        assert column(3) == ["shorter", MARKUP]
        page.fill("#search", "ALERT 马后炮")
        assert (column(3), page.inner_text("#shown")) == ([MARKUP], "1 of 8 shown")
        page.fill("#search", "")
        page.select_option("#verdict", "flawed")
        assert column(2) == ["2", "3", "4", "5", "7", "8"]

        page.get_by_role("button", name="Claim").last.click()
        assert column(5) == ["2", "2", "2", "3", "10", ""]
        page.get_by_role("button", name="Claim").last.click()
        assert column(5) == ["10", "3", "2", "2", "2", ""]
