"""Auctions as CSV and JSON Lines."""

from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import Any

from ..automata.listing import Block, Endings
from ..laws.seats import Seat
from ..reading.record import Record
from ..values.auction import Auction
from ..values.contract import Contract, Outcome, outcome, played
from .renderer import Renderer, group_by_outcome, spell_lines, spell_prefix
from .rows import Row, csv_line, row_line

_AUCTION_FIELDS = ("dealer", "auction", "contract", "declarer")
_RECORD_FIELDS = ("path", "line", "board", "status", *_AUCTION_FIELDS, "vulnerable", "deal")


class Table(Renderer):
    def __init__(self, format: str, with_records: bool) -> None:
        self.format = format
        self.fields = _RECORD_FIELDS if with_records else _AUCTION_FIELDS
        self._around = cache(self._around_calls)

    def head(self, count: int) -> bytes:
        return csv_line(self.fields).encode() if self.format == "csv" else b""

    def one(self, auction: Auction, record: Record | None = None) -> bytes:
        judged = auction if record is None else record
        row = _row(auction.dealer, str(auction), judged.contract, judged.declarer)
        if self.fields is _RECORD_FIELDS:
            row = {f: row[f] if f in row else getattr(record, f, None) for f in self.fields}
        return row_line(row, self.format).encode()

    def block(self, block: Block, dealer: Seat) -> bytes:
        prefix, endings = block
        if Table not in endings.derived:
            endings.derived[Table] = _prepare(endings)
        pieces, examples, pick = endings.derived[Table]
        ends = [self._around(dealer, outcome(prefix + word)) for word in examples]
        start = ends[0][0] + spell_prefix(prefix)
        # Between the calls of two rows stand the end of the one and the start of the next.
        pieces[::2] = pick([start, *[end + start for _, end in ends], *[end for _, end in ends]])
        return b"".join(pieces)

    def _around_calls(self, dealer: Seat, result: Outcome) -> list[bytes]:
        """What stands before and after the calls in a row."""
        row = _row(dealer, "CALLS", *played(result, dealer))
        return row_line(row, self.format).encode().split(b"CALLS")


def _row(dealer: Seat, calls: str, contract: Contract | None, declarer: Seat | None) -> Row:
    values = dealer, calls, None if contract is None else str(contract), declarer
    return dict(zip(_AUCTION_FIELDS, values, strict=True))


def _prepare(endings: Endings) -> tuple[list[bytes], list[bytes], Callable[..., Any]]:
    """The endings' texts with places left around them, examples, and what fills the places."""
    examples, indexes = group_by_outcome(endings.words)
    places = [0, *(1 + index for index in indexes)]
    places[-1] += len(examples)  # no row starts after the last
    pieces = [b""] * (2 * len(indexes) + 1)
    pieces[1::2] = spell_lines(endings.words).splitlines()
    return pieces, examples, itemgetter(*places)
