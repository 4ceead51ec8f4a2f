"""The one table of what `stats` can tally by."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..batches.cards import hand_facts
from ..batches.columns import Column
from ..batches.walker import Bytes
from ..laws.calls import BIDS, CALLS, NAMES
from ..laws.seats import SEATS
from ..records.batch import UNKNOWN, Batch
from ..records.callers import Callers
from ..values.contract import numbered_contracts

Key = tuple[int, ...]  # it sorts as its value does, and is empty where there is no value


class Keying(NamedTuple):
    keys: Callable[[Batch, Callers], Column[Key]]  # each value is there once, and in some row
    spell: Callable[..., str | int]  # from the numbers of a key
    is_of_caller: bool = False


def _counts(numbers: NDArray[np.integer]) -> Column[Key]:
    return Column.of_numbers(numbers).map(lambda number: (number,))


def _unless_unknown(numbers: Bytes) -> Column[Key]:
    return Column.of_numbers(numbers).map(lambda number: () if number == UNKNOWN else (number,))


def _points(batch: Batch, callers: Callers) -> Column[Key]:
    known, points, *_ = hand_facts(batch.holders, callers.seats).T
    return _unless_unknown(np.where(callers.found & (known == 1), points, UNKNOWN))


def _shapes(batch: Batch, callers: Callers) -> Column[Key]:
    known, _, *lengths = hand_facts(batch.holders, callers.seats).T
    longest_first = np.sort(lengths, axis=0)[::-1].T.tolist()
    rows = zip((callers.found & (known == 1)).tolist(), longest_first, strict=True)
    return Column.of([tuple(shape) if is_known else () for is_known, shape in rows])


KEYS = {
    "bid_count": Keying(lambda batch, _: _counts(batch.runs.counts(BIDS)), int),
    "length": Keying(lambda batch, _: _counts(batch.runs.counts(CALLS)), int),
    "contract": Keying(
        lambda batch, _: _counts(batch.outcomes.contracts),
        lambda number: str(numbered_contracts()[number]),
    ),
    "declarer": Keying(
        lambda batch, _: _unless_unknown(batch.outcomes.declarers), lambda seat: SEATS[seat].value
    ),
    "call": Keying(
        lambda _, callers: _unless_unknown(callers.calls), NAMES.__getitem__, is_of_caller=True
    ),
    "hcp": Keying(_points, int, is_of_caller=True),
    "shape": Keying(_shapes, "{}-{}-{}-{}".format, is_of_caller=True),
}
