"""The second table of a match, whose record leaves out what the first has said."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..batches.columns import Column, Packed, Rows
from ..fields.claims import known
from ..fields.table import BOARD, DEAL, DEALER, VULNERABLE, AnyField
from ..values.spellings import vulnerability_of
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
        rows = _rows_that_matter(entries)
        heirs: dict[int, dict[AnyField, str]] = {}
        taken = [_cells_at(column, rows) for column in columns.values()]
        for row, *cells in zip(rows.tolist(), *taken, strict=True):
            board, deal, vulnerable, dealer = cells
            if entries.marks.get(row, NO_MARKS).broken:  # it may hide another board
                self._last = {}
            elif known(board) or known(deal) or known(vulnerable) or vulnerability_of(vulnerable):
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


def _rows_that_matter(entries: Entries) -> Rows:
    """Those that may be heirs or broken, the one before each, and the last."""
    is_own = Column.of(entries.says(BOARD)).flags(known)
    if not is_own.all():
        is_own |= _sizes(entries.says(DEAL)) >= _SHORTEST_DEAL
    is_own[list(entries.marks)] = False
    next_is_own = np.append(is_own[1:], False)
    return np.flatnonzero(~(is_own & next_is_own))


def _sizes(cells: Sequence[str]) -> Rows:
    if isinstance(cells, Packed):
        return cells.sizes()
    return np.fromiter(map(len, cells), np.intp, len(cells))


def _cells_at(cells: Sequence[str], rows: Rows) -> Sequence[str]:
    if isinstance(cells, Column | Packed):
        return cells.take(rows)
    return [cells[row] for row in rows.tolist()]
