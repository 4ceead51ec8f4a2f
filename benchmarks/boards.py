"""Boards as they are bid and played at the table, for the archives of `archives.py`.

The calls owe nothing to the cards. But their shares are near those of tournaments: auctions
repeat, have about eleven calls, and one in eight starts 1NT and a pass. The play follows suit.
"""

from dataclasses import dataclass

import numpy as np

SEATS = "NESW"
SUITS = "SHDC"
RANKS = "AKQJT98765432"
BIDS = [f"{level}{strain}" for level in range(1, 8) for strain in ("C", "D", "H", "S", "NT")]
OPENING_SHARES = [20, 19, 13, 14, 17, 2, 3, 3, 3, 2, 1, 1, 1, 1]  # 1C to 3S
FINAL_BIDS = ["1NT", "2H", "2S", "3C", "3D", "3H", "3NT", "4H", "4S", "5D", "6H"]
FINAL_SHARES = [8, 8, 9, 5, 5, 6, 22, 14, 14, 4, 5]
STEPS = [1, 1, 1, 2, 2, 3, 3, 4, 5, 5, 6, 9]


@dataclass(frozen=True)
class Bidding:
    """`bid` is empty if the board is passed out. `declarer` counts from the dealer."""

    calls: list
    bid: str = ""
    doubling: str = ""
    declarer: int = 0


def bidding(random):
    calls = []
    while len(calls) < 4 and random.random() < (0.52 if len(calls) < 3 else 0.06):
        calls.append("P")
    if len(calls) == 4:
        return Bidding(calls)
    (height,) = random.choices(range(len(OPENING_SHARES)), OPENING_SHARES)
    goal = BIDS.index(*random.choices(FINAL_BIDS, FINAL_SHARES))
    opener = bidder = len(calls)
    urges = {opener % 2: 0.93, 1 - opener % 2: random.choice([0, 0, 0.45, 0.6])}
    calls.append(BIDS[height])
    doubling = ""
    while calls[-3:] != ["P"] * 3:
        turn, chance = len(calls), random.random()
        urge = urges[turn % 2] * (1 if height < goal else 0.12)
        if chance >= urge or height == len(BIDS) - 1:
            calls.append("P")
        elif (turn - bidder) % 2 and not doubling and chance < urge / 3:
            doubling = "X"
            calls.append(doubling)
        elif (turn - bidder) % 2 == 0 and doubling == "X" and chance < urge / 12:
            doubling = "XX"
            calls.append(doubling)
        else:
            height = min(height + random.choice(STEPS), goal if height < goal else len(BIDS) - 1)
            bidder, doubling = turn, ""
            calls.append(BIDS[height])
    side = range(bidder % 2, len(calls), 2)
    named = next(n for n in side if calls[n] in BIDS and calls[n][1:] == BIDS[height][1:])
    return Bidding(calls, BIDS[height], doubling, named % 4)


def damaged(calls, random):
    """The calls with a slip of the operator's: a pass too few or too many, or a wrong call."""
    return random.choice([calls[:-1], [*calls, "P"], ["X", *calls], [*calls[:-3], "1C", "1C"]])


def deals(count, seed):
    """Random deals from North, such as `AKQ2.K73.J52.Q84 T9.…`."""
    hand_of_card = np.tile(np.arange(52, dtype=np.int16) % 4, (count, 1))
    hand_of_card = np.random.default_rng(seed).permuted(hand_of_card, axis=1)
    letters = np.frombuffer((".".join([RANKS] * 4) + " ").encode() * 4, np.uint8)
    suit_size, hand_size = len(RANKS) + 1, len(letters) // 4
    place_in_hand = np.array([s * suit_size + r for s in range(4) for r in range(13)], np.int16)
    separators = np.tile(np.arange(13, len(letters) - 1, suit_size, dtype=np.int16), (count, 1))
    places = np.sort(np.hstack([hand_of_card * hand_size + place_in_hand, separators]))
    return [row.tobytes().decode() for row in letters[places]]


def vulnerability(board):
    """By Law 2: 0 for none, 1 for North-South, 2 for East-West and 3 for both."""
    return (board - 1 + (board - 1) // 4) % 4


def play(deal, declarer, bid, random):
    """The 13 tricks, each as its leader, its cards in the order of play, and its winner."""
    hands = [dict(zip(SUITS, map(list, hand.split(".")), strict=True)) for hand in deal.split()]
    trumps, leader, tricks = bid[1], (declarer + 1) % 4, []
    for _ in range(13):
        cards = []
        for turn in range(4):
            hand = hands[(leader + turn) % 4]
            if cards and hand[cards[0][0]]:
                suit = cards[0][0]
            else:
                suit = random.choice([suit for suit in SUITS if hand[suit]])
            cards.append(suit + hand[suit].pop(int(random.random() * len(hand[suit]))))
        powers = [(c[0] == trumps, c[0] == cards[0][0], -RANKS.index(c[1])) for c in cards]
        winner = (leader + powers.index(max(powers))) % 4
        tricks.append((leader, cards, winner))
        leader = winner
    return tricks


def taken(tricks, declarer):
    return sum(winner % 2 == declarer % 2 for _, _, winner in tricks)
