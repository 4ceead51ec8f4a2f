"""The kinds of hand. Two hands are of one kind if they have the same points and suit lengths.

Each kind is a bit, and a set of kinds an integer. A description is such a set, so counting its
hands is a sum, asking about one hand a look-up, and two descriptions meet by `&`.
"""

from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache
from itertools import combinations, product
from math import comb
from typing import NamedTuple

from ..values.deal import HONOURS, RANKS, SUITS, Hand

Lengths = tuple[int, ...]  # spades, hearts, diamonds, clubs

HAND_SIZE = len(RANKS)
POINTS = range(len(SUITS) * sum(HONOURS.values()) + 1)
LENGTHS: tuple[Lengths, ...] = tuple(
    (*others, HAND_SIZE - sum(others))
    for others in product(range(HAND_SIZE + 1), repeat=len(SUITS) - 1)
    if sum(others) <= HAND_SIZE
)
# The kinds with the same lengths lie together, in the order of their points.
_FIRST_KIND = {lengths: number * len(POINTS) for number, lengths in enumerate(LENGTHS)}


class Kind(NamedTuple):
    points: int
    lengths: Lengths
    hands: int  # how many there are of it


def kind_of(points: int, lengths: Lengths) -> int:
    """The number of a kind's bit."""
    return _FIRST_KIND[lengths] + points


def kind_of_hand(hand: Hand) -> int:
    points = sum(HONOURS.get(rank, 0) for ranks in hand for rank in ranks)
    return kind_of(points, tuple(map(len, hand)))


@cache
def every_kind() -> int:
    """The kinds that exist. No hand has thirteen spades and no points."""
    kinds = 0
    for lengths, first in _FIRST_KIND.items():
        kinds |= _possible_points(tuple(sorted(lengths))) << first
    return kinds


def with_points(wanted: range) -> int:
    block = sum(1 << points for points in POINTS if points in wanted)
    return (block * _first_kinds()) & every_kind()


def with_lengths(fits: Callable[[Lengths], bool]) -> int:
    block = (1 << len(POINTS)) - 1
    kinds = sum(block << first for lengths, first in _FIRST_KIND.items() if fits(lengths))
    return kinds & every_kind()


def kinds_in(kinds: int) -> Iterator[Kind]:
    for lengths, first in _FIRST_KIND.items():
        block = (kinds >> first) % (1 << len(POINTS))
        for points, hands in _hands_by_points(tuple(sorted(lengths))).items():
            if block >> points & 1:
                yield Kind(points, lengths, hands)


@cache
def _first_kinds() -> int:
    return sum(1 << first for first in _FIRST_KIND.values())


@cache
def _possible_points(lengths: Lengths) -> int:
    return sum(1 << points for points in _hands_by_points(lengths))


@cache
def _hands_by_points(lengths: Lengths) -> dict[int, int]:
    """The number of ways to hold suits of these lengths, for each number of points."""
    if not lengths:
        return {0: 1}
    hands: Counter[int] = Counter()
    for points, ways in _hands_by_points(lengths[:-1]).items():
        for more, holdings in _holdings_by_points(lengths[-1]).items():
            hands[points + more] += ways * holdings
    return hands


@cache
def _holdings_by_points(length: int) -> dict[int, int]:
    """Likewise for one suit: choose its honours, and fill it up with small cards."""
    holdings: Counter[int] = Counter()
    for held in range(min(length, len(HONOURS)) + 1):
        if fillings := comb(len(RANKS) - len(HONOURS), length - held):
            for values in combinations(HONOURS.values(), held):
                holdings[sum(values)] += fillings
    return holdings
