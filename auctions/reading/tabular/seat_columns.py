"""Columns that are named for the four seats. They hold hands, as BEN's do, or players' names."""

import re
from collections.abc import Sequence

from ...batches.columns import Column
from ...fields.claims import known
from ...laws.seats import SEATS, full_name

# By seat, the names of a column that may hold its hand, the best first.
HAND_COLUMNS = [
    tuple(
        form.format(name)
        for form in ("{} hand", "hand {}", "hands {}", "deal {}", "{}")
        for name in (full_name(seat), seat.value)
    )
    for seat in SEATS
]

_RANKS = r"((?:[AKQJT2-9X-]|10){0,13})"
_SPELLINGS = [
    re.compile(rf"(?i){_RANKS}[. ]{_RANKS}[. ]{_RANKS}[. ]{_RANKS}"),
    re.compile("(?i)" + " ?".join(rf"[{suit}]:? ?{_RANKS}" for suit in ("S♠", "H♥", "D♦", "C♣"))),
]
_FEWEST_CARDS = 10  # a hand that has lost a card is still no name


def hand_in(cell: str) -> str:
    """In PBN's spelling, or nothing.

    >>> hand_in("SAKQ2HK73DCQ85432"), hand_in("J.T.K.")
    ('AKQ2.K73..Q85432', '')
    """
    for spelling in _SPELLINGS:
        found = spelling.fullmatch(cell.strip())
        if found and len("".join(found.groups())) >= _FEWEST_CARDS:
            return ".".join(found.groups())
    return ""


def with_hands(deals: Sequence[str] | None, seats: list[Sequence[str]]) -> Sequence[str] | None:
    """The deals, with those of the four columns from North in the rows that state none."""
    hands = [Column.of(cells).map(hand_in) for cells in seats]
    if not any(any(column.values) for column in hands):
        return deals
    dealt = [
        "N:" + " ".join(hand or "-" for hand in row) if any(row) else ""
        for row in zip(*hands, strict=True)
    ]
    if deals is None:
        return dealt
    pairs = zip(deals, dealt, strict=True)
    return [new if new and not _is_deal(stated) else stated for stated, new in pairs]


def _is_deal(cell: str) -> bool:
    """Beside four hands, a column `deal` may be their number, or the object that holds them."""
    return bool(known(cell)) and not cell.strip().isdigit() and not cell.startswith("{")


def without_hands(names: Sequence[str]) -> Sequence[str]:
    return Column.of(names).map(lambda cell: "" if hand_in(cell) else cell)
