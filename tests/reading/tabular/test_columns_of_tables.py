"""What a table's columns hold is read, counted or refused, and never lost in silence."""

from pathlib import Path

import pytest
from helpers import ROOT, run

from auctions import AuctionError, read

RESULTS = ROOT / "tests/cases/results"


def test_the_tricks_twice_are_refused():
    done = run("stats", str(RESULTS / "tricks-twice.csv"))
    assert done.exit_code == 2 and "two columns are named 'tricks': rename one" in done.stderr


@pytest.mark.parametrize("names", ["dealer,Dealer", "vul,v_u_l,vul", "n,e,s,w,w", "room,room"])
def test_so_is_any_column_that_is_read(names):
    Path("a.csv").write_text(f"auction,{names}\n1C AP\n")
    with pytest.raises(AuctionError, match="two columns are named"):
        list(read("a.csv"))


def test_a_column_that_is_not_read_may_come_twice():
    Path("a.csv").write_text("auction,note,note,n,n\n1C AP,a,b,1,2\n")
    assert [record.status for record in read("a.csv")] == ["complete"]
    assert run("extract", "a.csv", "--keep", "note", "--format", "csv").exit_code == 2


def test_a_second_name_for_a_field_is_said_to_be_ignored():
    Path("a.csv").write_text("auction,vul,tricks taken,tricks\n1C AP,None,9,7\n")
    assert "ignored 'tricks taken'" in run("stats", "a.csv").stderr
    assert "ignored" not in run("check", "a.csv").stderr
