"""Two tables on one deal: which records pair, and the call at which they part."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import repeat, starmap, zip_longest
from typing import NamedTuple

import numpy as np

from ...batches.walker import Bytes
from ...fields.table import BOARD, LEAD, TRICKS, AnyField
from ...laws.calls import PASS
from ...laws.scoring import imps
from ...laws.seats import NO_SEAT, SEATS
from ...records.batch import Batch
from ...records.filters import Wish
from ...records.results import scores_column
from ...values.deal import CARDS

NEEDS: frozenset[AnyField] = frozenset({TRICKS, LEAD})


class Table(NamedTuple):
    """All that is kept of a complete record while it waits for its partner."""

    deal: bytes  # the seat that holds each card, then the dealer and the vulnerability
    calls: bytes
    score_ns: int | None
    path: str
    line: int
    board: str | None
    trusted: bool  # are its hands
    answers: tuple[int | None, ...]  # for each wish, the ways in which it fits each seat

    @property
    def holders(self) -> bytes:
        return self.deal[:CARDS]

    @property
    def dealer(self) -> int:
        return self.deal[CARDS]

    @property
    def vulnerability(self) -> int:
        return self.deal[CARDS + 1]

    def ways(self, wish: int, seat: int) -> int | None:
        return self.answers[wish * len(SEATS) + seat]

    def score_for(self, seat: int) -> int | None:
        if self.score_ns is None:
            return None
        return self.score_ns if seat % 2 == 0 else -self.score_ns


def tables_of(
    batch: Batch, wishes: Sequence[Wish] = (), sequence: str | None = None
) -> list[Table]:
    """Of complete records, those that state cards. The job must name `NEEDS`."""
    batch = batch.select((batch.dealt != NO_SEAT).any(axis=1))
    deals: Bytes = np.column_stack([batch.dealt, batch.dealers, batch.vulnerabilities])
    answers = [
        wish.ways(batch, np.full(len(batch), seat, np.uint8), sequence)
        for wish in wishes
        for seat in range(len(SEATS))
    ]
    rows = zip(
        np.ascontiguousarray(deals).view(f"V{deals.shape[1]}").ravel().tolist(),
        batch.runs.split(),
        scores_column(batch),
        batch.paths,
        batch.lines.tolist(),
        batch.value(BOARD),
        (~batch.untrusted).tolist(),
        zip(*answers, strict=True) if answers else repeat((), len(batch)),
        strict=True,
    )
    return list(starmap(Table, rows))


class Parting(NamedTuple):
    """Two tables, and how many calls they share before they first differ."""

    table: Table
    other: Table
    shared: int

    @property
    def seat(self) -> int:
        return (self.table.dealer + self.shared) % len(SEATS)

    @property
    def after(self) -> bytes:
        """The shared calls, without opening passes."""
        return self.table.calls[: self.shared].lstrip(bytes([PASS]))

    @property
    def call(self) -> int:
        return self.table.calls[self.shared]

    @property
    def other_call(self) -> int:
        return self.other.calls[self.shared]

    @property
    def imps(self) -> int | None:
        """For the side that made `call`."""
        ours, theirs = self.table.score_for(self.seat), self.other.score_for(self.seat)
        return None if ours is None or theirs is None else imps(ours - theirs)

    def swapped(self) -> "Parting":
        return Parting(self.other, self.table, self.shared)


@dataclass
class Pairing:
    """It forgets each record as soon as its partner has come, or can no longer come."""

    tables: int = 0
    alike: int = 0  # pairs
    parted: int = 0

    @property
    def pairs(self) -> int:
        return self.alike + self.parted

    @property
    def unpaired(self) -> int:
        return self.tables - 2 * self.pairs

    def within_files(self, tables: Iterable[Table]) -> Iterator[Parting]:
        """Of a file's records with one deal, the first with the second, and so on."""
        path, waiting = "", dict[bytes, Table]()
        for table in tables:
            self.tables += 1
            if table.path != path:
                path, waiting = table.path, {}
            if (first := waiting.pop(table.deal, None)) is None:
                waiting[table.deal] = table
            elif parting := self._parting(first, table):
                yield parting

    def across(self, ours: Iterable[Table], theirs: Iterable[Table]) -> Iterator[Parting]:
        """Each with the earliest that is free. Both are read in step, so that few have to wait."""
        we, they = _Waiting(), _Waiting()
        for table, other in zip_longest(ours, theirs):
            pairs = []
            if table and (partner := they.take(table.deal)):
                pairs.append((table, partner))
            elif table:
                we.add(table)
            if other and (partner := we.take(other.deal)):
                pairs.append((partner, other))
            elif other:
                they.add(other)
            self.tables += bool(table) + bool(other)
            yield from filter(None, starmap(self._parting, pairs))

    def _parting(self, table: Table, other: Table) -> Parting | None:
        if table.calls == other.calls:
            self.alike += 1
            return None
        self.parted += 1
        shared = 0
        while table.calls[shared] == other.calls[shared]:  # no complete auction starts another
            shared += 1
        return Parting(table, other, shared)


@dataclass
class _Waiting:
    by_deal: dict[bytes, list[Table]] = field(default_factory=dict)

    def add(self, table: Table) -> None:
        self.by_deal.setdefault(table.deal, []).append(table)

    def take(self, deal: bytes) -> Table | None:
        queue = self.by_deal.get(deal)
        if not queue:
            return None
        if len(queue) == 1:
            del self.by_deal[deal]
        return queue.pop(0)
