"""The patterns of `--match`, as trackers.

Each call in a pattern is a place, and a set of places is the bits of an integer. The
tracker's state is the places that may read the next call (Glushkov's construction).
"""

from functools import cache, lru_cache, reduce
from itertools import count
from operator import or_
from typing import NamedTuple

from lark import Lark, Token, Transformer_NonRecursive, UnexpectedInput, UnexpectedToken

from ..automata.trackers import Tracker
from ..errors import NotationError
from ..laws.calls import CALLS, LEVELS, STRAINS
from ..laws.rules import read_grammar
from ..values.notation import parse_call

LONGEST_PATTERN = 2000  # characters

_STRAIN_SETS = {"?": STRAINS, "M": ("H", "S"), "m": ("C", "D")}
_AT_END = 1  # the place past the end of the pattern


class _Part(NamedTuple):
    may_be_empty: bool
    first: int
    last: int


class _Places(Transformer_NonRecursive[Token, _Part]):
    """Has a method for each rule of the grammar."""

    def __init__(self) -> None:
        super().__init__()
        self.following = [0]  # for each place, the places that may come next
        self.reading = [0 for _ in CALLS]  # for each call, the places that read it

    def one_call(self, tokens: list[Token]) -> _Part:
        place = 1 << len(self.following)
        self.following.append(0)
        for call in _calls_of(tokens[0]):
            self.reading[call] |= place
        return _Part(False, place, place)

    def any_run(self, _: list[Token]) -> _Part:
        return self.repeat([self.one_call([Token("CALLS", "?")])])

    def repeat(self, parts: list[_Part]) -> _Part:
        self.link(parts[0].last, parts[0].first)
        return parts[0]._replace(may_be_empty=True)

    def choice(self, parts: list[_Part]) -> _Part:
        return _Part(*(reduce(or_, values) for values in zip(*parts, strict=True)))

    def sequence(self, parts: list[_Part]) -> _Part:
        empty, first, last = True, 0, 0
        for part in parts:
            self.link(last, part.first)
            first |= part.first if empty else 0
            last = part.last | (last if part.may_be_empty else 0)
            empty &= part.may_be_empty
        return _Part(empty, first, last)

    def link(self, places: int, following: int) -> None:
        for place in range(places.bit_length()):
            if places >> place & 1:
                self.following[place] |= following


def matching(pattern: str) -> Tracker:
    if len(pattern) > LONGEST_PATTERN:
        raise NotationError(f"a pattern may have at most {LONGEST_PATTERN} characters")
    try:
        tree = _parser().parse(pattern)
    except UnexpectedInput as error:
        raise _explain(pattern, error) from None
    places = _Places()
    whole = places.sequence([places.transform(tree), _Part(False, _AT_END, 0)])

    # Most places lead just to the next, and one shift moves them all.
    in_line = sum(1 << place for place, to in enumerate(places.following) if to == 2 << place)
    reading = [(bits & in_line, bits & ~in_line) for bits in places.reading]

    @cache
    def after_byte(index: int, bits: int) -> int:
        eight = places.following[8 * index : 8 * index + 8]
        return reduce(or_, (to for bit, to in enumerate(eight) if bits >> bit & 1), 0)

    @lru_cache(maxsize=1 << 16)
    def after(read: int) -> int:
        by_bytes = read.to_bytes((read.bit_length() + 7) // 8, "little")
        return reduce(or_, map(after_byte, count(), by_bytes), 0)

    def step(state: int, call: int) -> int | None:
        shifting, branching = reading[call]
        return (state & shifting) << 1 | after(state & branching) or None

    branches = len(places.following) - in_line.bit_count()
    effort = 1 + branches // 16 + len(places.following) // 128
    return Tracker([whole.first], step, lambda state: state & _AT_END or None, effort)


@cache
def _parser() -> Lark:
    return Lark(read_grammar("match.lark"), parser="lalr")


def _calls_of(item: str) -> list[int]:
    if item == "?":
        return list(CALLS)
    if item[0].isalpha():
        return [parse_call(item)]
    levels = LEVELS if item[0] == "?" else [int(item[0])]
    strains = _STRAIN_SETS.get(item[1:], [item[1:]])
    return [parse_call(f"{level}{strain}") for level in levels for strain in strains]


def _explain(pattern: str, error: UnexpectedInput) -> NotationError:
    offset = error.pos_in_stream or 0
    items = "a call, ?, ..., a wildcard such as 2?, ?H or 1M, or ("
    if not isinstance(error, UnexpectedToken):
        problem = f"this is not an item. Items are {items}, with spaces between them"
    elif error.token.type != "$END":
        problem = f"{error.token} cannot stand here"
    else:
        offset = len(pattern)
        unclosed = pattern.count("(") > pattern.count(")")
        problem = "a ( is never closed" if unclosed else f"the pattern needs {items}"
    start = max(offset - 40, 0)
    shown = "".join(c if c.isprintable() else " " for c in pattern[start : offset + 30])
    return NotationError(
        f"character {offset + 1} of the pattern: {problem}\n  {shown}\n  {' ' * (offset - start)}^"
    )
