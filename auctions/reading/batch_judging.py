"""The fast path of `judging`: NumPy passes the entries that are complete and as stated.

It decides nothing but the speed. Every entry that it does not pass goes to the plain judge.
"""

import numpy as np

from ..batches.outcomes import outcomes
from ..batches.walker import Bytes, Flags, Runs, laws_walker
from ..batches.words import read_words
from ..errors import NotationError
from ..laws.seats import NO_SEAT, SEATS
from ..memo import Memo
from ..values.contract import contract_number, numbered_contracts
from .claims import board_dealer, read_claim, read_dealer
from .entry import Entries, ReadOptions

_UNSTATED, _NONSENSE = NO_SEAT, NO_SEAT - 1
_SEAT_NUMBERS = {None: _UNSTATED} | {seat.value: number for number, seat in enumerate(SEATS)}
_CONTRACT_NUMBERS = {None: _UNSTATED} | {str(c): n for n, c in numbered_contracts().items()}


def pass_complete(entries: Entries, options: ReadOptions) -> tuple[bytes, bytes, list[int]]:
    """The joined calls and the dealers, which hold for the entries that pass; and the others."""
    laws, runs = laws_walker(), read_words(entries["calls"])
    passed = laws.ended(laws.walk(laws.starts(len(runs)), runs))
    dealers = _dealers(entries, options)
    passed &= dealers != _NONSENSE
    assumed = dealers >= len(SEATS)
    dealers[assumed] = 0
    if "contract" in entries or "declarer" in entries:
        passed &= _as_stated(entries, runs, dealers, assumed)
    for name in ("broken", "irregular", *["typed"] * options.fill_passes):
        if name in entries or name == "typed":
            passed &= ~np.fromiter(map(bool, entries[name]), np.bool_, len(entries))
    return runs.data, dealers.tobytes(), np.flatnonzero(~passed).tolist()


def _dealers(entries: Entries, options: ReadOptions) -> Bytes:
    stated = _DEALER.each(entries["dealer"]) if "dealer" in entries else None
    dealers = _array(bytearray(stated or bytes([_UNSTATED]) * len(entries)))
    unstated = dealers == _UNSTATED
    if options.dealer:
        dealers[unstated] = SEATS.index(options.dealer)
    elif "board" in entries and unstated.any():
        np.copyto(dealers, _array(bytearray(_BOARD_DEALER.each(entries["board"]))), where=unstated)
    return dealers


def _as_stated(entries: Entries, runs: Runs, dealers: Bytes, assumed: Flags) -> Flags:
    claims = _CLAIM.each(zip(entries["contract"], entries["declarer"], strict=True))
    contracts, declarers = _array(b"".join(claims)).reshape(-1, 2).T
    bids, doubled, seats = outcomes(runs, dealers)
    same_contract = (contracts == _UNSTATED) | (contracts == contract_number(bids, doubled))
    same_declarer = (declarers == _UNSTATED) | (declarers == seats) | (seats == NO_SEAT) | assumed
    return np.asarray(same_contract & same_declarer)


def _array(data: bytes | bytearray) -> Bytes:
    return np.frombuffer(data, np.uint8)


def _dealer_number(text: str) -> int:
    try:
        return _SEAT_NUMBERS[read_dealer(text, None, "")]
    except NotationError:
        return _NONSENSE


def _claim_numbers(cells: tuple[str, str]) -> bytes:
    contract, declarer, swapped = read_claim(*cells)
    seat = _UNSTATED if swapped else _SEAT_NUMBERS.get(declarer, _NONSENSE)
    return bytes([_CONTRACT_NUMBERS.get(contract, _NONSENSE), seat])


_DEALER, _CLAIM = Memo(_dealer_number), Memo(_claim_numbers)
_BOARD_DEALER = Memo(lambda board: _SEAT_NUMBERS[board_dealer(board)])
