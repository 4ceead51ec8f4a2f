"""What each term of a hand's description means, as a set of kinds."""

import re
from collections import Counter
from functools import cache, lru_cache

from ..values.deal import SUITS
from ..values.spellings import DASHES
from .kinds import POINTS, Lengths, with_lengths, with_points

BALANCED = ([3, 3, 3, 4], [2, 3, 4, 4], [2, 3, 3, 5])


def range_of(text: str) -> range:
    """The numbers that `11`, `12+` or `15-17` allows."""
    numbers = [int(number) for number in re.findall("[0-9]+", text)]
    if text.endswith("+"):
        return range(numbers[0], POINTS.stop)
    return range(numbers[0], numbers[-1] + 1)


@lru_cache(maxsize=1 << 10)
def points(wanted: range) -> int:
    return with_points(wanted)


@lru_cache(maxsize=1 << 10)
def length(suit: str, wanted: range) -> int:
    place = SUITS.index(suit)
    return with_lengths(lambda lengths: lengths[place] in wanted)


@lru_cache(maxsize=1 << 10)
def shape(text: str) -> int:
    """Such as `5332` or `5-4-x-x`, in any order of suits."""
    parts = list(text) if len(text) == len(SUITS) else re.split(f"[{DASHES}]", text)
    wanted = Counter(int(part) for part in parts if part.isdigit())

    def fits(lengths: Lengths) -> bool:
        return all(lengths.count(cards) >= suits for cards, suits in wanted.items())

    return with_lengths(fits)


@lru_cache(maxsize=1 << 10)
def exact_shape(text: str) -> int:
    """Such as `4=4=x=x`, spades first."""
    wanted = {place: int(part) for place, part in enumerate(text.split("=")) if part.isdigit()}
    return with_lengths(lambda lengths: all(lengths[place] == wanted[place] for place in wanted))


@cache
def balanced() -> int:
    return with_lengths(lambda lengths: sorted(lengths) in BALANCED)
