"""Random boards with results, and what is true of them, apart from the package."""

from pathlib import Path
from random import Random
from typing import NamedTuple

import referee

SEATS = "NESW"
NAMES = ["Alpha", "Bravo", "Charlie", "Delta", "Echo", ""]
# Law 78B: the greatest difference in points for 0 IMPs, for 1 IMP, and so on.
IMP_CEILINGS = [10, 40, 80, 120, 160, 210, 260, 310, 360, 420, 490, 590, 740, 890, 1090, 1290]
IMP_CEILINGS += [1490, 1740, 1990, 2240, 2490, 2990, 3490, 3990]


def imps(difference):
    won = sum(abs(difference) > ceiling for ceiling in IMP_CEILINGS)
    return won if difference > 0 else -won


def score(contract, vulnerable, tricks):
    """For the declarer, a trick at a time."""
    bid, doubled = contract.rstrip("X"), contract.count("X")
    level, strain = int(bid[0]), bid[1:]
    if tricks < level + 6:
        costs = [(100, 200, 400)] + [(100, 300, 600)] * 12
        if not vulnerable:
            costs = [(50, 100, 200)] + [(50, 200, 400)] * 2 + [(50, 300, 600)] * 10
        return -sum(cost[doubled] for cost in costs[: level + 6 - tricks])
    values = [20] * 7 if strain in "CD" else [40 if strain == "NT" else 30] + [30] * 6
    below = sum(values[:level]) * 2**doubled
    over = (values[-1], 100 + 100 * vulnerable, 200 + 200 * vulnerable)[doubled]
    above = (tricks - level - 6) * over + (0, 50, 100)[doubled]
    above += (300, 500)[vulnerable] if below >= 100 else 50
    return below + above + {6: (500, 750), 7: (1000, 1500)}.get(level, (0, 0))[vulnerable]


def points(hand):
    return sum(" JQKA".find(card) for card in hand if card in "JQKA")


def length(hand, suit):
    return len(hand.split(".")["SHDC".index(suit)])


def cards(hand):
    return [s + rank for s, ranks in zip("SHDC", hand.split("."), strict=True) for rank in ranks]


class Board(NamedTuple):
    line: int
    dealer: int
    vulnerable: str
    hands: list
    calls: list
    tricks: int  # 0 is unknown
    lead: str
    names: list

    @property
    def result(self):
        return referee.result(self.calls, SEATS[self.dealer])

    def seat_at(self, place):
        return (self.dealer + place) % 4

    def hand(self, seat):
        """None if it cannot be trusted."""
        _, declarer = self.result
        left = self.hands[(SEATS.index(declarer or "N") + 1) % 4]
        return None if declarer and self.lead and self.lead not in cards(left) else self.hands[seat]

    def is_vulnerable(self, seat):
        return self.vulnerable == "All" or SEATS[seat % 4] in self.vulnerable.replace("None", "")

    def score(self, seat):
        contract, declarer = self.result
        if not declarer:
            return 0
        if not self.tricks or not self.vulnerable:
            return None
        declarer = SEATS.index(declarer)
        won = score(contract, self.is_vulnerable(declarer), self.tricks)
        return won if declarer % 2 == seat % 2 else -won


def random_boards(seed, count, deals=None):
    """With so few deals, each is played at several tables. Small auctions, so that some agree."""
    random, boards = Random(seed), []
    dealing = Random(0)
    stock = [
        (dealing.randrange(4), dealing.choice(["None", "NS", "EW", "All", ""]), hands)
        for hands in [referee.random_deal(dealing) for _ in range(deals or count)]
    ]
    for line in range(2, count + 2):
        dealer, vulnerable, hands = random.choice(stock)
        calls = []
        while not referee.is_over(calls):
            legal = [call for call in referee.CALLS if referee.allows(calls, call)]
            calls.append(random.choice(legal[: random.choice([1, 1, 6, 8])]))
        _, declarer = referee.result(calls, SEATS[dealer])
        leader = SEATS.index(declarer or "N") + random.choice([1] * 9 + [2])
        lead = random.choice(["", *cards(hands[leader % 4])])
        tricks, names = random.choice([0, *range(4, 14)]), random.sample(NAMES, 4)
        boards.append(Board(line, dealer, vulnerable, hands, calls, tricks, lead, names))
    return boards


def save(boards, path):
    lines = ["dealer,vulnerable,deal,auction,tricks,lead,north,east,south,west"]
    for b in boards:
        deal, calls = "N:" + " ".join(b.hands), " ".join(b.calls)
        cells = [SEATS[b.dealer], b.vulnerable, deal, calls, str(b.tricks), b.lead, *b.names]
        lines.append(",".join(cells))
    Path(path).write_text("\n".join(lines) + "\n")
    return boards
