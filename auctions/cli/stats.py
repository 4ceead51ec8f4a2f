"""`auctions stats`."""

from collections.abc import Callable, Sequence
from fractions import Fraction

import click

from ..analyses.keys import KEYS
from ..analyses.labels import in_reading_order, name_of
from ..analyses.stats import MEANS, Counting, Statistic, StatsRow, with_floats
from ..errors import plural
from . import options
from .console import show_rows, show_table
from .figures import signed, tenths, whole
from .inputs import Inputs, reading_options
from .selecting import Chosen, selecting_callers

_SCREEN_WIDTH = 80
_BAR_WIDTH = 20
_SHORTEST_BAR = 5
_HEADINGS = dict(zip(MEANS, ("HCP", "♠", "♥", "♦", "♣"), strict=True))


@click.command("stats", short_help="Tally what is bid, with which hands, and how it goes.")
@selecting_callers
@reading_options()
@click.option(
    "--by",
    type=options.choice(*(key.replace("_", "-") for key in KEYS)),
    default="call",
    help="The default is call: that of the sequence's last item, or else the opening bid. "
    "hcp and shape are the caller's.",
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
    Where results are known, it has the mean score of the caller's side, and how often the
    contract made: by call, hcp and shape, of those that the caller's side declared.

    \b
    Examples:
      auctions stats archive/ --sequence "1NT-(2H)-?"
      auctions stats archive/ --hand "15-17 balanced 5M"
      auctions stats archive/ --sequence "1M-2M" --by contract --plot raises.svg
    """
    counting = Counting.of(chosen.selection, by)
    with inputs.reading(counting, plot or "-", results_to_stdout=False) as results:
        rows = counting.rows(results)
    if not rows:
        chosen.asked.found_nothing()
    if plot:
        from ..pictures.charts import draw_stats

        sequence = chosen.selection.sequence
        title = (
            f"{sequence or 'Auctions'}, by {'opening bid' if by == 'call' and not sequence else by}"
        )
        draw_stats(rows, counting.key, title, plot)
    if format != "text":
        show_rows(counting.fields, map(with_floats, rows), format)
    elif rows:
        _show(in_reading_order(rows, counting.key), counting.key)
    total = inputs.tally.statuses.total() - inputs.tally.left_out.total()
    inputs.finish([f"Counted {plural(total, 'auction')}.", *inputs.left_out()])


def _show(rows: Sequence[StatsRow], key: str) -> None:
    """The bars take the room that the figures leave."""
    names = [name_of(key, row[key]) for row in rows]
    figures = {"auctions": whole, "share": _percent}
    if any(row.get("hands") for row in rows):
        figures |= {"hands": whole} | dict.fromkeys(MEANS, tenths)
    if any(row["score"] or row["made"] is not None for row in rows):
        figures |= {"results": whole, "score": signed, "made": _whole_percent}

    table = [[key.replace("_", "-"), *(_HEADINGS.get(name, name) for name in figures)]]
    for name, row in zip(names, rows, strict=True):
        table.append([name, *(_cell(row[field], spell) for field, spell in figures.items())])
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    gap = "  " if sum(widths) + 2 * (len(widths) - 1) <= _SCREEN_WIDTH else " "
    room = min(_SCREEN_WIDTH - sum(widths) - len(gap) * len(widths), _BAR_WIDTH)
    alignment = "<" + ">" * len(figures)
    if room >= _SHORTEST_BAR:
        shares = [row["share"] for row in rows if isinstance(row["share"], Fraction)]
        largest = max(shares)
        bars = ["█" * round(room * share / largest) or "▏" for share in shares]
        for line, bar in zip(table, ["", *bars], strict=True):
            line.insert(3, bar)
        alignment = alignment[:3] + "<" + alignment[3:]
    show_table(table, alignment, gap)


def _cell(value: Statistic, spell: Callable[[Fraction], str]) -> str:
    return "" if value is None else spell(Fraction(value))


def _percent(share: Fraction) -> str:
    return f"{tenths(100 * share)}%"


def _whole_percent(share: Fraction) -> str:
    return f"{whole(100 * share)}%"
