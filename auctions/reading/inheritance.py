"""The second table of a match, whose record leaves out what the first has said."""

from collections.abc import Sequence
from dataclasses import replace

from ..batches.columns import Column, Packed
from ..fields.claims import known, read_vulnerable
from ..fields.table import BOARD, DEAL, DEALER, VULNERABLE, AnyField
from .entries import Entries
from .entry import NO_MARKS

_INHERITED: tuple[AnyField, ...] = (BOARD, DEAL, VULNERABLE, DEALER)
_SHORTEST_DEAL = len("N:... - - -")


class Inheritance:
    """Follows one file. An heir states no board, deal or vulnerability, but perhaps a dealer."""

    def __init__(self, wanted: bool) -> None:
        self._wanted = wanted
        self._last: dict[AnyField, str] = {}

    def apply(self, entries: Entries) -> tuple[Entries, int]:
        """The entries, filled in if that is `wanted`; and else how many could have got a deal."""
        if not (self._wanted or self._last.get(DEAL) or DEAL in entries.stated):
            return entries, 0
        columns = {field: entries.says(field) for field in _INHERITED}
        if _shortest(columns[DEAL]) >= _SHORTEST_DEAL and len(entries) - 1 not in entries.marks:
            self._last = {field: cells[-1] for field, cells in columns.items()}
            return entries, 0
        heirs: dict[int, dict[AnyField, str]] = {}
        for row, cells in enumerate(zip(*columns.values(), strict=True)):
            board, deal, vulnerable, dealer = cells
            if entries.marks.get(row, NO_MARKS).broken:  # it may hide another board
                self._last = {}
            elif known(board) or known(deal) or read_vulnerable(vulnerable):
                self._last = dict(zip(columns, cells, strict=True))
            elif known(dealer):
                heirs[row] = {field: text for field, text in self._last.items() if field != DEALER}
            else:
                heirs[row] = self._last
        if self._wanted:
            return _filled_in(entries, heirs), 0
        dealt = [row for row, estate in heirs.items() if known(estate.get(DEAL, ""))]
        return entries, sum(bool(entries.calls[row].strip()) for row in dealt)


def _filled_in(entries: Entries, heirs: dict[int, dict[AnyField, str]]) -> Entries:
    rows = {row: entries.row(row)._replace(stated=estate) for row, estate in heirs.items()}
    originals = list(entries.originals)
    if originals:
        for row, estate in heirs.items():
            tags = {field.pbn: text for field, text in estate.items() if known(text)}
            originals[row] = originals[row]._replace(inherited=originals[row].inherited | tags)
    return replace(entries.revised(rows), originals=originals)


def _shortest(cells: Sequence[str]) -> int:
    if isinstance(cells, Packed):
        return int(cells.sizes().min())
    return min(map(len, cells.values if isinstance(cells, Column) else cells))
