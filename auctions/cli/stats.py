"""`auctions stats`."""

from fractions import Fraction
from typing import Any

import click

from ..errors import plural
from ..spaces.restrictions import TALLIES
from ..tallies.stats import MEANS, Counting, with_floats
from . import options
from .console import show_rows, show_table
from .inputs import Inputs, reading_options
from .selecting import Chosen, selecting

_BAR_WIDTH = 20
_HEADINGS = ("HCP", "♠", "♥", "♦", "♣")


@click.command("stats", short_help="Tally what is bid in files, and with which hands.")
@selecting
@reading_options()
@click.option(
    "--by",
    type=options.choice(*(key.replace("_", "-") for key in TALLIES)),
    default="call",
    help="The default is call: that of the sequence's last item, or else the opening bid.",
)
@options.plot
@options.table_format
def stats_command(
    inputs: Inputs,
    chosen: Chosen,
    by: str,
    plot: str | None,
    format: str,
) -> None:
    """Tally the complete auctions of files, folders or - that meet the restrictions.

    By call, each row has the caller's mean points and suit lengths, over the known hands.

    \b
    Examples:
      auctions stats archive/ --sequence "1NT-(2H)-?"
      auctions stats archive/ --sequence "1M-2M" --by contract --plot raises.svg
    """
    counting = Counting.of(chosen.selection, by)
    with inputs.reading(counting, plot or "-", results_to_stdout=False) as results:
        rows = counting.rows(results)
    if not rows:
        chosen.asked.found_nothing()
    if plot:
        from ..pictures.charts import draw_stats

        sequence = dict(chosen.selection.question).get("sequence")
        title = (
            f"{sequence or 'Auctions'}, by {'opening bid' if by == 'call' and not sequence else by}"
        )
        draw_stats(rows, counting.key, title, plot)
    if format != "text":
        show_rows(counting.fields, map(with_floats, rows), format)
    elif rows:
        _show(rows, counting.key)
    total = inputs.tally.statuses.total() - inputs.tally.left_out.total()
    inputs.finish([f"Counted {plural(total, 'auction')}.", *inputs.left_out()])


def _show(rows: list[dict[str, Any]], key: str) -> None:
    with_hands = any(row.get("hands") for row in rows)
    table = [[key.replace("_", "-"), "auctions", "share", "", *("hands", *_HEADINGS) * with_hands]]
    for row in rows:
        bar = "█" * round(_BAR_WIDTH * row["auctions"] / rows[0]["auctions"]) or "▏"
        name = "passed out" if row[key] is None else str(row[key])
        table.append([name, f"{row['auctions']:,}", f"{_tenths(100 * row['share'])}%", bar])
        if with_hands:
            means = (_tenths(row[mean]) if row["hands"] else "" for mean in MEANS)
            table[-1] += [f"{row['hands']:,}", *means]
    show_table(table, "<>><".ljust(len(table[0]), ">"))


def _tenths(number: Fraction) -> str:
    """Rounded exactly, a half upward."""
    return "{}.{}".format(*divmod(int(10 * number + Fraction(1, 2)), 10))
