"""What each item of a sequence means.

M, m, x, y and z can stand for suits in 96 ways. Each way is a bit, and a set of them an
integer: for every call, an item says in which ways the call fits it.
"""

import re
from functools import cache, lru_cache
from itertools import permutations, product
from typing import Any, NamedTuple

from lark import Token

from ..laws.calls import BIDS, CALLS, NAMES, STRAINS
from ..values.spellings import ALL_PASS, EMOJI_MARKS, WORDS, plain_word
from .syntax import MAJORS, MINORS, bids_of, mistake, parse, strain_named

LONGEST_SEQUENCE = 500  # characters

_WAYS = [
    dict(zip(["M", "oM", "m", "om", "x", "y", "z"], (*majors, *minors, *suits), strict=True))
    for majors, minors, suits in product(
        permutations(MAJORS), permutations(MINORS), permutations(MINORS + MAJORS, 3)
    )
]
EVERY_WAY = (1 << len(_WAYS)) - 1
_ITEMS = "a call, ?, ..., or such as 2?, ?H, 2HS, 2H/3C, 2H+, 1M, 2oM, 1x or 1step"


class Option(NamedTuple):
    """One alternative of an item."""

    name: str  # in our spelling
    ways: tuple[int, ...] = (0,) * len(CALLS)  # by call
    steps: int = 0

    def fits(self, call: int, last_bid: int) -> int:
        if self.steps:
            return EVERY_WAY if last_bid and call == last_bid + self.steps else 0
        return self.ways[call]


class Item(NamedTuple):
    options: tuple[Option, ...]
    theirs: bool
    after_gap: bool

    @property
    def is_all_pass(self) -> bool:
        return self.options == (ALL_PASSES,)

    def __str__(self) -> str:
        name = "/".join(option.name for option in self.options)
        return f"({name})" if self.theirs else name


def fixed(name: str, calls: Any) -> Option:
    return Option(name, tuple(EVERY_WAY * (call in calls) for call in CALLS))


ALL_PASSES = Option("AP")


@lru_cache(maxsize=8)
def parse_items(text: str) -> tuple[Item, ...]:
    """A `...` at the end says nothing, and is dropped."""
    items: list[Item] = []
    after_gap = False
    parts: Any = parse(text, "sequence.lark", "sequence", _ITEMS, LONGEST_SEQUENCE).children
    for part in parts:
        for item in part.children:
            options = tuple(_option(text, word) for word in item.children)
            if (items and items[-1].is_all_pass) or (ALL_PASSES in options and options[1:]):
                problem = "AP must stand last, and alone"
                raise mistake(text, item.children[0].start_pos, "sequence", problem)
            items.append(Item(options, part.data == "theirs", after_gap))
            after_gap = False
        after_gap = part.data == "gap"
    return tuple(items)


def spell_items(items: tuple[Item, ...]) -> str:
    return "-".join("...-" * item.after_gap + str(item) for item in items) or "..."


def _option(text: str, word: Token) -> Option:
    if option := _meaning(str(word)):
        return option
    advice = f"Items are {_ITEMS}, with dashes between them"
    if strain_named(word):
        advice = "An alternative has its own level, as in 2H/2S, or write 2HS"
    raise mistake(text, word.start_pos or 0, "sequence", f"this is not an item. {advice}")


@cache
def _meaning(word: str) -> Option | None:
    plain = plain_word(word)
    if plain in ("?", "ANY"):
        return fixed("?", CALLS)
    if (call := WORDS.get(plain)) is not None:
        return ALL_PASSES if call == ALL_PASS else fixed(NAMES[call], [call])
    if steps := re.fullmatch("([1-9][0-9]?)STEPS?", plain):
        return Option(f"{steps[1]}step{'s' * (steps[1] != '1')}", steps=int(steps[1]))
    if word.endswith("+") and (lowest := _meaning(word[:-1])):
        if lowest.name[-1] == "+" or not any(lowest.ways) or any(lowest.ways[: BIDS.start]):
            return None
        ways = [0]
        for call in CALLS:
            ways.append(ways[-1] | lowest.ways[call])
        return Option(lowest.name + "+", tuple(ways[1:]))
    return _bids(word[0], word[1:]) if re.match("[1-7?].", word) else None


def _bids(level: str, rest: str) -> Option | None:
    suit = rest[:-1].lower() + rest[-1] if rest[-1] in "Mm" else rest.lower()
    if suit in _WAYS[0]:
        ways = [0 for _ in CALLS]
        for bit, way in enumerate(_WAYS):
            for bid in bids_of(level, (way[suit],)):
                ways[bid] |= 1 << bit
        return Option(level + suit, tuple(ways))
    if rest == "?":
        return fixed(level + rest, bids_of(level, STRAINS))
    letters = [rest] if strain_named(rest) else re.findall(f"(?i)NT|.[{EMOJI_MARKS}]?", rest)
    named = set(map(strain_named, letters))
    strains = tuple(strain for strain in STRAINS if strain in named)
    return None if None in named else fixed(level + "".join(strains), bids_of(level, strains))
