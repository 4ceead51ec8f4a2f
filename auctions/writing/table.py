"""Auctions as CSV and JSON Lines."""

from collections import Counter
from collections.abc import Callable
from functools import cache
from operator import itemgetter
from typing import TYPE_CHECKING, Any

from ..automata.listing import Block, Endings
from ..errors import AuctionError, quoted
from ..laws.calls import spell_lines, spell_prefix
from ..laws.seats import Seat
from ..values.auction import Auction
from ..values.contract import Contract, Outcome, outcome, played
from .renderer import Renderer, group_by_outcome
from .rows import Row, column_lines, csv_line, row_line, starts_formula

if TYPE_CHECKING:
    from ..records.batch import Batch
    from ..records.record import Record

_AUCTION_FIELDS = ("dealer", "auction", "contract", "declarer")
_RECORD_FIELDS = ("path", "line", "board", "status", *_AUCTION_FIELDS, "vulnerable", "deal")
_GUARDED = (
    "In {} a kept value starts as a formula would, as -50 does, and got a leading '. "
    "jsonl and parquet hold it as it is."
)


class Table(Renderer):
    format: str
    holds_kept = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.fields = _RECORD_FIELDS if self.with_records else _AUCTION_FIELDS
        if taken := [name for name in self.keep if name.strip().lower() in self.fields]:
            raise AuctionError(f"--keep: the output has a field {quoted(taken[0])} of its own")

    def head(self, count: int) -> bytes:
        return csv_line([*self.fields, *self.keep]).encode() if self.format == "csv" else b""

    def one(self, auction: Auction, record: "Record | None" = None) -> bytes:
        judged = auction if record is None else record
        row = _row(auction.dealer, str(auction), judged.contract, judged.declarer)
        columns = {f: [row[f] if f in row else getattr(record, f, None)] for f in self.fields}
        cells = self.revised(columns, Counter())
        return row_line({name: cell for name, (cell,) in cells.items()}, self.format).encode()

    def batch(self, batch: "Batch", remarks: Counter[str]) -> bytes:
        columns = {name: batch.column(name) for name in self.fields}
        for place, name in enumerate(self.keep):
            columns[name] = [(kept and kept[place]) or None for kept in batch.entries["kept"]]
        if self.keep and self.format == "csv":
            remarks[_GUARDED] += sum(any(map(starts_formula, k)) for k in batch.entries["kept"])
        return column_lines(self.revised(columns, remarks), self.format)

    def revised(self, columns: dict[str, list[Any]], remarks: Counter[str]) -> dict[str, list[Any]]:
        return columns

    def block(self, block: Block, dealer: Seat) -> bytes:
        prefix, endings = block
        if Table not in endings.derived:
            endings.derived[Table] = _prepare(endings)
        pieces, examples, pick = endings.derived[Table]
        ends = [_around_calls(self.format, dealer, outcome(prefix + word)) for word in examples]
        start = ends[0][0] + spell_prefix(prefix)
        # Between the calls of two rows stand the end of the one and the start of the next.
        pieces[::2] = pick([start, *[end + start for _, end in ends], *[end for _, end in ends]])
        return b"".join(pieces)


class Csv(Table):
    format = "csv"


class JsonLines(Table):
    format = "jsonl"


@cache
def _around_calls(format: str, dealer: Seat, result: Outcome) -> list[bytes]:
    """What stands before and after the calls in a row."""
    row = _row(dealer, "CALLS", *played(result, dealer))
    return row_line(row, format).encode().split(b"CALLS")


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
