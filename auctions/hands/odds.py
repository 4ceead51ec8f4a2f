"""The hands that fit a description, counted exactly."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from ..errors import NotationError, quoted
from ..values.deal import CARDS, Deal
from .descriptions import parse_description
from .kinds import HAND_SIZE, kind_of_hand, kinds_in

ALL_HANDS = comb(CARDS, HAND_SIZE)


@dataclass(frozen=True)
class Hands:
    """The hands that fit a description.

    >>> notrump = Hands("15-17 balanced")
    >>> notrump.count, round(float(notrump.probability), 4)
    (30897212184, 0.0487)
    >>> "AKQ2.K73.J52.Q84" in notrump
    True
    """

    __module__ = "auctions.hands"

    description: str

    def __post_init__(self) -> None:
        parse_description(self.description)

    def __str__(self) -> str:
        return self.description

    @property
    def count(self) -> int:
        return sum(kind.hands for kind in kinds_in(_kinds(self)))

    @property
    def probability(self) -> Fraction:
        return Fraction(self.count, ALL_HANDS)

    def __contains__(self, hand: str) -> bool:
        """Whether a hand fits. It is spelt as in PBN, spades first."""
        deal = Deal.parse(f"N:{hand} - - -")
        if deal is None:
            shown = quoted(hand)
            raise NotationError(f"{shown} is not a hand of 13 cards, such as AKQ2.K73.J52.Q84")
        return bool(_kinds(self) >> kind_of_hand(deal.hands[0]) & 1)


def counts_by_points(hands: Hands) -> dict[int, int]:
    """The fewest points first."""
    counts: Counter[int] = Counter()
    for kind in kinds_in(_kinds(hands)):
        counts[kind.points] += kind.hands
    return dict(sorted(counts.items()))


def counts_by_shape(hands: Hands) -> dict[str, int]:
    """The commonest first."""
    counts: Counter[tuple[int, ...]] = Counter()
    for kind in kinds_in(_kinds(hands)):
        counts[tuple(sorted(kind.lengths, reverse=True))] += kind.hands
    ordered = sorted(counts, key=lambda lengths: (-counts[lengths], lengths))
    return {"-".join(map(str, lengths)): counts[lengths] for lengths in ordered}


def _kinds(hands: Hands) -> int:
    return parse_description(hands.description).kinds()
