"""Many auctions as text. `laws.calls.spell` is the definition."""

import numpy as np

from ..laws.calls import NAMES
from .columns import Lines
from .walker import Runs

# By call, and last for a run's end: its text in four bytes, of which the unused are zero.
_INSIDE = np.array([*(f"{name} " for name in NAMES), "\n"], "S4").view(np.uint32)
_LAST = np.array([*NAMES, "\n"], "S4").view(np.uint32)


def spelt_lines(runs: Runs) -> Lines:
    """As `spell_lines`, which is a third as fast but lets a listing do without NumPy."""
    cells = _INSIDE.take(runs.calls)
    lasts = runs.ends - 1
    cells[lasts] = _LAST.take(runs.calls.take(lasts))
    text = cells.view(np.uint8)
    return Lines(text.compress(text != 0).tobytes())
