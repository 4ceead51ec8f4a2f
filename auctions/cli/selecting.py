"""The options that choose among the records of files."""

from collections.abc import Mapping
from functools import wraps
from typing import NamedTuple

import click

from ..records.filters import FILTERS
from ..records.selection import Selection
from ..spaces.space import question_of
from . import options, spaces


class Chosen(NamedTuple):
    selection: Selection
    asked: spaces.Asked  # which may say why nothing was found


def selecting(command: options.Command) -> options.Command:
    """Adds the restrictions and the filters, which the command gets as `chosen`.

    It goes above `reading_options`, whose `--partial` it heeds.
    """

    @wraps(command)
    def gather(asked: spaces.Asked, with_mismatches: bool, **given: object) -> None:
        filters: Mapping[str, object] = {name: given.pop(name) for name in FILTERS}
        question = question_of(asked.space())
        selection = Selection.of(question, filters, with_mismatches, bool(given.get("partial")))
        command(chosen=Chosen(selection, asked), **given)

    flags = [
        click.option(f"--{name.replace('_', '-')}", metavar=one.example, help=one.help)
        for name, one in FILTERS.items()
    ]
    return options.combined(spaces.restrictions, *flags, options.with_mismatches)(gather)
