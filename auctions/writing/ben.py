"""Records as BEN's training text: the four hands from North, then dealer, vulnerability, calls."""

from collections import Counter

from ..errors import AuctionError
from ..laws.seats import Seat
from ..records.batch import Batch
from ..records.record import Record
from ..values.auction import Auction
from ..values.deal import Deal
from .renderer import Renderer

_VULNERABLE: dict[str | None, str] = {"None": "None", "NS": "N-S", "EW": "E-W", "All": "Both"}


class Ben(Renderer):
    needs_deal = True

    def one(self, auction: Auction, record: Record | None = None) -> bytes:
        deal = record and Deal.parse(record.deal)
        if not record or not deal or not deal.is_whole:
            where = f"{record.path}:{record.line}: " if record else ""
            raise AuctionError(f"{where}BEN's text holds only records that have a whole deal")
        hands, calls = deal.spelt(Seat.NORTH).removeprefix("N:"), str(auction).replace("NT", "N")
        vulnerable = _VULNERABLE.get(record.vulnerable, "None")
        return f"{hands}\n{auction.dealer} {vulnerable} {calls}\n".encode()

    def batch(self, batch: Batch, remarks: Counter[str]) -> bytes:
        unknown = sum(cell not in _VULNERABLE for cell in batch.column("vulnerable"))
        remarks["BEN's text has no unknown vulnerability, so {} got None."] += unknown
        return super().batch(batch, remarks)
