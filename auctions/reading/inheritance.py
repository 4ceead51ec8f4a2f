"""The second table of a match, whose record leaves out what the first has said."""

from .claims import known, read_vulnerable
from .entry import Entries

INHERITED = ("board", "deal", "vulnerable")
_NOTHING = ("", "", "")
_SHORTEST_DEAL = len("N:... - - -")


class Inheritance:
    """Follows one file. It marks the heirs, and fills them in if that is `wanted`."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted
        self._last: tuple[str, ...] = _NOTHING

    def apply(self, entries: Entries) -> None:
        if not self._last[1] and "deal" not in entries and not self._wanted:
            return
        columns, broken = [entries[name] for name in INHERITED], entries["broken"]
        if min(map(len, columns[1])) >= _SHORTEST_DEAL and not broken[-1]:
            self._last = tuple(column[-1] for column in columns)
            return
        rows, heirs = list(zip(*columns, strict=True)), [False] * len(entries)
        for index, (board, deal, vulnerable) in enumerate(rows):
            if broken[index]:  # it may hide another board
                self._last = _NOTHING
            elif known(board) or known(deal) or read_vulnerable(vulnerable):
                self._last = rows[index]
            elif self._wanted:
                rows[index], heirs[index] = self._last, True
            else:
                heirs[index] = bool(known(self._last[1]))
        entries.columns.update(zip(INHERITED, zip(*rows, strict=True), strict=True), heir=heirs)
