"""`auctions extract`."""

import os
import sys
from collections import Counter
from collections.abc import Iterator
from typing import Any

import click

from ..errors import AuctionError
from ..laws.seats import SEATS, Seat
from ..reading.record import ReadOptions, Record
from ..spaces.space import Space, longest_in
from ..values.auction import Auction
from ..writing.destination import Destination, is_stream
from ..writing.outlets import make_renderer, pour_each
from . import options
from .console import REFUSED, plural, say
from .inputs import Inputs, reading_options
from .outputs import output_format
from .progress import Progress


@click.command("extract", short_help="Write the sound auctions of files, or those of one kind.")
@reading_options
@options.space
@click.option(
    "--with-mismatches",
    is_flag=True,
    help="Also write auctions whose record states another contract or declarer.",
)
@options.output
def extract_command(
    paths: tuple[str, ...],
    how: ReadOptions,
    keywords: dict[str, Any],
    with_mismatches: bool,
    output: str,
    format: str | None,
) -> None:
    """Write the complete auctions of files, folders or - that meet the restrictions.

    Board, deal and vulnerability go along in csv, jsonl and pbn.

    \b
    Examples:
      auctions extract match.lin -o match.pbn
      auctions extract archive/ --match "P* 1NT P 2C ..." -o stayman.csv
    """
    spaces = {seat: Space(dealer=seat, **keywords) for seat in SEATS}
    inputs = Inputs(paths, how, output)
    format = output_format(output, format)
    renderer = make_renderer(format, lambda: max(map(longest_in, spaces.values())), True)
    wanted = ("complete", "mismatch") if with_mismatches else ("complete",)
    left_out: Counter[str] = Counter()
    dealers: Counter[Seat] = Counter()
    redeclared = 0

    def kept(progress: Progress) -> Iterator[tuple[Auction, Record]]:
        nonlocal redeclared
        for record in inputs.records(progress):
            if record.status not in wanted or record.auction is None:
                left_out[record.status] += 1
            elif record.auction not in spaces[record.dealer]:
                left_out["outside the restrictions"] += 1
            else:
                dealers[record.dealer] += 1
                if record.declarer and record.status == "complete":
                    redeclared += record.stated_declarer not in (None, record.declarer)
                yield record.auction, record
        inputs.require_auctions()

    replaces = os.path.exists(output) and not is_stream(output)
    with (
        Progress(None, output == "-") as progress,
        Destination(output, lambda _: progress.make_way()) as destination,
    ):
        pour_each(kept(progress), renderer, destination)
        progress.hide()
        if inputs.failures and replaces:  # what we have is not the finished output
            beside = destination.keep_beside(renderer.head(destination.records))
            where = f", and what could be read is in {beside}" if beside else ""
            raise AuctionError(f"an input failed, so {output} is left as it was{where}")

    summary = [f"Wrote {plural(destination.records, 'auction')}."]
    if left_out:
        reasons = ", ".join(f"{count:,} {why}" for why, count in left_out.most_common())
        summary.append(f"Left out {left_out.total():,}: {reasons}.")
    if left_out["mismatch"]:
        summary.append("--with-mismatches keeps the mismatches, with the contract of their calls.")
    if redeclared:
        summary.append(
            f"Warning: for {redeclared:,} the declarer written is not the one stated. "
            "They name no dealer, so North is assumed, or they mark a swap with dummy."
        )
    if not renderer.holds_dealer and (others := dealers.total() - dealers[Seat.NORTH]):
        summary.append(
            f"Warning: {format} does not hold the dealer, who is not North in {others:,} of them. "
            "csv, jsonl and pbn hold it."
        )
    say("\n".join(summary + inputs.notes()))
    sys.exit(REFUSED if inputs.failures else 0)
