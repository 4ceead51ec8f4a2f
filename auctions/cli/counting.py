"""`auctions count`, `rank` and `patterns`."""

import sys

import click

from ..laws.calls import BIDS, spell
from ..laws.rules import rules
from ..laws.seats import Seat
from ..spaces.restrictions import TALLIES
from . import options, spaces
from .console import AT_FAULT, say, show, show_number, show_rows, show_table


@click.command("count", short_help="Count auctions exactly.")
@spaces.restrictions
@click.option(
    "--by",
    type=click.Choice([key.replace("_", "-") for key in TALLIES], case_sensitive=False),
    help="A table, with a row for each value.",
)
@options.dealer
@options.plot
@options.table_format
def count_command(
    asked: spaces.Asked, by: str | None, dealer: Seat, plot: str | None, format: str
) -> None:
    """Print the exact number of complete legal auctions that meet all the restrictions.

    \b
    Examples:
      auctions count --bids 1C-1H
      auctions count --sequence "1NT-2C" --length 8-12 --by contract
      auctions count --sequence "1NT-(2H)-?" --by call
    """
    if plot and not by:
        raise click.UsageError("--plot draws a table: add --by")
    space = asked.space(dealer)
    if not space:
        asked.found_nothing()
    if by is None:
        show_number("count", space.count, format)
        return
    key = by.replace("-", "_")
    counts = {_cell(value): count for value, count in space.count_by(key).items()}
    labelled = {"none" if value is None else str(value): count for value, count in counts.items()}
    if plot:
        from ..pictures.charts import draw_counts

        draw_counts(labelled, key, plot)
    if format == "text":
        rows = [(label, str(count)) for label, count in labelled.items()]
        show_table([(by, "count"), *rows, ("total", str(space.count))], "<>")
    else:
        show_rows((key, "count"), ({key: v, "count": str(n)} for v, n in counts.items()), format)


def _cell(value: object) -> int | str | None:
    """A number stays one. A call is a kind of `int` too, but goes by its name."""
    return value if value is None or type(value) is int else str(value)


@click.command("rank", cls=options.TakesAuction, short_help="Print an auction's place in the list.")
@click.argument("words", metavar="AUCTION", nargs=-1, required=True)
@spaces.restrictions
@options.dealer
@options.table_format
def rank_command(words: tuple[str, ...], asked: spaces.Asked, dealer: Seat, format: str) -> None:
    """Print an auction's rank, from 0, among those that meet the restrictions.

    Calls sort as P, X, XX, 1C ... 7NT. The way back is list --start RANK --limit 1.

    \b
    Example:
      auctions rank 1H P P P --bids 1C-1H
    """
    from ..reading.entry import ReadOptions
    from .validate import judge_typed

    space = asked.space(dealer)
    judged = judge_typed(words, ReadOptions(dealer=dealer), may_fill=False)
    verdict, auction = judged.verdict, judged.auction
    if verdict.fault or auction is None or auction not in space:
        problem = verdict.message if verdict.fault else "it does not meet the restrictions"
        say(f"The auction has no rank: {problem}")
        sys.exit(AT_FAULT)
    show_number("rank", space.rank(auction), format)


@click.command("patterns", short_help="Show the patterns around the bids, and their formula.")
@options.dealer
@options.table_format
def patterns_command(dealer: Seat, format: str) -> None:
    """Show the runs of passes and doubles around the bids, and the formula that they give.

    They are derived from the grammar, and are the same for any dealer.

    \b
    Example:
      auctions patterns --format csv
    """
    from ..spaces.formula import derive_patterns

    found = derive_patterns(rules())
    groups = {
        "opening": (found.opening, "before the first bid"),
        "intervening": (found.intervening, "between two bids"),
        "closing": (found.closing, "after the last bid"),
    }
    if format != "text":
        rows = (
            {"group": g, "calls": spell(run)} for g, (runs, _) in groups.items() for run in runs
        )
        show_rows(("group", "calls"), rows, format)
        return
    for group, (runs, where) in groups.items():
        show([f"{len(runs)} {group} patterns, {where}:"])
        show([*(f"  {spell(run) or '(no call)'}" for run in runs), ""])
    show(
        [
            "With n bids to choose from:",
            f"  with k bids  {found.formula_by_bids()}",
            f"  with none    {len(found.without_bids)}",
            f"  in all       {found.formula()}",
            f"  for n = {len(BIDS)}   {found.total(len(BIDS))}",
        ]
    )
