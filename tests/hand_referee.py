"""Random descriptions of hands, each with a plain predicate, apart from the package."""

from itertools import permutations

PACK = [suit + rank for suit in "SHDC" for rank in "AKQJT98765432"]
FAMILIES = [(("M", "oM"), "HS"), (("m", "om"), "CD"), (("x", "y", "z"), "CDHS")]


def random_hand(random):
    """As in PBN. Some suits get extra weight, so that long ones are common."""
    weights = {suit: random.choice([1, 1, 1, 3]) for suit in "SHDC"}
    cards = sorted(PACK, key=lambda card: random.random() / weights[card[0]])[:13]
    return ".".join("".join(card[1] for card in cards if card[0] == suit) for suit in "SHDC")


def points(hand):
    return sum("JQKA".find(rank) + 1 for rank in hand)


def lengths(hand):
    return dict(zip("SHDC", map(len, hand.split(".")), strict=True))


def random_description(random, depth=3, with_cards=False):
    """A tree of tuples. Without `with_cards` it asks only about points and lengths."""
    kind = random.choice(["and", "and", "or", "not", "term"]) if depth else "term"
    if kind == "not":
        return kind, random_description(random, depth - 1, with_cards)
    if kind != "term":
        return kind, *(random_description(random, depth - 1, with_cards) for _ in "ab")
    low, more = random.randint(0, 5), random.choice([0, 1, 2, 40])
    suit = random.choice(["S", "H", "D", "C", "M", "M", "oM", "m", "om", "x", "x", "y", "z"])
    if with_cards and random.random() < 0.7:
        return _random_term_of_cards(random, suit)
    return random.choice(
        [
            ("points", 3 * low, 3 * low + 2 * more),
            *[("length", low, low + more, suit)] * 4,
            ("shape", random.choice(["4432", "54xx", "44xx", "1xxx", "6322"])),
            ("exact", random.choice(["4xxx", "x3x2", "4333"])),
            ("balanced",),
        ]
    )


def _random_term_of_cards(random, suit):
    other = random.choice([one for one in ("S", "H", "C", "oM", "y") if one != suit])
    measure, in_suit, in_hand = random.choice(
        [
            ("hcp", 4, 12),
            ("of AKQ", 2, 4),
            ("of AQJT", 2, 5),
            ("aces", 1, 2),
            ("kings", 1, 2),
            ("controls", 2, 5),
            ("losers", 2, 9),
            ("with length", 4, 14),
            ("with shortness", 4, 14),
        ]
    )
    low, more = random.randint(0, in_suit), random.choice([0, 1, 40])
    whole = random.randint(in_hand // 2, in_hand)
    return random.choice(
        [
            *[("measure", low, low + more, suit, measure)] * 2,
            *[("measure", whole, whole + more, None, measure)] * 2,
            ("cards", suit, random.choice(["A", "KQ", "JT", "T"])),
            ("stopper", suit),
            ("longest", suit),
            ("more", suit, other),
            random.choice([("semi-balanced",), ("quiet",)]),
        ]
    )


def measured(measure, holding):
    """Of one suit, card by card."""
    high = sum("JQKA".find(rank) + 1 for rank in holding)
    if measure == "losers":
        winners = [rank for rank, needs in (("A", 1), ("K", 2), ("Q", 3)) if len(holding) >= needs]
        return min(len(holding), 3) - sum(rank in holding for rank in winners)
    if measure == "with length":
        return high + len(holding[4:])
    if measure == "with shortness":
        return high + {0: 3, 1: 2, 2: 1}.get(len(holding), 0)
    counted = {"hcp": "AAAAKKKQQJ", "controls": "AAK", "aces": "A", "kings": "K"}
    return sum(counted.get(measure, measure[3:]).count(rank) for rank in holding)


def spell(tree, inside="or"):
    """With no more parentheses than it needs."""
    kind, *rest = tree
    if kind == "not":
        return "not " + spell(rest[0], kind)
    if kind in ("and", "or"):
        text = (" " if kind == "and" else " or ").join(spell(part, kind) for part in rest)
        return text if inside in ("or", kind) else f"({text})"
    forms = {"cards": "{1} in {0}", "stopper": "stopper in {}", "longest": "longest {}"}
    if form := (forms | {"more": "more {} than {}"}).get(kind):
        return form.format(*rest)
    if kind in ("points", "length", "measure"):
        low, high, *suit = rest
        upper = "+" if high >= 40 else f"-{high}" if high > low else ""
        if kind == "measure":
            return f"{low}{upper} {suit[1]}" + (f" in {suit[0]}" if suit[0] else "")
        return f"{low}{upper}{''.join(suit)}"
    return "=".join(rest[0]) if kind == "exact" else rest[0] if rest else kind


def fits(tree, hand, suits):
    """Whether some suits for the variables outside the `not`s make it true."""
    free = [name for name in _variables(tree) if name not in suits]
    if not free:
        return _holds(tree, hand, suits)
    names, choices = next(family for family in FAMILIES if free[0] in family[0])
    if len(choices) == 2:
        pairs = [dict(zip(names, pair, strict=True)) for pair in permutations(choices)]
        return any(fits(tree, hand, suits | pair) for pair in pairs)
    taken = [suits.get(name) for name in names]
    return any(fits(tree, hand, suits | {free[0]: suit}) for suit in choices if suit not in taken)


def _variables(tree):
    if tree[0] in ("and", "or"):
        return _variables(tree[1]) + _variables(tree[2])
    if tree[0] == "not":
        return []
    return [name for name in tree[1:] if any(name in names for names, _ in FAMILIES)]


def _holds(tree, hand, suits):
    held = list(lengths(hand).values())
    holdings = dict(zip("SHDC", hand.split("."), strict=True))
    holdings |= {name: holdings[suit] for name, suit in suits.items()}
    match tree:
        case "and", one, other:
            return _holds(one, hand, suits) and _holds(other, hand, suits)
        case "or", one, other:
            return _holds(one, hand, suits) or _holds(other, hand, suits)
        case "not", inner:
            return not fits(inner, hand, suits)
        case "points", low, high:
            return low <= points(hand) <= high
        case "length", low, high, suit:
            return low <= lengths(hand)[suits.get(suit, suit)] <= high
        case "measure", low, high, suit, measure:
            parts = [holdings[suit]] if suit else hand.split(".")
            return low <= sum(measured(measure, part) for part in parts) <= high
        case "cards", suit, ranks:
            return set(ranks) <= set(holdings[suit])
        case "stopper", suit:
            guarded = ("A", 1), ("K", 2), ("Q", 3), ("J", 4)
            return any(rank in holdings[suit] and len(holdings[suit]) >= n for rank, n in guarded)
        case "longest", suit:
            return len(holdings[suit]) == max(held)
        case "more", suit, other:
            return len(holdings[suit]) > len(holdings[other])
        case ("semi-balanced",):
            return min(held) >= 2 and max(held) <= 6
        case ("quiet",):
            return points(hand) <= 11 and max(held) <= 5 and held.count(5) <= 1
        case "exact", shape:
            return all(want in ("x", str(n)) for want, n in zip(shape, held, strict=True))
        case "shape", shape:
            return any(_holds(("exact", order), hand, suits) for order in permutations(shape))
    return min(held) >= 2 and held.count(2) <= 1
