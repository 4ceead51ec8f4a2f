"""What a page may need of each auction in the files, as columns."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..analyses.compare.pairing import Pairing
from ..analyses.compare.pairs import NEEDS, Table, tables_of
from ..batches.cards import hand_facts
from ..batches.walker import Bytes
from ..fields.table import BOARD, ROOM, AnyField
from ..laws.seats import NO_SEAT, SEATS
from ..records.batch import UNKNOWN, Batch
from ..records.results import TRICKS_NEEDED, results_of
from ..records.selection import Selection
from ..records.tally import Tally
from ..writing.rows import printable

Columns = dict[str, NDArray[Any]]

ROOMS = (None, "open", "closed")
NO_PARTING = -1
_NOT_TAKEN = -1
_LONGEST_NAME = 60


class GatheredBatch(NamedTuple):
    """Of one batch."""

    taken: Columns
    tables: list[Table]  # each `line` is the table's row in `taken`, or `_NOT_TAKEN`


@dataclass(frozen=True)
class Gathering:
    """The job of `explore`."""

    selection: Selection

    @property
    def needs(self) -> frozenset[AnyField]:
        return self.selection.needs | NEEDS | {ROOM}

    def __call__(self, batch: Batch, tally: Tally) -> GatheredBatch:
        numbered = replace(batch, lines=np.arange(len(batch)))
        taken = self.selection.apply(numbered, tally, uses=self.needs)
        columns = _auctions(taken) | _hands(taken) | _results(taken)
        columns["line"] = batch.lines[taken.lines]

        # A record that the page does not take may be the other table of one that it does.
        rows = np.full(len(batch), _NOT_TAKEN)
        rows[taken.lines] = np.arange(len(taken))
        complete = Selection.of(()).apply(replace(batch, lines=rows), Tally())
        return GatheredBatch(columns, tables_of(complete))


def _auctions(batch: Batch) -> Columns:
    boards = batch.value(BOARD).map(_shown)
    return {
        "calls": batch.runs.calls,
        "dealer": batch.dealers,
        "vulnerable": batch.vulnerabilities,
        "contract": batch.outcomes.contracts,
        "declarer": batch.outcomes.declarers,
        "path": np.array(batch.paths.cells(), object),
        "board": np.array(boards.cells(), object),
    }


def _shown(board: str | None) -> str:
    return sys.intern(printable((board or "")[:_LONGEST_NAME]))


def _hands(batch: Batch) -> Columns:
    holders, turns = batch.holders, range(len(SEATS))
    known = np.stack([(holders == seat).any(axis=1) for seat in range(len(SEATS))], axis=1)
    # The cards of unknown hands go to a seat that is not `known`.
    seats = np.where(holders == NO_SEAT, known.argmin(axis=1)[:, None], holders)
    facts = [hand_facts(holders, (batch.dealers + turn) % len(SEATS)) for turn in turns]
    return {
        "known": np.packbits(known, axis=1, bitorder="little"),
        "cards": _two_bits_each(seats),
        "facts": np.hstack(facts).astype(np.uint8),
    }


def _two_bits_each(seats: NDArray[np.integer]) -> Bytes:
    packed = seats[:, 0::4] | seats[:, 1::4] << 2 | seats[:, 2::4] << 4 | seats[:, 3::4] << 6
    return packed.astype(np.uint8)


def _results(batch: Batch) -> Columns:
    results = results_of(batch)
    played = results.tricks != UNKNOWN
    overtricks = results.tricks - TRICKS_NEEDED[batch.outcomes.bids]
    return {
        "hasTricks": played,
        "overtricks": np.where(played, overtricks, 0).astype(np.int8),
        "hasScore": results.scored,
        "score": results.scores.astype("<i2"),
        "room": batch.value(ROOM).map(ROOMS.index).array(np.uint8),
    }


def gather(pieces: Iterable[GatheredBatch]) -> Columns:
    """All the auctions that were taken. Those that part from another table on a board with both
    scores have the turn at which they do, and the IMPs that their call there won.
    """
    taken: list[Columns] = []
    rows, turns, imps = [], [], []
    for found in Pairing().within_files(_tables(pieces, taken)):
        for parting in (found, found.swapped()):
            if parting.table.line != _NOT_TAKEN and (won := parting.imps) is not None:
                rows.append(parting.table.line)
                turns.append(parting.shared)
                imps.append(won)

    # It empties the pieces, so that no more than one column is in memory twice.
    joined = {name: np.concatenate([one.pop(name) for one in taken]) for name in list(taken[0])}
    size = len(joined["dealer"])
    joined["partingTurn"] = np.full(size, NO_PARTING, np.int16)
    joined["partingTurn"][rows] = turns
    joined["partingImps"] = np.zeros(size, np.int8)
    joined["partingImps"][rows] = imps
    return joined


def _tables(pieces: Iterable[GatheredBatch], taken: list[Columns]) -> Iterator[Table]:
    """With their rows counted from the first piece. Meanwhile it fills `taken`."""
    before = 0
    for piece in pieces:
        for table in piece.tables:
            yield table if table.line == _NOT_TAKEN else table._replace(line=before + table.line)
        taken.append(piece.taken)
        before += len(piece.taken["dealer"])
