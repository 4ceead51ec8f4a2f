"""The named fields of a table's row or a JSON object."""

from collections.abc import Iterable, Mapping

from ..errors import quoted
from .record import Entry

_AUCTION_FIELDS = ("auction", "bidding", "bids", "calls")
OTHER_FIELDS = ("board", "dealer", "contract", "declarer", "vulnerable", "deal")


def plain_name(name: str) -> str:
    return name.strip().casefold()


def auction_field(names: Iterable[str], column: str | None) -> str | None:
    """Which of these plain names holds the auction."""
    present = set(names)
    wanted = _AUCTION_FIELDS if column is None else [plain_name(column)]
    return next((name for name in wanted if name in present), None)


def no_field(kind: str, column: str | None) -> str:
    if column is not None:
        return f"no {kind} is named {quoted(column)}, which --column asks for"
    return f"no {kind} is named auction, bidding, bids or calls: name it with --column"


def entry_of(line: int, calls: str, fields: Mapping[str, str]) -> Entry:
    board, dealer, contract, declarer, vulnerable, deal = (fields.get(f, "") for f in OTHER_FIELDS)
    # Data frames write whole numbers as 7.0 when their column has a gap.
    board = board.removesuffix(".0") if board.removesuffix(".0").isdigit() else board
    return Entry(line, calls, board, dealer, contract, declarer, vulnerable, deal)
