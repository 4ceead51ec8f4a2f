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
from ..reading.claims import board_dealer, read_claim, read_dealer
from ..reading.entry import Entries, ReadOptions
from ..values.contract import contract_number, numbered_contracts

UNSTATED, NONSENSE = NO_SEAT, NO_SEAT - 1
SEAT_NUMBERS = {None: UNSTATED} | {seat.value: number for number, seat in enumerate(SEATS)}
CONTRACT_NUMBERS = {None: UNSTATED} | {str(c): n for n, c in numbered_contracts().items()}


def pass_complete(entries: Entries, options: ReadOptions) -> tuple[bytes, bytes, list[int]]:
    """The joined calls and the dealers, which hold for the entries that pass; and the others."""
    laws, runs = laws_walker(), read_words(entries["calls"])
    passed = laws.ended(laws.walk(laws.starts(len(runs)), runs))
    dealers = _dealers(entries, options)
    passed &= dealers != NONSENSE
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
    dealers = _array(bytearray(stated or bytes([UNSTATED]) * len(entries)))
    unstated = dealers == UNSTATED
    if options.dealer:
        dealers[unstated] = SEATS.index(options.dealer)
    elif "board" in entries and unstated.any():
        np.copyto(dealers, _array(bytearray(_BOARD_DEALER.each(entries["board"]))), where=unstated)
    return dealers


def stated_numbers(entries: Entries) -> tuple[Bytes, Bytes]:
    """The numbers of the stated contracts and declarers. A contract may bring its declarer."""
    if entries.stated is None:
        contracts, within = _array(b"".join(_CONTRACT.each(entries["contract"]))).reshape(-1, 2).T
        declarers = _array(bytes(_DECLARER.each(entries["declarer"])))
        entries.stated = contracts, np.where(declarers == UNSTATED, within, declarers)
    return entries.stated  # type: ignore[no-any-return]


def _as_stated(entries: Entries, runs: Runs, dealers: Bytes, assumed: Flags) -> Flags:
    contracts, declarers = stated_numbers(entries)
    bids, doubled, seats = entries.outcomes = outcomes(runs, dealers)
    same_contract = (contracts == UNSTATED) | (contracts == contract_number(bids, doubled))
    same_declarer = (declarers == UNSTATED) | (declarers == seats) | (seats == NO_SEAT) | assumed
    return np.asarray(same_contract & same_declarer & (declarers != NONSENSE))


def _array(data: bytes | bytearray) -> Bytes:
    return np.frombuffer(data, np.uint8)


def _dealer_number(text: str) -> int:
    try:
        return SEAT_NUMBERS[read_dealer(text, None, "")]
    except NotationError:
        return NONSENSE


def _contract_numbers(text: str) -> bytes:
    contract, declarer, _ = read_claim(text, "")
    return bytes([CONTRACT_NUMBERS.get(contract, NONSENSE), SEAT_NUMBERS.get(declarer, NONSENSE)])


def _declarer_number(text: str) -> int:
    _, declarer, swapped = read_claim("", text)
    return NONSENSE if swapped else SEAT_NUMBERS.get(declarer, NONSENSE)


_DEALER, _CONTRACT, _DECLARER = map(Memo, (_dealer_number, _contract_numbers, _declarer_number))
_BOARD_DEALER = Memo(lambda board: SEAT_NUMBERS[board_dealer(board)])
