"""A bounded cache for work on columns, whose cells repeat."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import Any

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
