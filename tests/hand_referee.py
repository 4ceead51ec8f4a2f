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


def random_description(random, depth=3):
    """A tree of tuples."""
    kind = random.choice(["and", "and", "or", "not", "term"]) if depth else "term"
    if kind == "not":
        return kind, random_description(random, depth - 1)
    if kind != "term":
        return kind, random_description(random, depth - 1), random_description(random, depth - 1)
    low, more = random.randint(0, 5), random.choice([0, 1, 2, 40])
    suit = random.choice(["S", "H", "D", "C", "M", "M", "oM", "m", "om", "x", "x", "y", "z"])
    return random.choice(
        [
            ("points", 3 * low, 3 * low + 2 * more),
            *[("length", low, low + more, suit)] * 4,
            ("shape", random.choice(["4432", "54xx", "44xx", "1xxx", "6322"])),
            ("exact", random.choice(["4xxx", "x3x2", "4333"])),
            ("balanced",),
        ]
    )


def spell(tree, inside="or"):
    """With no more parentheses than it needs."""
    kind, *rest = tree
    if kind == "not":
        return "not " + spell(rest[0], kind)
    if kind in ("and", "or"):
        text = (" " if kind == "and" else " or ").join(spell(part, kind) for part in rest)
        return text if inside in ("or", kind) else f"({text})"
    if kind in ("points", "length"):
        low, high, *suit = rest
        upper = "+" if high >= 40 else f"-{high}" if high > low else ""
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
    return [tree[3]] if tree[0] == "length" and tree[3] not in "SHDC" else []


def _holds(tree, hand, suits):
    held = list(lengths(hand).values())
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
        case "exact", shape:
            return all(want in ("x", str(n)) for want, n in zip(shape, held, strict=True))
        case "shape", shape:
            return any(_holds(("exact", order), hand, suits) for order in permutations(shape))
    return min(held) >= 2 and held.count(2) <= 1
