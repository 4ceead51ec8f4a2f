"""The restrictions that make a space: for each, how it is read and the tracker it becomes."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple

from ..automata.automaton import Automaton, Budget, TooLargeError
from ..automata.trackers import Tracker, intersect, tally
from ..errors import AuctionError, quoted
from ..laws.calls import BIDS, CALLS, DOUBLE, NON_BIDS, spell
from ..laws.rules import rules
from ..laws.seats import SEATS, Seat
from . import features, options
from .features import only

# In pairs of a node and a tracker's state. They keep a question within 20 s and 1 GB.
BUILD_STEPS = 3_000_000
TALLY_STEPS = 12_000_000


class Restriction(NamedTuple):
    parse: Callable[[Any], Any]  # gives a hashable value that is equal for equal questions
    track: Callable[[Any, Seat], Tracker]  # from that value and the dealer
    needs_dealer: bool = False


def _counted(calls: range, numbers: tuple[int, ...]) -> Tracker:
    return only(features.counting(calls, max(numbers, default=0)), numbers.__contains__)


def _declared_by(seats: tuple[Seat, ...], dealer: Seat) -> Tracker:
    if len(seats) == 1:
        return features.declarers(seats, dealer)
    return features.declared_by_side(seats[0], dealer)


def _matching(pattern: str) -> Tracker:
    from .match import matching  # its grammar loads only when there is a pattern

    return matching(pattern)


def _parse_pattern(pattern: str) -> str:
    _matching(pattern)
    return " ".join(pattern.split())


# In the order of use: those that shrink the automaton before those that multiply it.
RESTRICTIONS = {
    "bids": Restriction(options.parse_bids, lambda bids, _: features.using([*NON_BIDS, *bids])),
    "no_doubles": Restriction(bool, lambda *_: features.using(set(CALLS) - {DOUBLE})),
    "prefix": Restriction(options.parse_prefix, lambda calls, _: features.starting(calls)),
    "contract": Restriction(
        options.parse_contracts, lambda kept, _: only(features.contracts(), kept.__contains__)
    ),
    "final_bid": Restriction(
        options.parse_bids, lambda bids, _: only(features.contracts(), lambda c: c.bid in bids)
    ),
    "uncontested": Restriction(bool, lambda *_: features.uncontested()),
    "match": Restriction(_parse_pattern, lambda pattern, _: _matching(pattern)),
    "declarer": Restriction(options.parse_declarer, _declared_by, needs_dealer=True),
    "bid_count": Restriction(options.parse_numbers, lambda numbers, _: _counted(BIDS, numbers)),
    "length": Restriction(options.parse_numbers, lambda numbers, _: _counted(CALLS, numbers)),
}

TALLIES: dict[str, Callable[[Seat], Tracker]] = {
    "bid_count": lambda _: features.counting(BIDS, rules().automaton.longest),
    "length": lambda _: features.counting(CALLS, rules().automaton.longest),
    "contract": lambda _: features.contracts(),
    "declarer": lambda dealer: features.declarers(SEATS, dealer),
}

# The restrictions that were given, with their canonical values, in the order of use.
Question = tuple[tuple[str, Any], ...]


def parse_question(given: Mapping[str, Any]) -> Question:
    question = []
    for name, restriction in RESTRICTIONS.items():
        if given[name] is not None and (restriction.parse is not bool or given[name]):
            try:
                question.append((name, restriction.parse(given[name])))
            except AuctionError as error:
                raise type(error)(f"{_option(name)}: {error}", error.position) from None
    return tuple(question)


def spell_question(question: Question) -> dict[str, Any]:
    """The values as plain text and flags, equal for equal questions."""
    return {name: _plain(value) for name, value in question}


def trackers(question: Question, dealer: Seat) -> list[Tracker]:
    return [RESTRICTIONS[name].track(value, dealer) for name, value in question]


def build(question: Question, dealer: Seat) -> Automaton:
    """The automaton of the legal auctions that meet every restriction."""
    needs_dealer = any(RESTRICTIONS[name].needs_dealer for name, _ in question)
    return _build(question, dealer if needs_dealer else Seat.NORTH)


@lru_cache(maxsize=1)  # a worker is sent the same question with each part
def _build(question: Question, dealer: Seat) -> Automaton:
    automaton, budget = rules().automaton, Budget(BUILD_STEPS)
    try:
        for tracker in trackers(question, dealer):
            automaton = intersect(automaton, tracker, budget)
    except TooLargeError:
        pass  # raised below, where the traceback no longer holds the half-built automaton
    else:
        return automaton
    raise too_large(question)


def count_by(question: Question, dealer: Seat, key: str) -> dict[Any, int]:
    """The counts for each value of `key`, ascending, after those that have no value."""
    track = TALLIES.get(key.replace("-", "_"))
    if track is None:
        raise AuctionError(f"cannot count by {quoted(key)}: use {', '.join(TALLIES)}")
    automaton = build(question, dealer)
    try:
        counts = tally(automaton, track(dealer), Budget(TALLY_STEPS))
    except TooLargeError:
        raise too_large(question) from None
    unlabelled = automaton.total - sum(counts.values())
    ascending = sorted(counts, key=SEATS.index if key == "declarer" else None)
    return ({None: unlabelled} if unlabelled else {}) | {
        label: counts[label] for label in ascending
    }


def too_large(question: Question) -> AuctionError:
    names = [name for name, _ in question]
    advice = "Narrow it with --bids, --prefix or a shorter --length, or drop an option"
    if "match" in names:
        advice += ". In --match, each ? after a ... can double the work, so use fewer"
    asked = ", ".join(map(_option, names))
    return AuctionError(f"this question ({asked}) needs too large an automaton. {advice}")


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _plain(value: Any) -> Any:
    if isinstance(value, bytes):
        return spell(value)
    return ",".join(map(str, value)) if isinstance(value, tuple) else value
