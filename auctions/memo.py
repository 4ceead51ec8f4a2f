"""A bounded cache for work on columns, whose cells repeat."""

from collections.abc import Callable, Iterable
from typing import Any


class Memo(dict[Any, Any]):
    """A function of one cell, which a column can be mapped through at the speed of a dict."""

    _MOST, _LONGEST = 20_000, 200

    def __init__(self, function: Callable[[Any], Any]) -> None:
        self.function = function

    def __missing__(self, cell: Any) -> Any:
        value = self.function(cell)
        if len(self) == self._MOST:
            self.clear()
        if len(str(cell)) < self._LONGEST:
            self[cell] = value
        return value

    def each(self, cells: Iterable[Any]) -> list[Any]:
        return list(map(self.__getitem__, cells))
