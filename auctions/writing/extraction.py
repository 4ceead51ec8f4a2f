"""The job of `extract`: choose the records of a batch, render them, and note what changes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..batches.columns import Column
from ..laws.seats import NO_SEAT, SEATS, Seat
from ..reading.fields import DEAL, FURTHER_FIELDS, AnyField
from ..records.batch import Batch
from ..records.selection import Selection
from ..records.tally import Excuse, Remark, Tally
from ..values.deal import Deal
from .renderer import Renderer
from .verbatim import Verbatim


class Piece(NamedTuple):
    data: bytes
    records: int


@dataclass(frozen=True)
class Extraction:
    selection: Selection
    renderer: Renderer

    @property
    def needs(self) -> frozenset[AnyField]:
        return self.selection.needs.union(FURTHER_FIELDS)

    def __call__(self, batch: Batch, tally: Tally) -> Piece:
        batch = self.selection.apply(batch, tally)
        if self.renderer.needs_deal:
            whole = batch.value(DEAL).map(Deal.parse).flags(lambda deal: deal and deal.is_whole)
            tally.left_out[Excuse.NO_WHOLE_DEAL] += int((~whole).sum())
            batch = batch.select(whole)
        if not len(batch):
            return Piece(b"", 0)
        if not isinstance(self.renderer, Verbatim):
            self._note_changes(batch, tally)
        if batch.kept:
            tally.remarks[Remark.NOT_UTF_8] += batch.count_kept(lambda text: "\ufffd" in text)
            tally.kept_names.update(name for name, cells in batch.kept.items() if any(cells))
        return Piece(self.renderer.batch(batch, tally.remarks), len(batch))

    def _note_changes(self, batch: Batch, tally: Tally) -> None:
        for verdict, count in batch.verdicts.counts().items():
            if verdict.mismatch:
                tally.rewritten[verdict.mismatch] += count
        stated = batch.claims.map(lambda claim: claim.declarer)
        if any(stated.values):
            pairs = stated.zip(Column.of_numbers(batch.outcomes.declarers))
            differ = pairs.flags(lambda pair: _is_another(*pair))
            differ &= batch.verdicts.flags(lambda verdict: verdict.status == "complete")
            tally.remarks[Remark.REDECLARED] += int(differ.sum())
        if not self.renderer.holds_dealer:
            lost = np.count_nonzero(batch.dealers != SEATS.index(Seat.NORTH))
            tally.remarks[Remark.DEALER_LOST] += int(lost)


def _is_another(stated: str | None, declarer: int) -> bool:
    return stated is not None and declarer != NO_SEAT and stated != SEATS[declarer]
