"""A bar chart of the hands that fit a description."""

from collections.abc import Mapping
from textwrap import shorten

from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from ..errors import AuctionError
from ..hands.odds import ALL_HANDS
from .saving import INK, save

_AXES = {"hcp": "high-card points", "shape": "shape"}


def draw_odds(counts: Mapping[str, int], key: str, description: str, path: str) -> None:
    if not counts:
        raise AuctionError("no hand fits this description, so there is nothing to draw")
    figure = Figure((max(6, len(counts) * 0.25), 4), layout="constrained")
    axes = figure.subplots()
    shares = [100 * count / ALL_HANDS for count in counts.values()]
    if key == "hcp":
        places = [int(points) for points in counts]
        axes.bar(places, shares, color=INK)
        axes.set_xticks(range(min(places), max(places) + 1))
    else:
        axes.bar(list(counts), shares, color=INK)
        axes.tick_params(axis="x", labelrotation=90 if len(counts) > 7 else 0)
    axes.margins(x=0.01)
    axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{share:g}%"))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="0.9")
    axes.set_axisbelow(True)
    title = f"{shorten(description, 45, placeholder=' ...')}: {sum(shares):.3g}% of all hands"
    axes.set(title=title, xlabel=_AXES[key], ylabel="probability")
    save(figure, path)
