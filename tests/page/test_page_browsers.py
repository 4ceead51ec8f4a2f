"""One short run of the explorer, from the disk, in Firefox and in WebKit."""

from pathlib import Path

import pytest
from browsers import BACKSPACE, ENTER, TAB, firefox, webkit
from helpers import DATA, json_rows, run, wait_until


@pytest.mark.parametrize("start", [firefox, webkit])
def test_keys_and_history(start):
    def comes_to(calls):
        wait_until(lambda: browser.evaluate("document.title") == f"{calls} · Auction explorer")

    def texts(selector):
        return browser.evaluate(
            f"[...document.querySelectorAll('{selector}')].map(e => e.innerText)"
        )

    with start() as browser:
        run("explore", DATA / "robots.pbn", "--system", DATA / "system.csv", "-o", "page.html")
        browser.open(Path("page.html").resolve().as_uri() + "#calls=1nt")
        comes_to("1NT")
        browser.press("p 2c x" + BACKSPACE + TAB + ENTER)
        comes_to("1NT Pass 2♣ Pass")
        for _ in range(5):
            browser.back()
        comes_to("1NT")
        browser.forward()
        comes_to("1NT Pass")
        browser.reload()
        comes_to("1NT Pass")

        rows = json_rows("stats", DATA / "robots.pbn", "--sequence", "1NT-?")
        assert texts("#next th + td") == [str(row["auctions"]) for row in rows]
        assert len(texts("article .deal")) == len(texts("article .result")) == 3
        assert any(meaning.startswith("Stayman") for meaning in texts("#next .meaning"))
