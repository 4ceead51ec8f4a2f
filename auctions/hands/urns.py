"""Weighted random draws, from many urns at once."""

import numpy as np
from numpy.typing import NDArray

Picks = NDArray[np.intp]


class Urns:
    """Item i lies in the urn `urns[i]`, with the weight `weights[i]`, which is above 0."""

    def __init__(self, urns: NDArray[np.integer], weights: NDArray[np.number]) -> None:
        self._items = np.argsort(urns, kind="stable")
        self._starts = np.concatenate([[0], np.cumsum(np.bincount(urns))])
        # Each urn weighs 1 in all, so that a light one is drawn from as finely as a heavy one.
        shares = weights / np.bincount(urns, weights.astype(np.float64))[urns]
        self._below = np.concatenate([[0.0], np.cumsum(shares[self._items])])

    def draw(self, urns: NDArray[np.integer], random: np.random.Generator) -> Picks:
        """An item from each of these urns, none of which is empty."""
        starts, stops = self._starts[urns], self._starts[urns + 1]
        points = self._below[starts] + random.random(len(urns))
        places = np.searchsorted(self._below, points, side="right") - 1
        picks: Picks = self._items[np.minimum(places, stops - 1)]
        return picks
