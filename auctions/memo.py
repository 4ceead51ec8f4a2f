"""Work on columns whose cells repeat: a bounded cache, and columns of small numbers."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any, NamedTuple

_MOST = 20_000
_LONGEST = 200


class Memo:
    """A function of one cell, which a whole column goes through at the speed of a dict."""

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self._function = function
        self._known: dict[Any, Any] = {}

    def each(self, cells: Sequence[Any]) -> list[Any]:
        if len(cells) < 2:  # itemgetter would give no tuple
            return list(map(self._function, cells))
        pick, known = itemgetter(*cells), self._known
        try:
            return list(pick(known))
        except KeyError:
            new = set(cells).difference(known)
        known.update(zip(new, map(self._function, new), strict=True))
        if len(known) > _MOST or max(map(len, map(str, new)), default=0) > _LONGEST:
            self._known = {}
        return list(pick(known))


class Coded(NamedTuple):
    """A column as a byte for each cell, and what the bytes mean."""

    numbers: bytes
    meaning: Memo

    def cells(self) -> list[Any]:
        return self.meaning.each(self.numbers)
