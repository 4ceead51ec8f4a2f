"""The Laws, stated plainly and apart from the package. Auctions are lists of names."""

BIDS = [f"{level}{strain}" for level in "1234567" for strain in ("C", "D", "H", "S", "NT")]
CALLS = ["P", "X", "XX", *BIDS]
HEIGHT = {bid: height for height, bid in enumerate(BIDS, 1)}


def is_over(calls):
    return len(calls) >= 4 and calls[-3:] == ["P", "P", "P"]


def allows(calls, call):
    if is_over(calls):
        return False
    if call == "P":
        return True
    if call in HEIGHT:
        return HEIGHT[call] > next((HEIGHT[bid] for bid in reversed(calls) if bid in HEIGHT), 0)
    actions = [index for index, made in enumerate(calls) if made != "P"]
    if not actions or (len(calls) - actions[-1]) % 2 == 0:
        return False
    return calls[actions[-1]] in HEIGHT if call == "X" else calls[actions[-1]] == "X"


def first_fault(calls):
    return next((i + 1 for i, call in enumerate(calls) if not allows(calls[:i], call)), None)


def is_complete(calls):
    return first_fault(calls) is None and is_over(calls)


def result(calls, dealer="N"):
    """The contract and the declarer."""
    bids = [(index, call) for index, call in enumerate(calls) if call in BIDS]
    if not bids:
        return "Pass", None
    last, bid = bids[-1]
    doubling = "XX" if "XX" in calls[last:] else "X" if "X" in calls[last:] else ""
    first = next(i for i, call in bids if call[1:] == bid[1:] and (last - i) % 2 == 0)
    return bid + doubling, "NESW"[("NESW".index(dealer) + first) % 4]


def every_auction(bids, non_bids=("P", "X", "XX"), calls=()):
    """In rank order."""
    calls = list(calls)
    if is_over(calls):
        yield calls
        return
    for call in (*non_bids, *bids):
        if allows(calls, call):
            yield from every_auction(bids, non_bids, [*calls, call])


def random_auction(random):
    calls = []
    while not is_over(calls):
        legal = [call for call in CALLS if allows(calls, call)]
        calls.append(random.choice(legal[: random.choice([1, 2, 3, 8, len(legal)])]))
    return calls


def damaged(calls, random):
    """With a call put in, changed or taken out. That may leave it legal."""
    index = random.randrange(len(calls))
    new = [random.choice(CALLS[: random.choice([3, len(CALLS)])])]
    middle = random.choice([new + calls[index : index + 1], new, []])
    return calls[:index] + middle + calls[index + 1 :]


def mixed_auctions(random, count):
    """Half legal and half damaged."""
    legal = [random_auction(random) for _ in range(count)]
    return [damaged(calls, random) if i % 2 else calls for i, calls in enumerate(legal)]


def random_deal(random):
    """The hands from North, as PBN writes them."""
    cards = random.sample(range(52), 52)
    hands = [sorted(cards[seat::4]) for seat in range(4)]
    return [
        ".".join("".join("AKQJT98765432"[c % 13] for c in hand if c // 13 == s) for s in range(4))
        for hand in hands
    ]
