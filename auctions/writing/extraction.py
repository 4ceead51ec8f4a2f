"""The job of `extract`: choose the records of a batch, render them, and note what changes."""

from collections import Counter
from dataclasses import dataclass

from ..laws.seats import SEATS, Seat
from ..reading import claims
from ..records.archive import Tally
from ..records.batch import Batch
from ..records.selection import Selection
from ..values.deal import Deal
from .renderer import Renderer
from .verbatim import Verbatim

_REDECLARED = (
    "Warning: for {} the declarer written is not the one stated. "
    "They name no dealer, so North is assumed, or they mark a swap with dummy."
)
_NOT_UTF_8 = (
    "Warning: in {} a kept value has bytes that are not text. "
    "Name the encoding with --encoding: PBN's own is latin-1."
)
_DEALER_LOST = (
    "Warning: this format does not hold the dealer, who is not North in {}. "
    "csv, jsonl and pbn hold it."
)


@dataclass(frozen=True)
class Extraction:
    selection: Selection
    renderer: Renderer

    def __call__(self, batch: Batch, tally: Tally) -> tuple[bytes, int]:
        batch = self.selection.apply(batch, tally)
        if self.renderer.needs_deal:
            whole = [bool(d and d.is_whole) for d in map(Deal.parse, batch.column("deal"))]
            tally.left_out += Counter({"without a whole deal": whole.count(False)})
            batch = batch.select(whole)
        if not len(batch):
            return b"", 0
        if not isinstance(self.renderer, Verbatim):
            self._note_changes(batch, tally)
        if self.renderer.keep:
            tally.remarks[_NOT_UTF_8] += sum("\ufffd" in "".join(k) for k in batch.entries["kept"])
        for place, name in enumerate(self.renderer.keep):
            tally.counts[f"kept {name}"] += any(k and k[place] for k in batch.entries["kept"])
        return self.renderer.batch(batch, tally.remarks), len(batch)

    def _note_changes(self, batch: Batch, tally: Tally) -> None:
        kinds = Counter(record._mismatch for record in batch.records.values() if record._mismatch)
        contracts, declarers = changes(kinds)
        tally.counts.update(new_contracts=contracts, new_declarers=declarers)
        if "declarer" in batch.entries or "contract" in batch.entries:
            rows = zip(*map(batch.column, ("stated_declarer", "declarer", "status")), strict=True)
            for (stated, declarer, status), count in Counter(rows).items():
                if stated and declarer and stated != declarer and status == "complete":
                    tally.remarks[_REDECLARED] += count
        if not self.renderer.holds_dealer:
            tally.remarks[_DEALER_LOST] += len(batch) - batch.dealers.count(SEATS.index(Seat.NORTH))


def changes(mismatches: Counter[str]) -> tuple[int, int]:
    """How many contracts, and how many declarers, are not as these records state them."""
    contracts = mismatches[claims.OTHER_CONTRACT] + mismatches[claims.OTHER_BOTH]
    return contracts, mismatches.total() - mismatches[claims.OTHER_CONTRACT]
