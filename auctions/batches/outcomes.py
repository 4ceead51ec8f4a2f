"""The contracts and declarers of many auctions. `values.contract.outcome` is the definition."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..laws.calls import BIDS, FIRST_BID, PASS, RUN_END, STRAINS, strain_of
from ..laws.seats import NO_SEAT, SEATS
from ..values.contract import contract_number
from .walker import Bytes, Flags, Runs

# For `bytes.translate`: each bid becomes an even number that stands for its strain.
_STRAIN_KEYS = bytes(2 + 2 * STRAINS.index(strain_of(c)) if c in BIDS else 0 for c in range(256))


class Outcomes(NamedTuple):
    bids: Bytes  # the last, or `PASS`
    doubled: Bytes
    declarers: Bytes

    @property
    def contracts(self) -> Bytes:
        return np.asarray(contract_number(self.bids, self.doubled))


def outcomes(runs: Runs, dealers: Bytes) -> Outcomes:
    """Only a legal run's mean anything."""
    calls = runs.calls
    keys = np.frombuffer(bytearray(runs.data.translate(_STRAIN_KEYS)), np.uint8)
    last_bid = _last_before(runs.ends, keys != 0)
    last_action = calls.take(_last_before(runs.ends, (calls != PASS) & (calls != RUN_END)))
    has_bid = last_bid >= runs.starts
    # With the side in its lowest bit, the first key that equals the last bid's is declarer's.
    keys[1::2] |= 1
    alike = np.flatnonzero(keys == np.repeat(keys.take(last_bid), runs.ends - runs.starts + 1))
    first = np.append(alike, 0).take(np.searchsorted(alike, runs.starts))
    declarers = np.where(has_bid, (first - runs.starts + dealers) % len(SEATS), NO_SEAT)
    doubled = last_action * (has_bid & (last_action < FIRST_BID))  # X and XX are numbers 1 and 2
    return Outcomes(calls.take(last_bid) * has_bid, doubled, declarers.astype(np.uint8))


def _last_before(ends: NDArray[np.intp], flags: Flags) -> NDArray[np.intp]:
    places = np.flatnonzero(flags)
    return np.append(places, -1).take(np.searchsorted(places, ends) - 1)


def lack_passes(runs: Runs) -> Flags:
    """Which runs have several bids and no pass before the last, as `lacks_passes` has it."""
    bids = np.flatnonzero((runs.calls >= FIRST_BID) & (runs.calls != RUN_END))
    so_far = np.searchsorted(bids, runs.ends)
    passes = np.append(np.flatnonzero(runs.calls == PASS), len(runs.calls))
    first_pass = passes.take(np.searchsorted(passes, runs.starts))
    several = np.diff(so_far, prepend=0) > 1
    return np.asarray(several & (first_pass > np.append(bids, 0).take(so_far - 1)))
