"""The rows of `compare`: each mean with its error, so that noise looks like noise."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from ..errors import plural
from ..tallies.compare import Swings
from .saving import INK, save

_MOST_ROWS = 25
_FAINT = "0.6"
_LONGEST_POSITION = 30  # characters


def draw_swings(
    rows: Sequence[tuple[tuple[str, ...], Swings]], sequence: str | None, path: str
) -> None:
    shown = [(calls, swings) for calls, swings in rows if swings.error is not None][:_MOST_ROWS]
    figure = Figure((8, 1.6 + 0.3 * len(shown)), layout="constrained")
    axes = figure.subplots()
    axes.axvline(0, color="0.3", linewidth=0.8)
    for place, (_, swings) in enumerate(shown):
        colour = INK if swings.is_finding else _FAINT
        mean, reach = float(swings.mean or 0), 2 * (swings.error or 0)
        axes.errorbar(mean, place, xerr=reach, fmt="o", color=colour, capsize=3)
    axes.set_yticks(range(len(shown)), [_label(*row) for row in shown], size=9)
    axes.set_ylim(len(shown) - 0.5, -0.5)
    axes.grid(axis="x", color="0.92")
    axes.spines[["top", "right"]].set_visible(False)
    rest = (
        f"\n{plural(len(rows) - len(shown), 'rarer row')} not shown" if rows[len(shown) :] else ""
    )
    axes.set_xlabel(
        f"IMPs a board for the first call, ± twice the error. Grey may be chance.{rest}"
    )
    axes.set_title("Where two tables part" + (f": {sequence}" if sequence else ""))
    save(figure, path)


def _label(calls: tuple[str, ...], swings: Swings) -> str:
    *after, call, other = calls
    position = "".join(after)
    if len(position) > _LONGEST_POSITION:
        position = "… " + position[-_LONGEST_POSITION:].partition(" ")[2]
    return (
        f"{position and position + ':  '}{call} against {other}  ({plural(swings.scored, 'board')})"
    )
