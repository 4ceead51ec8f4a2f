"""The one table of filters. Each asks about the caller: the player whom `stats` goes by.

The options of the commands and the keywords of `stats`, `compare` and `arrays.read` follow from it.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ..batches.columns import Column
from ..batches.walker import Bytes
from ..errors import AuctionError, Option, quoted, within, worded
from ..fields.table import LEAD, PLAYERS, VULNERABLE, AnyField
from ..hands.descriptions import Description, parse_description
from . import facts
from .batch import Batch

Wanted = TypeVar("Wanted")
Fact = TypeVar("Fact")
Suits = Mapping[str, str]  # that the variables of the sequence stand for, as in {"M": "H"}


@dataclass(frozen=True)
class Filter(Generic[Wanted, Fact]):
    name: str
    example: str
    help: str
    parse: Callable[[str], Wanted]  # what the user asks for, as a value that can be pickled
    fact: Callable[[Batch, Bytes], Column[Fact | None]]  # of one seat in each row; None is unknown
    test: Callable[[Wanted, Suits], Callable[[Fact], bool]]
    needs: tuple[AnyField, ...] = ()
    several: bool = False  # values may be given, of which any will do
    is_personal: bool = False  # it asks who plays, which is not the same at two tables


def _parse_hand(text: str) -> Description:
    description = parse_description(text)
    if not description.kinds():
        raise AuctionError(f"no hand fits {quoted(text, 60)}: its terms exclude each other")
    return description


def _hand_test(description: Description, suits: Suits) -> Callable[[int], bool]:
    bits = f"{description.kinds(suits):b}"[::-1]
    return lambda kind: bits[kind : kind + 1] == "1"


def _parse_vulnerable(text: str) -> frozenset[str]:
    words = text.lower().replace(",", " ").split() or [text]
    for word in words:
        if word not in facts.VULNERABLE_SIDES:
            advice = f"use {', '.join(facts.VULNERABLE_SIDES)}, as the caller sees it"
            raise AuctionError(f"{quoted(word)} is no vulnerability: {advice}")
    return frozenset(words)


def _parse_player(text: str) -> str:
    if not text.strip():
        raise AuctionError("the name is empty")
    return facts.plain_name(text)


_EVERY_FILTER: list[Filter[Any, Any]] = [
    Filter(
        "hand",
        example='"15-17 balanced"',
        help="Holds such a hand: 12+, 5+S, 3+M, 5332 or balanced, joined with and, or and not.",
        parse=_parse_hand,
        fact=facts.kinds_of_hands,
        test=_hand_test,
        needs=(LEAD,),
    ),
    Filter(
        "vulnerable",
        example="none,they",
        help="Has one of these: none, we, they, both.",
        parse=_parse_vulnerable,
        fact=facts.vulnerable_sides,
        test=lambda wanted, suits: lambda sides: sides in wanted,
        needs=(VULNERABLE,),
        several=True,
    ),
    Filter(
        "player",
        example="NAME",
        help="Has this whole name, in any case. Give it once for each name.",
        parse=_parse_player,
        fact=facts.player_names,
        test=lambda wanted, suits: lambda name: name == wanted,
        needs=PLAYERS,
        several=True,
        is_personal=True,
    ),
]
FILTERS = {one.name: one for one in _EVERY_FILTER}


@dataclass(frozen=True)
class Wish:
    """A filter, with the values that the user gave it."""

    name: str
    values: tuple[object, ...]

    @property
    def filter(self) -> Filter[object, object]:
        return FILTERS[self.name]

    def test(self, bindings: Iterable[Suits]) -> Callable[[object], bool | None]:
        """Whether a fact fits under any of these; None for one that is unknown."""
        tests = [self.filter.test(value, suits) for suits in bindings for value in self.values]

        def fits(fact: object) -> bool | None:
            return None if fact is None else any(test(fact) for test in tests)

        return fits


def parse_wishes(given: Mapping[str, object]) -> tuple[Wish, ...]:
    """From keywords, each with a value or a list of them."""
    wishes = []
    for name, one in FILTERS.items():
        value = given.get(name)
        if value is None:
            continue
        values = list(value) if isinstance(value, list | tuple | set | frozenset) else [value]
        if len(values) > 1 and not one.several:
            raise AuctionError(worded("{} is given twice: give it once", Option(name)))
        try:
            wishes.append(Wish(name, tuple(one.parse(str(value)) for value in values)))
        except AuctionError as error:
            raise within(Option(name), error) from None
    return tuple(wishes)


def needs_of(wishes: Iterable[Wish]) -> frozenset[AnyField]:
    return frozenset(field for wish in wishes for field in wish.filter.needs)
