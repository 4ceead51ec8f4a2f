"""`explore --system`, in Chromium."""

import re
from pathlib import Path

import pages
from helpers import CASES, refusal, run
from pages import buttons, click, go, table, text
from playwright.sync_api import expect

from auctions.page import build

explore, tab = pages.explore, pages.tab  # fixtures

SOUND = CASES / "notes" / "sound.csv"


def test_notes_alone_make_a_bidding_box(explore):
    page = explore("--system", SOUND)
    click(page, "1NT", "P", "2C", "P")
    assert table(page, "#meanings") == [
        ["N 1NT", "strong notrump (15-17 balanced)"],
        ["S 2C", "Stayman (8+)"],
    ]
    assert dict(table(page, "#noted")) == {
        "2D": "no major (not 4+M)",
        "2H": "a major (4+M)",
        "2S": "a major (4+M)",
    }
    assert buttons(page, "#box .noted") == ["2D", "2H", "2S"]
    page.click('#noted [data-call="2H"]')
    expect(page.locator("#silent")).to_be_visible()

    go(page, ["P", "P", "1S", "P"])
    assert dict(table(page, "#noted"))["2C"] == "Drury (9-11 3+M)"
    go(page, ["1S", "P"])
    assert "2C" not in dict(table(page, "#noted"))


def test_bboalert_has_a_meaning_for_each_option_and_says_what_it_lacks(explore):
    page = explore("--system", CASES / "notes" / "bboalert.txt", address="#calls=1NT")
    assert table(page, "#noted") == [["2C", "Landy: both majorsCappelletti: one long suit"]]
    click(page, "P")
    assert dict(table(page, "#noted")) == {"2C": "asks for a major", "2D": "5+H"}
    assert re.fullmatch(
        r"Left out of the notes: \d faulty rows, .*script.*", text(page, "#account")
    )


def test_meanings_stay_text_and_fit_a_phone(explore):
    meaning = "</script><img src=x onerror=f()>" + "w" * 200
    Path("notes.csv").write_text(f"sequence,meaning,when\n1?,{meaning},<b>\n1C-(1D)-X,,")
    Path("a.txt").write_text("1C 1D AP")
    page = explore("a.txt", "--system", "notes.csv")
    page.set_viewport_size({"width": 320, "height": 640})
    assert text(page, "#next .meaning") == text(page, "#noted .meaning") == f"<b>: {meaning}"
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    assert not page.locator("img, b").count()
    click(page, "1C", "1D")
    assert table(page, "#noted") == [["X", "1C-(1D)-X"]]


def test_the_page_does_not_replace_its_notes():
    Path("notes.txt").write_text("1N--,2C,Stayman")
    assert "both an input" in refusal("explore", "--system", "notes.txt", "-o", "notes.txt")
    assert Path("notes.txt").read_text() == "1N--,2C,Stayman"


def test_notes_that_leave_no_room_are_refused(monkeypatch):
    assert run("explore", "--system", SOUND, "-o", "a.html").exit_code == 0
    monkeypatch.setattr(build, "_MOST_BYTES_OF_NOTES", 100)
    assert "too large" in refusal("explore", "--system", SOUND, "-o", "b.html")
