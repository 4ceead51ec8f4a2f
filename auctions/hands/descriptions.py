"""Descriptions of hands, such as `15-17 balanced not 5M`, as sets of kinds.

The whole description is a scope, and so is each `not`. A variable belongs to the outermost scope
in which it stands directly, and that scope fits a hand if some suit for the variable does.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache, reduce
from operator import and_, or_
from types import MappingProxyType

from lark import Token, Tree

from ..errors import NotationError, quoted
from ..spaces.syntax import Notation, branches, strain_named, tokens
from ..spaces.variables import assignments, variable_named, ways_with
from . import terms
from .kinds import HAND_SIZE, every_kind

LONGEST_DESCRIPTION = 500  # characters

_NOTATION = Notation(
    "hand.lark",
    "description",
    examples="a term such as 15-17, 12+, 5+S, 4M, 5332, 4=4=3=2 or balanced",
    longest=LONGEST_DESCRIPTION,
    unknown="this is not",
)
_NO_SUITS: Mapping[str, str] = MappingProxyType({})


@dataclass(frozen=True)
class _Fixed:
    """A term with no variable."""

    kinds: int


@dataclass(frozen=True)
class _Length:
    variable: str
    cards: range


@dataclass(frozen=True)
class _AllOf:
    parts: tuple["_Term", ...]


@dataclass(frozen=True)
class _AnyOf:
    parts: tuple["_Term", ...]


@dataclass(frozen=True)
class _Not:
    part: "_Term"


_Term = _Fixed | _Length | _AllOf | _AnyOf | _Not


@dataclass(frozen=True)
class Description:
    """A text that `parse_description` has read."""

    text: str

    def kinds(self, suits: Mapping[str, str] = _NO_SUITS) -> int:
        """The kinds of hand that fit. `suits` binds a sequence's variables, as in {"M": "H"}."""
        return _kinds(self.text, tuple(suits.items()))


def parse_description(text: str) -> Description:
    if not isinstance(text, str):
        example = "'15-17 balanced'"
        raise NotationError(f"a description is a string such as {example}, not {quoted(text)}")
    _parsed(text)
    return Description(text)


@lru_cache(maxsize=1 << 12)
def _kinds(text: str, suits: tuple[tuple[str, str], ...]) -> int:
    return _with_some_suits(_parsed(text), dict(suits))


def _with_some_suits(scope: _Term, bound: Mapping[str, str]) -> int:
    choices = assignments(frozenset(_variables(scope).union(bound)), ways_with(bound))
    return reduce(or_, [_fitting(scope, suits) for suits in choices], 0)


def _variables(part: _Term) -> set[str]:
    """Those that stand outside any `not`."""
    match part:
        case _Length(variable):
            return {variable}
        case _AllOf(parts) | _AnyOf(parts):
            return set().union(*map(_variables, parts))
    return set()


def _fitting(part: _Term, suits: Mapping[str, str]) -> int:
    match part:
        case _Fixed(kinds):
            return kinds
        case _Length(variable, cards):
            return terms.length(suits[variable], cards)
        case _AllOf(parts):
            return reduce(and_, [_fitting(inner, suits) for inner in parts])
        case _AnyOf(parts):
            return reduce(or_, [_fitting(inner, suits) for inner in parts])
        case _Not(inner):
            return every_kind() & ~_with_some_suits(inner, suits)


@lru_cache(maxsize=1 << 12)
def _parsed(text: str) -> _Term:
    return _part(text, _NOTATION.parse(text))


def _part(text: str, tree: Tree[Token]) -> _Term:
    parts = tuple([_part(text, branch) for branch in branches(tree)])
    match tree.data:
        case "all_of":
            return _AllOf(parts)
        case "any_of":
            return _AnyOf(parts)
        case "negation":
            return _Not(*parts)
        case "balanced":
            return _Fixed(terms.balanced())
        case "unbalanced":
            return _Not(_Fixed(terms.balanced()))
        case "points":
            return _points(text, *tokens(tree))
        case "length":
            return _length(text, *tokens(tree))
    (word,) = tokens(tree)
    meaning = terms.shape if tree.data == "shape" else terms.exact_shape
    if kinds := meaning(str(word)):
        return _Fixed(kinds)
    raise _mistake(text, word, f"no hand is {word}: its four suits have {HAND_SIZE} cards")


def _points(text: str, word: Token, unit: Token | None = None) -> _Term:
    wanted = terms.range_of(word)
    low, high = wanted.start, wanted.stop - 1
    is_pair = not word.isdigit() and not word.endswith("+")
    if is_pair and not unit and low >= high and low + high <= HAND_SIZE:
        as_shape = f"{low}{high}xx" if low < 10 else f"{low}-{high}-x-x"
        as_points = str(low) if low == high else f"{high}-{low}"
        problem = (
            f"{word} may be a shape or points. For the shape write {as_shape}, or "
            f"{low}+x {high}+y to allow longer suits; for points, {as_points} hcp"
        )
        raise _mistake(text, word, problem)
    before = text[: word.start_pos][-1:]
    is_run_on = before.isalnum() or before == "+"  # such as 5+4+ or 5M4, which are about suits
    if is_run_on and not unit:
        raise _mistake(text, word, f"{word} needs a suit after it, or as points a space before it")
    if kinds := terms.points(wanted):
        return _Fixed(kinds)
    raise _mistake(text, word, f"no hand has {word} points{_advice(word)}")


def _length(text: str, word: Token, suit: Token) -> _Term:
    cards = terms.range_of(word)
    first, second = cards.start, cards.stop - 1
    if not word.isdigit() and second <= first <= HAND_SIZE - second:
        problem = (
            f"{word} may mean two suits. Write each on its own, as in {first}M {second}oM "
            f"for both majors, or {first}+x {second}+y for any two"
        )
        raise _mistake(text, word, problem)
    if not cards or cards.start > HAND_SIZE:
        raise _mistake(text, word, f"no hand has {word} cards in a suit{_advice(word)}")
    if strain := strain_named(suit):
        return _Fixed(terms.length(strain, cards))
    return _Length(variable_named(suit), cards)


def _advice(word: str) -> str:
    numbers = terms.range_of(word)
    if numbers or word.endswith("+"):
        return ""
    return f". The lower number comes first: {numbers.stop - 1}-{numbers.start}"


def _mistake(text: str, word: Token, problem: str) -> NotationError:
    return _NOTATION.mistake(text, word.start_pos or 0, problem)
