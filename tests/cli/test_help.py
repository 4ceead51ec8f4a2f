import re

import pytest
from click import Context, Option
from helpers import run

from auctions.cli import auctions

COMMANDS = auctions.list_commands(Context(auctions))


def options_by_heading(command):
    sections = re.findall(r"^(\w[\w ]+):\n((?:  .*\n)+)", run(command, "--help").stdout, re.M)
    return {
        heading: re.findall(r"^  (?:-\w, )?(-[-\w]+)", rows, re.M) for heading, rows in sections
    }


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_an_example_and_fits_80_columns(command):
    text = run(command, "--help").stdout
    assert re.search(rf"^    .*auctions {command}\b", text, re.M)
    assert [line for line in text.splitlines() if len(line) > 80] == []


@pytest.mark.parametrize("command", COMMANDS)
def test_every_option_is_shown_once_and_many_are_grouped(command):
    parameters = auctions.get_command(Context(auctions), command).params
    flags = [one.opts[-1] for one in parameters if isinstance(one, Option)]
    groups = options_by_heading(command)
    shown = [flag for group in groups.values() for flag in group]
    assert sorted(shown) == sorted({*flags, "--help"})
    if len(shown) >= 9:
        assert groups["Other options"] == ["--help"], "give it a heading in cli/help.py"
    else:
        assert list(groups) == ["Options"]


def test_the_dealer_is_an_option_of_reading_only_where_files_are_read():
    assert "--dealer" in options_by_heading("stats")["Reading"]
    assert "--dealer" in options_by_heading("count")["Which auctions"]
