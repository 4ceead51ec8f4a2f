"""`auctions sample`."""

import os
from itertools import chain
from typing import Any

import click

from ..errors import AuctionError, plural
from ..laws.seats import Seat
from ..spaces.stream import Stream
from ..writing.destination import Destination
from ..writing.outlets import pour_stream
from ..writing.renderers import make_renderer
from . import options, spaces
from .console import say
from .outputs import output_format
from .progress import Progress


@click.command("sample", short_help="Stream random auctions: uniform, or like your files.")
@click.option("-n", type=click.IntRange(0), required=True, metavar="N", help="How many to draw.")
@click.option(
    "--seed",
    type=click.IntRange(0),
    metavar="S",
    help="The same seed gives the same auctions. Without it, one is chosen and reported.",
)
@click.option("--unique", is_flag=True, help="Skip repeats.")
@click.option(
    "--like",
    multiple=True,
    metavar="PATH",
    help="Weigh the calls as in this file or folder. Give it once for each path.",
)
@spaces.restrictions
@options.dealer
@options.output()
def sample_command(
    n: int,
    seed: int | None,
    unique: bool,
    like: tuple[str, ...],
    asked: spaces.Asked,
    dealer: Seat,
    output: str,
    format: str | None,
) -> None:
    """Stream random auctions that meet all the restrictions.

    Each auction is equally likely, so nearly all are slams, and the average has over 160
    calls. For auctions that look like bridge, use --like. It imitates calls, and knows no cards.

    \b
    Examples:
      auctions sample -n 1000 --length 8-20 --seed 1 -o sample.csv
      auctions sample -n 5 --like archive/ --contract 4S --declarer S
    """
    space = asked.space(dealer)
    if not space:
        asked.found_nothing()
    format = output_format(output, format)
    chosen = int.from_bytes(os.urandom(6)) if seed is None else seed
    guide = _fitted(like, output) if like and space else None
    stream = space.sample(n, chosen, unique=unique, like=guide)
    assert isinstance(stream, Stream)
    if seed is None:
        say(f"Seed: {chosen}")
    with (
        Progress(n, output == "-") as progress,
        Destination(output, progress.writing) as destination,
    ):
        pour_stream(stream, make_renderer(format, stream.longest), destination)


def _fitted(paths: tuple[str, ...], output: str) -> Any:
    from ..reading.entry import ReadOptions
    from ..records.read import complete_calls
    from ..tallies.likeness import fit
    from .inputs import Inputs

    inputs = Inputs(paths, ReadOptions())
    with inputs.reading(complete_calls, output, results_to_stdout=False, required=False) as batches:
        guide = fit(chain.from_iterable(batches))
    if failures := len(inputs.tally.failures):
        raise AuctionError(f"--like: {plural(failures, 'file')} could not be read")
    used = inputs.tally.statuses["complete"]
    if unused := inputs.tally.statuses.total() - used:
        say(f"--like uses {plural(used, 'complete auction')}, and leaves out {unused:,} others.")
    return guide
