"""How the missing cards of a suit divide between the two hidden hands."""

from dataclasses import dataclass
from fractions import Fraction
from math import comb

from ..errors import AuctionError

_HAND = 13  # cards in a hand, and in a suit


@dataclass(frozen=True, slots=True)
class Split:
    """A division, the number of ways in which it arises, and its probability.

    >>> splits(5)[0]
    Split(left=3, right=2, count=44616, probability=Fraction(78, 115))
    """

    __module__ = "auctions.hands"

    left: int
    right: int
    count: int
    probability: Fraction

    def __str__(self) -> str:
        return f"{self.left}-{self.right}"


def splits(missing: int, vacant: tuple[int, int] | None = None) -> list[Split]:
    """The possible splits, the most even first, and both ways round as one.

    With the `vacant` places of the left and right hand, each way has its own row, and
    the left hand's cards descend.

    >>> [(str(split), split.probability) for split in splits(2)]
    [('1-1', Fraction(13, 25)), ('2-0', Fraction(12, 25))]
    """
    left, right = (_HAND, _HAND) if vacant is None else vacant
    if not 0 <= missing <= _HAND:
        raise AuctionError(f"a suit has {_HAND} cards, so from 0 to {_HAND} can be missing")
    if not (0 <= left <= _HAND and 0 <= right <= _HAND):
        raise AuctionError(f"a hand has {_HAND} cards, so from 0 to {_HAND} vacant places")
    if missing > left + right:
        raise AuctionError(f"{missing} cards do not fit into {left} and {right} vacant places")

    ways = {held: comb(left, held) * comb(right, missing - held) for held in range(missing, -1, -1)}
    if vacant is None:
        longer = range((missing + 1) // 2, missing + 1)
        ways = {held: sum(ways[n] for n in {held, missing - held}) for held in longer}
    total = comb(left + right, missing)
    return [
        Split(n, missing - n, count, Fraction(count, total)) for n, count in ways.items() if count
    ]
