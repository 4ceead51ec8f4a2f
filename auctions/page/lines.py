"""The auctions that a page holds, as columns.

A row is one auction with its board, and stands for `count` auctions of the same line and
contract. If there are too many rows, each rare line is cut short after its first rare call, so
more rows fall together. The figures at every position that is left stay exact.
"""

import sys
from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..batches.cards import hand_facts
from ..batches.walker import Bytes, Runs
from ..laws.calls import CALLS, PASS, joined
from ..laws.seats import NO_SEAT, SEATS
from ..reading.fields import BOARD, AnyField
from ..records.batch import Batch
from ..records.selection import Selection
from ..records.tally import Tally
from ..values.contract import contract_number
from ..writing.rows import printable

Columns = dict[str, NDArray[Any]]
Places = NDArray[np.intp]

MOST_ROWS = 250_000
_EXAMPLES = 3  # boards of one line, while there is room
_GROWTH = 1.5  # of the auctions that a position needs, from one try to the next
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Gathering:
    """The job of `explore`: what the page may need of each auction."""

    selection: Selection

    @property
    def needs(self) -> frozenset[AnyField]:
        return self.selection.needs

    def __call__(self, batch: Batch, tally: Tally) -> Columns:
        batch = self.selection.apply(batch, tally)
        dealers, holders = batch.dealers, batch.holders
        bids, doubled, declarers = batch.outcomes
        turns = [hand_facts(holders, (dealers + turn) % len(SEATS)) for turn in range(len(SEATS))]
        # Two bits a card. Those of unknown hands go to a seat that is not `known`.
        known = np.stack([(holders == seat).any(axis=1) for seat in range(len(SEATS))], axis=1)
        seats = np.where(holders == NO_SEAT, known.argmin(axis=1)[:, None], holders).astype(
            np.uint8
        )
        return {
            "calls": batch.runs.calls,
            "dealer": dealers,
            "vulnerable": batch.vulnerabilities,
            "contract": contract_number(bids, doubled),
            "declarer": declarers,
            "known": np.packbits(known, axis=1, bitorder="little"),
            "cards": seats[:, 0::4]
            | seats[:, 1::4] << 2
            | seats[:, 2::4] << 4
            | seats[:, 3::4] << 6,
            "facts": np.hstack(turns).astype(np.uint8),
            "line": batch.lines,
            "path": np.array(batch.paths.cells(), object),
            "board": np.array([_shown(board or "") for board in batch.value(BOARD)], object),
        }


def _shown(text: str) -> str:
    return sys.intern(printable(text[:_LONGEST_NAME]))


def ever_fewer_rows(pieces: list[Columns]) -> Iterator[tuple[int, Columns]]:
    """Rows for the page, each time with the number of auctions that a position needs to stay."""
    given = _joined(pieces)
    runs = Runs(given.pop("calls").tobytes())
    openings = _openings(runs)
    opening_passes = openings - runs.starts
    least = 1
    while True:
        stops, positions = _cut(runs, openings, least)
        order, ranks = _in_groups([positions, opening_passes, given["contract"]], given["known"])
        for examples in (_EXAMPLES, 1) if least == 1 else (1,):
            firsts = np.flatnonzero(ranks < examples)  # a group's last row stands for its rest
            if len(firsts) <= MOST_ROWS:
                yield least, _rows(given, runs, stops, order, firsts)
        least = ceil(least * _GROWTH)


def _joined(pieces: list[Columns]) -> Columns:
    """It empties the pieces, so that no more than one column is in memory twice."""
    names = list(pieces[0])
    return {name: np.concatenate([piece.pop(name) for piece in pieces]) for name in names}


def _openings(runs: Runs) -> Places:
    """Where each auction's first bid is, or its end if all passed."""
    not_passes = np.flatnonzero(runs.calls != PASS)
    return not_passes.take(np.searchsorted(not_passes, runs.starts))


def _cut(runs: Runs, openings: Places, least: int) -> tuple[Places, Places]:
    """Where each auction stops, and a number for its position there, opening passes ignored."""
    stops = runs.ends.copy()
    positions = np.zeros(len(runs), np.intp)
    going_on = np.flatnonzero(openings < runs.ends)
    depth = 0
    while len(going_on):
        places = openings[going_on] + depth
        steps = positions[going_on] * len(CALLS) + runs.calls[places]
        _, step_numbers, sizes = np.unique(steps, return_inverse=True, return_counts=True)
        first_unused = positions.max() + 1
        positions[going_on] = first_unused + step_numbers

        sharing = sizes[step_numbers]
        rare = sharing < least
        stops[going_on[rare]] = places[rare] + 1
        alone = sharing == 1  # so its position needs no further number
        ended = places + 1 == runs.ends[going_on]
        going_on = going_on[~(rare | alone | ended)]
        depth += 1
    return stops, positions


def _in_groups(keys: list[NDArray[np.integer]], known: Bytes) -> tuple[Places, Places]:
    """The auctions in groups of equal keys, those with hands first; and each one's rank there."""
    hands_first = ~known[:, 0]
    order = np.lexsort([hands_first, *keys])
    starts_group = np.zeros(len(order), bool)
    for key in keys:
        in_order = key[order]
        starts_group[1:] |= in_order[1:] != in_order[:-1]
    places = np.arange(len(order))
    group_starts = np.maximum.accumulate(np.where(starts_group, places, 0))
    return order, places - group_starts


def _rows(given: Columns, runs: Runs, stops: Places, order: Places, firsts: Places) -> Columns:
    """A row for each of `firsts`, which stands for the auctions of `order` up to the next."""
    chosen = order[firsts]
    counts = np.diff(firsts, append=len(order))
    facts = given["facts"]
    sums = [np.add.reduceat(fact[order], firsts, dtype=np.int64) for fact in facts.T]
    others = np.column_stack(sums) - facts[chosen]  # the page works out the row's own board

    as_read = np.argsort(chosen)  # in which order lines and boards pack best
    chosen, counts, others = chosen[as_read], counts[as_read], others[as_read]
    spans = zip(runs.starts[chosen].tolist(), stops[chosen].tolist(), strict=True)
    calls = joined([runs.data[start:stop] for start, stop in spans])
    rows = {name: column[chosen] for name, column in given.items() if name != "facts"}
    return rows | {
        "calls": np.frombuffer(calls, np.uint8),
        "cut": (stops < runs.ends)[chosen],
        "count": counts.astype("<u4"),
        "others": others[counts > 1].astype("<u4"),
        "line": np.diff(rows["line"], prepend=0).astype("<i4"),  # from the row before
    }
