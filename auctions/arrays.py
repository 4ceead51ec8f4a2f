"""Whole batches of auctions as NumPy arrays, one auction a row.

| numbering   | P, X, XX   | 1C to 7NT | padding                                      |
|-------------|------------|-----------|----------------------------------------------|
| "ours"      | 0, 1, 2    | 3 to 37   | -1 after                                     |
| "openspiel" | 52, 53, 54 | 55 to 89  | -1 after                                     |
| "ben"       | 2, 3, 4    | 5 to 39   | 0 for each seat before the dealer; 1 after   |
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .batches.walker import REFUSED, move_table
from .errors import AuctionError, NotationError, quoted
from .laws.calls import CALLS
from .laws.seats import Seat, seat_after, turns_from
from .values.auction import Auction

__all__ = ["Verdicts", "decode", "encode", "judge", "legal_mask", "legal_masks"]

_ROWS_AT_ONCE = 8192  # so that the columns being walked stay in the processor's cache
_BYTE_VALUES = 256
_ROW = _BYTE_VALUES + 8  # a table row; not a power of two, which would crowd the cache


class _Numbering(NamedTuple):
    first: int  # the number of a pass
    after: int  # padding
    before: int | None = None


_NUMBERINGS = {
    "ours": _Numbering(0, -1),
    "openspiel": _Numbering(52, -1),
    "ben": _Numbering(2, 1, 0),
}


class Verdicts(NamedTuple):
    """For each row: is it legal so far, has it ended, and which call (from 1) is at fault, or 0."""

    legal: NDArray[np.bool_]
    complete: NDArray[np.bool_]
    position: NDArray[np.intp]


def encode(
    auctions: Iterable[Auction | str], numbering: str = "ours", *, width: int | None = None
) -> NDArray[np.int8]:
    """An int8 array, as wide as the longest auction unless `width` is given."""
    first, after, before = _numbering(numbering)
    renumber = bytes((call + first) % _BYTE_VALUES for call in range(_BYTE_VALUES))
    rows = []
    for item in [auctions] if isinstance(auctions, Auction | str) else auctions:
        auction = item if isinstance(item, Auction) else Auction(item)
        lead = b"" if before is None else bytes([before]) * turns_from(Seat.NORTH, auction.dealer)
        rows.append(lead + bytes(auction).translate(renumber))
    longest = max(map(len, rows), default=0)
    width = longest if width is None else width
    if width < longest:
        raise AuctionError(f"a width of {width} is too small: the longest row needs {longest}")
    pad = after.to_bytes(signed=True)
    data = bytearray().join([row.ljust(width, pad) for row in rows])
    return np.frombuffer(data, np.int8).reshape(len(rows), width)


def decode(batch: ArrayLike, numbering: str = "ours", *, dealer: str = "N") -> list[Auction]:
    """The rows as auctions. BEN's leading padding moves the dealer on from `dealer`."""
    first, after, before = _numbering(numbering)
    auctions = []
    for index, row in enumerate(_as_batch(batch).tolist()):
        while row and row[-1] == after:
            row.pop()
        seats = next((i for i, number in enumerate(row) if number != before), len(row))
        try:
            for position, number in enumerate(row[seats:], 1):
                if number - first not in CALLS:
                    message = f"call {position}: {number} is no call in the numbering {numbering!r}"
                    raise NotationError(message, position)
            calls = [number - first for number in row[seats:]]
            auctions.append(Auction(calls, seat_after(Seat(dealer), seats)))
        except AuctionError as error:
            raise type(error)(f"row {index}: {error}", error.position) from None
    return auctions


def judge(batch: ArrayLike, numbering: str = "ours") -> Verdicts:
    """Judge every row. A number that is no call, or a call after padding, is a fault."""
    walker, rows = _walker(numbering), _as_bytes(batch)
    states = walker.last_states(rows)
    legal = states != REFUSED
    position = np.zeros(len(rows), np.intp)
    faulty = rows[~legal]
    good = (walker.all_states(faulty) != REFUSED).sum(axis=1)
    if (before := _numbering(numbering).before) is not None:
        good -= np.logical_and.accumulate(faulty == before, axis=1).sum(axis=1)
    position[~legal] = good
    return Verdicts(legal, walker.ended.take(states), position)


def legal_mask(batch: ArrayLike, numbering: str = "ours") -> NDArray[np.bool_]:
    """`mask[row, number]`: may that call come next? All false after an end or a fault."""
    walker = _walker(numbering)
    return walker.masks.take(walker.last_states(_as_bytes(batch)), axis=0)


def legal_masks(batch: ArrayLike, numbering: str = "ours") -> NDArray[np.bool_]:
    """`masks[row, column, number]`: may that call follow the row's earlier columns?"""
    walker = _walker(numbering)
    return walker.masks.take(walker.all_states(_as_bytes(batch))[:, :-1], axis=0)


class _Walker:
    """The automaton over the bytes of one numbering, with padding built in.

    Each state has a twin, which it becomes on padding and which takes only more padding.
    One more state is the start, which may be padded in front.
    """

    def __init__(self, numbering: _Numbering) -> None:
        moves, start, end = move_table()
        states = np.arange(len(moves))
        self.start = 2 * len(states)
        original = np.concatenate([states, states, [start]])
        calls = slice(numbering.first, numbering.first + len(CALLS))
        table = np.full((len(original), _ROW), REFUSED, np.intp)
        table[states, calls], table[self.start, calls] = moves, moves[start]
        twins = np.where(original == REFUSED, REFUSED, original + len(states))
        table[:, numbering.after % _BYTE_VALUES] = twins
        if numbering.before is not None:
            table[self.start, numbering.before] = self.start
        self.offsets = table.ravel() * _ROW  # saves a multiplication at every step
        self.ended = original == end
        self.masks = np.zeros((len(original), calls.stop), np.bool_)
        self.masks[:, calls] = moves[original] != REFUSED

    def last_states(self, rows: NDArray[np.uint8]) -> NDArray[np.intp]:
        states = np.full(len(rows), self.start * _ROW, np.intp)
        for chunk in _chunks(len(rows)):
            offsets = states[chunk]
            for column in rows[chunk].T:
                offsets = self.offsets.take(offsets + column, mode="wrap")
            states[chunk] = offsets
        return states // _ROW

    def all_states(self, rows: NDArray[np.uint8]) -> NDArray[np.int16]:
        """The state before each column, and after the last."""
        states = np.full((len(rows), rows.shape[1] + 1), self.start, np.int16)
        for chunk in _chunks(len(rows)):
            offsets = states[chunk, 0].astype(np.intp) * _ROW
            for index, column in enumerate(rows[chunk].T, 1):
                offsets = self.offsets.take(offsets + column, mode="wrap")
                states[chunk, index] = offsets // _ROW
        return states


def _chunks(rows: int) -> Iterator[slice]:
    return (slice(first, first + _ROWS_AT_ONCE) for first in range(0, rows, _ROWS_AT_ONCE))


@cache
def _walker(numbering: str) -> _Walker:
    return _Walker(_numbering(numbering))


def _numbering(name: str) -> _Numbering:
    if str(name).lower() not in _NUMBERINGS:
        raise AuctionError(f"{quoted(name)} is not a numbering: use {', '.join(_NUMBERINGS)}")
    return _NUMBERINGS[name.lower()]


def _as_batch(batch: ArrayLike) -> NDArray[Any]:
    needed = "a batch is a two-dimensional array of whole numbers, one padded auction a row"
    try:
        array = np.asarray(batch)
    except ValueError:
        raise AuctionError(f"{needed}: these rows differ in length") from None
    if array.ndim != 2 or (array.size and array.dtype.kind not in "iu"):
        raise AuctionError(f"{needed}, not {array.dtype} of shape {array.shape}")
    return array


def _as_bytes(batch: ArrayLike) -> NDArray[np.uint8]:
    array = _as_batch(batch)
    if array.dtype != np.int8:
        # A number that a byte cannot hold is no call, and must not wrap round into one.
        limits = np.iinfo(np.int8)
        fits = (array >= limits.min) & (array <= limits.max)
        array = np.where(fits, array, limits.max).astype(np.int8)
    return array.view(np.uint8)
