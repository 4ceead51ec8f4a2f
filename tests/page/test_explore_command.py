"""What `explore` writes to, and what it leaves alone."""

from pathlib import Path

import pytest
from helpers import DATA, refusal, run


@pytest.mark.parametrize("name", ["match.pbn", "MATCH.LIN", "club.csv.gz", "club.xlsx", "all.zip"])
@pytest.mark.parametrize("inputs", [[], [DATA / "match.lin"]], ids=["alone", "with a file"])
def test_a_file_of_another_format_is_not_replaced(name, inputs):
    Path(name).write_text("years of boards")
    assert f"{name} exists and is no web page" in refusal("explore", *inputs, "-o", name)
    assert Path(name).read_text() == "years of boards"


@pytest.mark.parametrize("name", ["page.html", "page.htm", "page", "page.html.gz"])
def test_an_older_page_is_replaced(name):
    Path(name).write_text("old")
    assert run("explore", "-o", name).stderr == f"Wrote {name}.\n"
    assert Path(name).stat().st_size > 1000


def test_a_new_file_with_a_false_name_gets_a_warning():
    result = run("explore", "-o", "new.pbn")
    assert result.exit_code == 0 and "the name is false" in result.stderr
