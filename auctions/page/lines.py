"""The auctions that a page holds, as columns.

A row is one auction with its board, and stands for `count` auctions of the same line and
contract. If there are too many rows, each rare line is cut short after its first rare call, so
more rows fall together. The figures at every position that is left stay exact.
"""

import os
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..batches.cards import hand_facts
from ..batches.walker import Runs
from ..laws.calls import CALLS, PASS, RUN_END
from ..laws.seats import NO_SEAT, SEATS
from ..records.archive import Tally
from ..records.batch import Batch
from ..records.selection import Selection
from ..values.contract import contract_number
from ..writing.rows import printable

Columns = dict[str, NDArray[Any]]

MOST_ROWS = 250_000
_EXAMPLES = 3  # boards of one line, while there is room
_LONGEST_NAME = 60


@dataclass(frozen=True)
class Gathering:
    """The job of `explore`: what the page may need of each auction."""

    selection: Selection

    def __call__(self, batch: Batch, tally: Tally) -> Columns:
        batch = self.selection.apply(batch, tally)
        dealers, holders = np.frombuffer(batch.dealers, np.uint8), batch.holders()
        bids, doubled, declarers = batch.outcomes
        turns = [hand_facts(holders, (dealers + turn) % len(SEATS)) for turn in range(len(SEATS))]
        # Two bits a card. Those of unknown hands go to a seat that is not `known`.
        known = np.stack([(holders == seat).any(axis=1) for seat in range(len(SEATS))], axis=1)
        seats = np.where(holders == NO_SEAT, known.argmin(axis=1)[:, None], holders).astype(
            np.uint8
        )
        paths = batch.column("path")
        names = {path: _shown("" if path == "-" else os.path.basename(path)) for path in set(paths)}
        return {
            "calls": batch.runs.calls,
            "dealer": dealers,
            "vulnerable": batch.vulnerabilities(),
            "contract": contract_number(bids, doubled),
            "declarer": declarers,
            "known": np.packbits(known, axis=1, bitorder="little"),
            "cards": seats[:, 0::4]
            | seats[:, 1::4] << 2
            | seats[:, 2::4] << 4
            | seats[:, 3::4] << 6,
            "facts": np.hstack(turns).astype(np.uint8),
            "line": np.array(batch.column("line"), np.int64),
            "file": np.array(list(map(names.get, paths)), object),
            "board": np.array([_shown(board or "") for board in batch.column("board")], object),
        }


def _shown(text: str) -> str:
    return sys.intern(printable(text[:_LONGEST_NAME]))


def ever_fewer_rows(pieces: list[Columns]) -> Iterator[tuple[int, Columns]]:
    """Rows for the page, each time with the number of auctions that a position needs to stay."""
    given = {name: np.concatenate([piece.pop(name) for piece in pieces]) for name in [*pieces[0]]}
    runs = Runs(given.pop("calls").tobytes())
    actions = np.flatnonzero(runs.calls != PASS)
    openings = actions.take(np.searchsorted(actions, runs.starts))  # or the end, if all passed
    least = 1
    while True:
        stops, positions = _cut(runs, openings, least)
        lines = (positions * (len(SEATS) + 1) + openings - runs.starts) * 256 + given["contract"]
        for examples in (_EXAMPLES, 1) if least == 1 else (1,):
            order, firsts = _in_groups(lines, given["known"][:, 0], examples)
            if len(firsts) <= MOST_ROWS:
                yield least, _rows(given, runs, stops, order, firsts)
        least += (least + 1) // 2


def _cut(runs: Runs, openings: NDArray[np.intp], least: int) -> tuple[NDArray[Any], NDArray[Any]]:
    """Where each auction stops, and a number for its position there, opening passes ignored."""
    stops, positions = runs.ends.copy(), np.zeros(len(runs), np.int64)
    rows = np.flatnonzero(openings < runs.ends)
    for depth in count():
        if not len(rows):
            break
        places = openings[rows] + depth
        steps = positions[rows] * len(CALLS) + runs.calls[places]
        _, numbers, sizes = np.unique(steps, return_inverse=True, return_counts=True)
        positions[rows] = positions.max() + 1 + numbers
        rare = sizes[numbers] < least
        stops[rows[rare]] = places[rare] + 1
        rows = rows[~rare & (sizes[numbers] > 1) & (places + 1 < runs.ends[rows])]
    return stops, positions


def _in_groups(
    lines: NDArray[Any], known: NDArray[Any], examples: int
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The auctions by line, those with hands first; and where in that order each row starts."""
    order = np.lexsort((~known, lines))
    places, in_order = np.arange(len(order)), lines[order]
    return order, np.flatnonzero(places - np.searchsorted(in_order, in_order) < examples)


def _rows(
    given: Columns, runs: Runs, stops: NDArray[Any], order: NDArray[Any], firsts: NDArray[Any]
) -> Columns:
    counts = np.diff(firsts, append=len(order))
    others = np.column_stack(
        [np.add.reduceat(fact[order], firsts, dtype=np.int64) for fact in given["facts"].T]
    )
    others -= given["facts"][order[firsts]]  # the page works out those of the row's own board
    as_read = np.argsort(order[firsts])  # in which order lines and boards pack best
    chosen, counts, others = order[firsts][as_read], counts[as_read], others[as_read]
    spans = zip(runs.starts[chosen].tolist(), stops[chosen].tolist(), strict=True)
    calls = b"".join([runs.data[start:stop] + bytes([RUN_END]) for start, stop in spans])
    rows = {name: column[chosen] for name, column in given.items() if name != "facts"}
    return rows | {
        "calls": np.frombuffer(calls, np.uint8),
        "cut": (stops < runs.ends)[chosen],
        "count": counts.astype("<u4"),
        "others": others[counts > 1].astype("<u4"),
        "line": np.diff(rows["line"], prepend=0).astype("<i4"),  # from the row before
    }
