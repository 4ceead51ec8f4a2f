"""Rows as CSV and JSON Lines, and users' text made harmless."""

import csv
import json
import sys
from collections.abc import Iterable, Mapping
from functools import lru_cache
from types import SimpleNamespace
from typing import Any

from ..memo import Coded, Memo

Row = Mapping[str, str | int | float | None]

_FORMULA_STARTS = {"=", "+", "-", "@"}
_SELDOM_REPEATED = ("auction", "deal")
_SAMPLE = 200  # if so many cells all differ, the column is not worth remembering
_KEY_BYTES = 8
_SAFE = bytes(range(ord(" "), ord("~") + 1)).translate(None, b',"?=+-@')
_CSV = csv.writer(SimpleNamespace(write=str), lineterminator="\n")  # gives back what it writes


def printable(text: str) -> str:
    """The text with control characters spelt out, so that no terminal obeys them."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\xa0" else ascii(c)[1:-1] for c in text)


def csv_line(cells: Iterable[object]) -> str:
    line: str = _CSV.writerow(
        [_text_cell(c) if isinstance(c, str) else _other_cell(c) for c in cells]
    )
    return line


def row_line(row: Row, format: str) -> str:
    return csv_line(row.values()) if format == "csv" else json.dumps(row) + "\n"


def column_lines(
    columns: Mapping[str, list[Any] | Coded], format: str, instead: Mapping[int, str] | None = None
) -> bytes:
    """The fast path of `row_line`: a line for each row of some columns, or the one `instead`.

    Between the columns of free text, all that is constant or coded becomes one piece of a line.
    """
    rows = max(len(c.numbers if isinstance(c, Coded) else c) for c in columns.values())
    layout: list[list[str]] = []
    between: list[str | Coded] = []
    for place, (name, column) in enumerate(columns.items()):
        opening = ("{", ", ")[bool(place)] + f"{json.dumps(name)}: "
        between.append("," * bool(place) if format == "csv" else opening)
        if isinstance(column, Coded):
            between.append(column)
        elif rows and column[0] is column[-1] and column.count(column[0]) == rows:
            between += _CELL[format].each(column[:1])
        else:
            layout += _joined(between, rows, format), _cells(name, column, format)
            between = []
    layout.append(_joined([*between, "\n" if format == "csv" else "}\n"], rows, format))

    pieces, width = [""] * (rows * len(layout)), len(layout)
    for place, cells in enumerate(layout):
        pieces[place::width] = cells
    for row, line in (instead or {}).items():
        pieces[row * width : (row + 1) * width] = [line, *[""] * (width - 1)]
    return "".join(pieces).encode()


def _joined(parts: list[str | Coded], rows: int, format: str) -> list[str]:
    coded = [part for part in parts if isinstance(part, Coded)]
    pattern = tuple(part.meaning if isinstance(part, Coded) else part for part in parts)
    if not coded:
        return _spelling(pattern, format).each([0]) * rows
    keys = bytearray(rows * _KEY_BYTES)  # the numbers of a row, as one integer
    for place, part in enumerate(coded):
        keys[place::_KEY_BYTES] = part.numbers
    return _spelling(pattern, format).each(memoryview(keys).cast("Q").tolist())


@lru_cache(maxsize=16)
def _spelling(pattern: tuple[str | Memo, ...], format: str) -> Memo:
    def spelt(key: int) -> str:
        numbers, cell = iter(key.to_bytes(_KEY_BYTES, sys.byteorder)), _CELL[format].each
        return "".join(
            p if isinstance(p, str) else cell(p.each([next(numbers)]))[0] for p in pattern
        )

    return Memo(spelt)


def _cells(name: str, column: list[Any], format: str) -> list[str]:
    if type(column[0]) is int:
        return repr(column)[1:-1].split(", ")
    if name not in _SELDOM_REPEATED and len(set(column[:_SAMPLE])) < _SAMPLE:
        return _CELL[format].each(column)
    if format != "csv":
        quote = json.encoder.encode_basestring_ascii
        return ["null" if cell is None else quote(cell) for cell in column]
    texts = column if all(column) else [cell or "" for cell in column]
    unsafe = "".join(texts).encode(errors="replace").translate(None, _SAFE)
    return _CELL[format].each(column) if unsafe else texts


_CELL = {"csv": Memo(lambda cell: csv_line([cell, 0])[:-3]), "jsonl": Memo(json.dumps)}


def starts_formula(text: str) -> bool:
    return text.lstrip()[:1] in _FORMULA_STARTS and text != "-"


def _text_cell(text: str) -> str:
    text = printable(text)
    # A spreadsheet shows a cell as text when it starts with an apostrophe.
    return "'" + text if starts_formula(text) else text


def _other_cell(value: object) -> object:
    return "true" if value is True else "false" if value is False else value
