"""The cards of many deals at once. `Deal.parse` is the definition."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from ..laws.seats import NO_SEAT, SEATS
from ..values.deal import CARDS, RANKS, SUITS, Deal
from .walker import Bytes, Flags

_BETWEEN = b"... ... ... ..."  # the holdings of a whole deal
_LENGTH = len("N:") + CARDS + len(_BETWEEN)
_RANK_OF = bytes(RANKS.find(chr(byte)) % 256 for byte in range(256))
_SEAT_OF = bytes("".join(SEATS).find(chr(byte)) % 256 for byte in range(256))
_POINTS = np.tile([max(4 - rank, 0) for rank in range(len(RANKS))], len(SUITS))  # ace 4 to jack 1
# By card: its points, and a one for its suit.
_FACTS = np.column_stack([_POINTS, np.eye(len(SUITS)).repeat(len(RANKS), 0)]).astype(np.float32)


def holders_of(deals: Sequence[str | None]) -> Bytes:
    """By deal and card: the seat that holds it, or `NO_SEAT`."""
    holders = np.full((len(deals), CARDS), NO_SEAT, np.uint8)
    texts = [deal or "" for deal in deals]
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    data = "".join([text for text in texts if len(text) == _LENGTH]).encode("ascii", "replace")
    found, sound = _whole_deals(data)
    rows = np.flatnonzero(lengths == _LENGTH)[sound]
    holders[rows], lengths[rows] = found[sound], 0
    for row in np.flatnonzero(lengths).tolist():
        if deal := Deal.parse(texts[row]):
            holders[row] = np.frombuffer(deal.holders(), np.uint8)
    return holders


def _whole_deals(data: bytes) -> tuple[Bytes, Flags]:
    """The holders in deals as PBN exports them, and which of the deals are indeed such."""
    text = np.frombuffer(data, np.uint8).reshape(-1, _LENGTH)
    ranks = np.frombuffer(data.translate(_RANK_OF), np.uint8).reshape(-1, _LENGTH)[:, 2:]
    first = np.frombuffer(data[::_LENGTH].translate(_SEAT_OF), np.uint8)
    # Each hand is 13 cards and three full stops, so it has a place of its own in the text.
    hands = np.column_stack([text[:, 2:], np.full(len(text), ord(" "), np.uint8)])
    hands = hands.reshape(len(text), len(SEATS), len(RANKS) + len(SUITS))
    stops = hands == ord(".")
    suits = stops.cumsum(axis=2, dtype=np.uint8)
    is_card = ranks < len(RANKS)
    cards = suits.reshape(len(text), _LENGTH - 1)[:, :-1] * np.uint8(len(RANKS)) + ranks
    cards[~is_card | (cards > CARDS)] = CARDS  # a spare column
    seats = (first[:, None] + np.arange(len(SEATS), dtype=np.uint8)) % np.uint8(len(SEATS))
    holders = np.full((len(text), CARDS + 1), NO_SEAT, np.uint8)
    places = np.arange(0, holders.size, CARDS + 1)[:, None] + cards
    holders.ravel()[places] = seats.repeat(hands.shape[2], axis=1)[:, :-1]
    sound = (first < len(SEATS)) & (text[:, 1] == ord(":")) & (holders[:, :-1].max(1) != NO_SEAT)
    sound &= ((hands[..., -1] == ord(" ")) & (suits[..., -1] == len(SUITS) - 1)).all(axis=1)
    return holders[:, :-1], sound


def hand_facts(holders: Bytes, seats: NDArray[np.integer]) -> NDArray[np.int64]:
    """By deal, of one seat's hand: 1 if it is known, its points, and its length in each suit."""
    facts = ((holders == seats[:, None]).astype(np.float32) @ _FACTS).astype(np.int64)
    return np.column_stack([facts[:, 1:].any(axis=1), facts])
