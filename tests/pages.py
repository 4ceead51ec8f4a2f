"""For the tests that open the explorer in Chromium."""

import os
import re
from itertools import count
from pathlib import Path

import pytest
from browsers import IS_IN_VIEW, program
from helpers import CASES, run
from playwright.sync_api import sync_playwright

NOTES = CASES / "stored" / "version-3" / "notes.csv"
SYMBOLS = str.maketrans("♣♦♥♠", "CDHS")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.fixture(scope="module")
def tab():
    """One for all tests of a file, as a new one costs more than most of them."""
    path = os.environ.get("AUCTIONS_BROWSER") or program("chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser.new_page(offline=True)


@pytest.fixture
def explore(tab):
    """Makes a page and opens it. It must raise no error, and fetch nothing."""
    trouble, numbers = [], count()

    def on_request(request):
        if not request.url.startswith(("file:", "blob:")):
            trouble.append(request)

    def on_error(error):
        trouble.append(error)

    def opened(*arguments, address="", status=0):
        file = Path(f"page{next(numbers)}.html").resolve()
        assert run("explore", *arguments, "-o", file).exit_code == status
        tab.goto(file.as_uri() + address)
        tab.wait_for_selector("#box button")
        return tab

    tab.set_viewport_size({"width": 1100, "height": 720})
    tab.on("pageerror", on_error)
    tab.on("request", on_request)
    yield opened
    tab.remove_listener("pageerror", on_error)
    tab.remove_listener("request", on_request)
    assert not trouble


def in_view(page, selector):
    return page.evaluate(IS_IN_VIEW, selector)


def click(page, *calls):
    for call in calls:
        page.click(f'#box [data-call="{call}"]')


def go(page, calls, rest=""):
    page.evaluate(
        "to => new Promise(done => { addEventListener('hashchange', done); location.hash = to })",
        f"calls={'-'.join(calls)}{rest}",
    )


def buttons(page, selector):
    return page.eval_on_selector_all(selector, "all => all.map(button => button.dataset.call)")


def calls_of(page):
    return re.search("calls=([^&]*)", page.evaluate("location.hash"))[1]


def text(page, selector):
    return page.text_content(selector).translate(SYMBOLS)


def table(page, selector):
    """Without the column of IMPs."""
    cells = "[...row.cells].filter(cell => !cell.matches('.imps')).map(cell => cell.textContent)"
    rows = page.eval_on_selector_all(f"{selector} tbody tr", f"rows => rows.map(row => {cells})")
    return [[re.sub("^Pass$", "P", cell).translate(SYMBOLS) for cell in row] for row in rows]
