"""Sequences as trackers, and the mistakes that the automaton finds in them.

A sequence becomes a row of places, each of which reads one call. `1NT-2C` has four: opening
passes (again and again), 1NT, the pass that is understood, and 2C.
"""

import re
import warnings
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from ..automata.trackers import Tracker
from ..errors import AuctionError, quoted
from ..laws.calls import BIDS, CALLS, DOUBLE, PASS, spell
from ..laws.rules import rules
from ..values.faults import fault_in
from .sequence_items import EVERY_WAY, Item, Option, fixed, parse_items, spell_items

_ANY, _PASS = (fixed("?", CALLS),), (fixed("P", [PASS]),)


class SequenceWarning(UserWarning):
    """An alternative in a sequence can never fit, or may not mean what it seems to."""


@dataclass(eq=False)
class _Place:
    options: tuple[Option, ...]
    following: tuple["_Place", ...]
    number: int  # of the item that it is, or leads up to
    is_item: bool = False

    def fits(self, call: int, last_bid: int) -> int:
        ways = 0
        for option in self.options:
            ways |= option.fits(call, last_bid)
        return ways


_DONE = _Place((), (), -1)


def _first_places(items: tuple[Item, ...]) -> tuple[_Place, ...]:
    """The places that may read the first call. They are linked from the last item back."""
    ahead: tuple[_Place, ...] = (_DONE,)

    def once(options: tuple[Option, ...], is_item: bool = False) -> tuple[_Place, ...]:
        return (_Place(options, ahead, number, is_item),)

    def any_times(*run: tuple[Option, ...]) -> tuple[_Place, ...]:
        places = [_Place(options, (), number) for options in run]
        for place, following in zip(places, [*places[1:], None], strict=True):
            place.following = (following,) if following else (places[0], *ahead)
        return places[0], *ahead

    for number, item in reversed(list(enumerate(items))):
        ahead = any_times(_PASS) if item.is_all_pass else once(item.options, is_item=True)
        if not number or item.is_all_pass:  # so that no side is due
            ahead = any_times(_ANY if item.after_gap else _PASS)
            continue
        if item.after_gap:
            ahead = any_times(_ANY, _ANY)
        if item.theirs == items[number - 1].theirs:
            ahead = once(_ANY if item.after_gap else _PASS)
    return ahead


def ends_in_all_pass(text: str) -> bool:
    return any(item.is_all_pass for item in parse_items(text))


def following(text: str, by_call: bool = False) -> Tracker:
    """Accepts what the sequence fits. With `by_call`, the label is the call of its last item.

    A state is the last bid, and the places that may read the next call, each with its ways.
    Once the sequence has fitted, the state is just the label.
    """
    items = parse_items(text)
    all_pass = ends_in_all_pass(text)
    has_steps = any(option.steps for item in items for option in item.options)

    @lru_cache(maxsize=1 << 16)
    def step(state: Any, call: int) -> Any:
        if isinstance(state, int):
            return state
        last_bid, places = state
        reached: dict[_Place, int] = {}
        for place, ways in places:
            if ways := ways & place.fits(call, last_bid):
                for other in place.following:
                    reached[other] = reached.get(other, 0) | ways
        if _DONE in reached and not all_pass:
            return call if by_call else PASS
        last_bid = call if has_steps and call in BIDS else last_bid
        return (last_bid, frozenset(reached.items())) if reached else None

    def label(state: Any) -> int | None:
        if isinstance(state, int):
            return state
        return PASS if any(place is _DONE for place, _ in state[1]) else None

    start = PASS, frozenset((place, EVERY_WAY) for place in _first_places(items))
    has_gap = any(item.after_gap for item in items)
    return Tracker([start if items else PASS], step, label, 1 + has_gap * (1 + len(items) // 4))


def parse_sequence(text: str) -> str:
    """In our spelling. It refuses what no legal auction fits, and warns of idle alternatives."""
    if not isinstance(text, str):
        raise AuctionError(f"a sequence is a string such as '1NT-2C', not {quoted(text)}")
    items = parse_items(text)
    doubts = ["D in the sequence is a double. For diamonds write such as 2C/2D or 2CD"]
    for warning in doubts * bool(re.search(r"(?i)[1-7]\S*/D\b", text)) + _review(items):
        warnings.warn(warning, SequenceWarning, stacklevel=4)
    return spell_items(items)


@dataclass
class _Visit:
    """A place at a state of the Laws: in which ways it is reached, and an example of how."""

    ways: int
    calls: bytes
    example_ways: int
    onward: int = 0  # the ways in which the rest of the sequence can be fitted from here


_Visits = dict[int, dict[tuple[_Place, int], _Visit]]  # by state, then by place and last bid


@lru_cache(maxsize=8)
def _review(items: tuple[Item, ...]) -> list[str]:
    laws = rules()
    visits: _Visits = defaultdict(dict)
    for place in _first_places(items):
        visits[laws.start][place, PASS] = _Visit(EVERY_WAY, b"", EVERY_WAY)

    def moves(state: int, place: _Place, last_bid: int) -> Iterator[tuple[int, int, Any, Any]]:
        for call, after in laws.moves[state].items():
            if ways := place.fits(call, last_bid):
                for other in place.following:
                    yield call, ways, visits[after], (other, call if call in BIDS else last_bid)

    # A state leads only to lower ones, so one pass each way is enough.
    for state in sorted(laws.moves, reverse=True):
        for key, visit in visits[state].items():
            for call, ways, there, next_key in moves(state, *key):
                if reached := visit.ways & ways:
                    new = _Visit(0, visit.calls + bytes([call]), visit.example_ways & ways)
                    old = there.setdefault(next_key, new)
                    old.ways |= reached
                    if _plainness(new) < _plainness(old):
                        old.calls, old.example_ways = new.calls, new.example_ways
    used = set()
    for state in sorted(laws.moves):
        for (place, last_bid), visit in visits[state].items():
            visit.onward = EVERY_WAY if place is _DONE else 0
            for call, ways, there, next_key in moves(state, place, last_bid):
                if next_key in there and (onward := visit.ways & ways & there[next_key].onward):
                    visit.onward |= onward
                    fitting = (o for o in place.options if o.fits(call, last_bid) & onward)
                    used.update([(place.number, o.name) for o in fitting if place.is_item])

    if not any(visit.onward for visit in visits[laws.start].values()):
        number = max(place.number for there in visits.values() for place, _ in there)
        item = items[number]
        why = _why_not(visits, number, item.options)
        if "ended" in why and "P" in map(str, items[:number]):
            why += ". The opponents' passes are understood: leave them out, or write (P)"
        raise AuctionError(f"no legal auction fits item {number + 1}, {item}{why}")
    return [
        f"{option.name} in item {number + 1} of the sequence can never fit"
        + _why_not(visits, number, (option,))
        for number, item in enumerate(items)
        for option in item.options
        if (number, option.name) not in used and not item.is_all_pass
    ]


def _plainness(visit: _Visit) -> tuple[bool, int, bytes]:
    """The best example is the shortest, and opens with a bid."""
    return not visit.example_ways, len(visit.calls), visit.calls.replace(bytes([DOUBLE]), b"\xff")


def _why_not(visits: _Visits, number: int, options: tuple[Option, ...]) -> str:
    """Takes the plainest auction that comes as far as this item, and makes the call there."""
    here = [
        (p, v) for there in visits.values() for (p, _), v in there.items() if p.number == number
    ]
    visit = min((v for place, v in here if place.is_item), key=_plainness, default=None)
    if visit is None:
        return ": the auction has ended before it (Law 39)"
    after, last_bid = spell(visit.calls) or "no call", max(visit.calls, default=PASS)
    last_bid = last_bid if last_bid in BIDS else PASS
    calls = [c for c in CALLS if any(o.fits(c, last_bid) & visit.example_ways for o in options)]
    if not calls:
        return f": after {after}, there is no such bid"
    fault = fault_in(visit.calls + bytes(calls[-1:]))
    if fault and not fault.legal and len(calls) > 1:
        return f": after {after}, the auction has ended (Law 39)"
    if fault and fault.call is not None:
        return f": {f'after {after}, ' if visit.calls else ''}{fault.why()}"
    return ": the items after it could not follow"
