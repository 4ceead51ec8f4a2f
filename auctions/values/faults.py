"""Words for a call that the automaton has refused. They explain; they never decide."""

from ..laws.calls import BIDS, DOUBLE, NAMES, NON_BIDS, PASS, spell_ranges
from ..laws.rules import rules
from ..laws.seats import Seat, full_name, seat_after


def explain_illegal(before: bytes, call: int, dealer: Seat) -> str:
    """Which call, whose, why, and what was legal there."""
    where = f"call {len(before) + 1}, {full_name(seat_after(dealer, len(before)))}"
    legal = rules().legal_after(before)
    if not legal:
        return f"{where}: {NAMES[call]} comes after the auction has ended (Law 39)"
    reason = _reason(before, call) or f"the grammar does not allow {NAMES[call]} here"
    return f"{where}: {reason}. Legal here: {spell_ranges(legal)}"


def explain_incomplete(calls: bytes, dealer: Seat) -> str:
    turn = full_name(seat_after(dealer, len(calls)))
    legal = spell_ranges(rules().legal_after(calls))
    return f"the auction has not ended: {turn} is to make call {len(calls) + 1}. Legal: {legal}"


def _reason(before: bytes, call: int) -> str | None:
    bidding = before.rstrip(NON_BIDS)
    if not bidding:
        if call == PASS or call in BIDS:
            return None
        verb, law = ("double", "19A") if call == DOUBLE else ("redouble", "19B")
        return f"cannot {verb} before anyone has bid (Law {law})"
    bid = NAMES[bidding[-1]]
    if call in BIDS:
        return f"{NAMES[call]} is not higher than {bid} (Law 18)" if call <= bidding[-1] else None
    action = before.rstrip(bytes([PASS]))
    by_partner = (len(before) - len(action)) % 2 == 1
    last = action[-1]
    if call == PASS:
        return None
    if call == DOUBLE:
        if last not in BIDS:
            return f"{bid} is already {'doubled' if last == DOUBLE else 'redoubled'} (Law 19A)"
        return f"cannot double partner's {bid} (Law 19A)" if by_partner else None
    if last in BIDS:
        return f"cannot redouble {bid}, which is not doubled (Law 19B)"
    if last != DOUBLE:
        return f"{bid} is already redoubled (Law 19B)"
    return f"cannot redouble partner's double of {bid} (Law 19B)" if by_partner else None
