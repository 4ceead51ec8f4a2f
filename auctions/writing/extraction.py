"""The job of `extract`: choose the records of a batch, render them, and note what changes."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..fields.claims import is_another_declarer
from ..fields.table import DEAL, EVENT, FURTHER_FIELDS, PLAYERS, TRICKS, AnyField
from ..laws.seats import SEATS, Seat
from ..records.batch import UNKNOWN, Batch, count_garbled
from ..records.selection import Selection
from ..records.tally import Excuse, Remark, Tally
from ..records.tricks import stated_tricks
from ..values.deal import Deal
from .renderer import Renderer
from .verbatim import Verbatim
from .withholding import withheld_in


class Extracted(NamedTuple):
    data: bytes
    records: int


@dataclass(frozen=True)
class Extraction:
    selection: Selection
    renderer: Renderer

    @property
    def needs(self) -> frozenset[AnyField]:
        if self.renderer.contents.all_fields:
            return self.selection.needs.union(FURTHER_FIELDS)
        return self.selection.needs.union(self._dropped)

    @property
    def _dropped(self) -> list[AnyField]:
        """The results and names that the output will not have."""
        if isinstance(self.renderer, Verbatim) or self.renderer.contents.all_fields:
            return []
        kept = {name.strip().lower() for name in self.renderer.contents.keep}
        return [field for field in (TRICKS, *PLAYERS) if not kept & {field.name, field.pbn.lower()}]

    def __call__(self, batch: Batch, tally: Tally) -> Extracted:
        batch = self.selection.apply(batch, tally)
        if self.renderer.needs_deal:
            whole = batch.value(DEAL).map(Deal.parse).flags(lambda deal: deal and deal.is_whole)
            tally.left_out[Excuse.NO_WHOLE_DEAL] += int((~whole).sum())
            batch = batch.select(whole)
        if not len(batch):
            return Extracted(b"", 0)
        if not isinstance(self.renderer, Verbatim):
            self._note_changes(batch, tally)
        names = (EVENT, *PLAYERS) if self.renderer.contents.all_fields else ()
        tally.remarks[Remark.NOT_UTF_8] += count_garbled(
            [*map(batch.says, names), *batch.kept.values()]
        )
        tally.kept_names.update(name for name, cells in batch.kept.items() if any(cells))
        return Extracted(self.renderer.batch(batch, tally.remarks), len(batch))

    def _note_changes(self, batch: Batch, tally: Tally) -> None:
        for verdict, count in batch.verdicts.counts().items():
            if verdict.mismatch:
                tally.rewritten[verdict.mismatch] += count
        differ = is_another_declarer(batch.stated_declarers, batch.outcomes.declarers)
        differ &= batch.verdicts.flags(lambda verdict: verdict.status == "complete")
        tally.remarks[Remark.REDECLARED] += int(differ.sum())
        dropped = np.zeros(len(batch), np.bool_)
        for field in self._dropped:
            if field == TRICKS:
                dropped |= stated_tricks(batch) != UNKNOWN
            else:
                dropped |= batch.value(field).flags(bool)
        tally.remarks[Remark.DROPPED] += int(dropped.sum())
        if self.renderer.contents.all_fields:
            withheld = np.any(list(withheld_in(batch).values()), axis=0)
            tally.remarks[Remark.WITHHELD] += int(withheld.sum())
        if not self.renderer.holds_dealer:
            lost = np.count_nonzero(batch.dealers != SEATS.index(Seat.NORTH))
            tally.remarks[Remark.DEALER_LOST] += int(lost)
