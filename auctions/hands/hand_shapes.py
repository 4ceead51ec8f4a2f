"""Hand shapes: how many there are, how likely each is, and which are flatter than which."""

import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb, factorial, perm, prod

from ..errors import AuctionError, NotationError, Wordings, quoted, worded

MOST_CARDS = 10_000
MOST_LISTED_SUITS = 10_000
MOST_LISTED = 100_000


@dataclass(frozen=True, slots=True, init=False)
class Shape:
    """A hand's suit lengths, in any order: `Shape("4-4-3-2")` or `Shape([2, 4, 3, 4])`.

    Its pack has as many cards in each suit as the hand has in all.

    >>> Shape("4-3-3-3").count, Shape("4-4-3-2").flatter
    (66905856160, (Shape('4-3-3-3'),))
    """

    __module__ = "auctions.hands"

    _held: tuple[int, ...]  # without the voids, of which there may be thousands
    suits: int

    def __init__(self, lengths: str | Iterable[int]) -> None:
        if isinstance(lengths, str) and len(lengths) == 4 and lengths.isdigit():
            raise NotationError(f"{quoted(lengths)} is ambiguous: write {'-'.join(lengths)}")
        try:
            if isinstance(lengths, str):
                lengths = [int(part) for part in lengths.split("-")]
            ordered = sorted(map(operator.index, lengths), reverse=True)
        except (TypeError, ValueError):
            ordered = []
        if not ordered or ordered[-1] < 0:
            raise NotationError(f"{quoted(lengths)} is not a shape, such as 4-4-3-2")
        object.__setattr__(self, "_held", tuple(filter(None, ordered)))
        object.__setattr__(self, "suits", len(ordered))

    @property
    def lengths(self) -> tuple[int, ...]:
        """The suit lengths, longest first."""
        return self._held + (0,) * (self.suits - len(self._held))

    @property
    def cards(self) -> int:
        return sum(self._held)

    @property
    def count(self) -> int:
        """The number of hands of this shape."""
        alike = prod(map(factorial, Counter(self._held).values()))
        holdings = _binomials(self.cards)
        return perm(self.suits, len(self._held)) // alike * prod(holdings[n] for n in self._held)

    @property
    def probability(self) -> Fraction:
        return Fraction(self.count, _all_hands(self.suits, self.cards))

    @property
    def flatter(self) -> tuple["Shape", ...]:
        """The shapes that are directly flatter: no shape lies between them and this one."""
        lengths = self._held + (0,) * (len(self._held) < self.suits)
        found = []
        for giver, length in enumerate(lengths[:-1]):
            # The last of equal suits gives a card to the first that is shorter by two or more.
            # A shape lies between unless they are neighbours or end up equal.
            taker = next((i for i in range(giver, len(lengths)) if lengths[i] <= length - 2), 0)
            direct = taker == giver + 1 or (taker and lengths[taker] == length - 2)
            if direct and lengths[giver + 1] < length:
                moved = list(lengths)
                moved[giver] -= 1
                moved[taker] += 1
                found.append(_shape(tuple(filter(None, moved)), self.suits))
        return tuple(found)

    def is_flatter_than(self, other: "Shape | str") -> bool:
        """Whether moving cards to shorter suits turns `other` into this shape.

        Of some pairs, such as 5-4-4-0 and 6-3-2-2, neither is flatter.
        """
        other = Shape(other) if isinstance(other, str) else other
        if (self.suits, self.cards) != (other.suits, other.cards):
            raise AuctionError(f"{self} and {other} differ in their numbers of suits or cards")
        sums = accumulate(self._held), accumulate(other._held)
        return self != other and all(map(operator.le, *sums))

    def __str__(self) -> str:
        return ("-".join(map(str, self._held)) + "-0" * (self.suits - len(self._held))).lstrip("-")

    def __repr__(self) -> str:
        return f"Shape({str(self)!r})"


def count_shapes(suits: int = 4, cards: int = 13) -> int:
    """The number of shapes, without listing them.

    >>> count_shapes()
    39
    """
    *_, total = _counts_by_suits(suits, cards)
    return total


def shapes(suits: int = 4, cards: int = 13) -> list[Shape]:
    """Every shape, the most likely first.

    >>> shapes()[:2]
    [Shape('4-4-3-2'), Shape('5-3-3-2')]
    """
    if suits > MOST_LISTED_SUITS or any(n > MOST_LISTED for n in _counts_by_suits(suits, cards)):
        limit = f"a listing may have {MOST_LISTED:,} shapes of {MOST_LISTED_SUITS:,} suits at most"
        counter = Wordings("`count_shapes()`", "--count")
        raise AuctionError(worded("{}. For the number of shapes, use {}", limit, counter))
    listed = (_shape(held, suits) for held in _partitions(cards, suits, cards))
    return sorted(listed, key=lambda shape: (-shape.count, shape._held))


def _counts_by_suits(suits: int, cards: int) -> Iterator[int]:
    """The number of shapes with 0, 1, 2, ... suits, until more suits add none."""
    if suits < 1 or not 0 <= cards <= MOST_CARDS:
        raise AuctionError(f"a hand has at least 1 suit, and from 0 to {MOST_CARDS:,} cards")
    counts = [1] + [0] * cards  # by the number of cards
    yield counts[cards]
    for suit in range(1, min(suits, cards) + 1):
        # A hand has a void, and so one suit fewer, or a card in every suit, which we take away.
        for held in range(suit, cards + 1):
            counts[held] += counts[held - suit]
        yield counts[cards]


def _partitions(cards: int, suits: int, longest: int) -> Iterator[tuple[int, ...]]:
    if cards == 0:
        yield ()
        return
    shortest = -(-cards // suits)
    for length in range(shortest, min(cards, longest) + 1):
        for rest in _partitions(cards - length, suits - 1, length):
            yield length, *rest


def _shape(held: tuple[int, ...], suits: int) -> Shape:
    shape = object.__new__(Shape)
    object.__setattr__(shape, "_held", held)
    object.__setattr__(shape, "suits", suits)
    return shape


@lru_cache(maxsize=4)
def _binomials(n: int) -> list[int]:
    return list(accumulate(range(n), lambda ways, k: ways * (n - k) // (k + 1), initial=1))


@lru_cache(maxsize=4)
def _all_hands(suits: int, cards: int) -> int:
    return comb(suits * cards, cards)
