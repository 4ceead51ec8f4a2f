"""Rows as CSV and JSON Lines, and users' text made harmless."""

import csv
import json
from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Any

from ..memo import Memo

Row = Mapping[str, str | int | float | None]

_FORMULA_STARTS = {"=", "+", "-", "@"}
_SELDOM_REPEATED = ("auction", "deal")
_SAMPLE = 200  # if so many cells all differ, the column is not worth remembering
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
    columns: Mapping[str, list[Any]], format: str, instead: Mapping[int, str] | None = None
) -> bytes:
    """The fast path of `row_line`: a line for each row of some columns, or the one `instead`."""
    rows = len(next(iter(columns.values())))
    layout: list[list[str]] = []  # what is the same in every row, and what is not, in turn
    same = "" if format == "csv" else "{"
    for name, column in columns.items():
        same += "" if format == "csv" else f"{json.dumps(name)}: "
        if rows and column[0] is column[-1] and column.count(column[0]) == rows:
            same += _CELL[format].each(column[:1])[0]
        else:
            layout += [same] * rows, _cells(name, column, format)
            same = ""
        same += "," if format == "csv" else ", "
    layout.append([same[:-1] + "\n" if format == "csv" else same[:-2] + "}\n"] * rows)

    pieces, width = [""] * (rows * len(layout)), len(layout)
    for place, cells in enumerate(layout):
        pieces[place::width] = cells
    for row, line in (instead or {}).items():
        pieces[row * width : (row + 1) * width] = [line, *[""] * (width - 1)]
    return "".join(pieces).encode()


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


def _text_cell(text: str) -> str:
    text = printable(text)
    # A spreadsheet shows a cell as text when it starts with an apostrophe.
    return "'" + text if text.lstrip()[:1] in _FORMULA_STARTS and text != "-" else text


def _other_cell(value: object) -> object:
    return "true" if value is True else "false" if value is False else value
