"""Rows as CSV and JSON Lines, and users' text made harmless."""

import csv
import json
from collections.abc import Iterable, Mapping
from types import SimpleNamespace
from typing import Any

from ..memo import Memo

Row = Mapping[str, str | int | float | None]

_FORMULA_STARTS = {"=", "+", "-", "@"}
_SELDOM_REPEATED = ("auction", "board", "deal")
_PRINTABLE = bytes(range(ord(" "), ord("~") + 1))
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


def column_lines(columns: Mapping[str, list[Any]], format: str) -> bytes:
    """The fast path of `row_line`: a line for each row of some columns."""
    rows = len(next(iter(columns.values())))
    pieces = [","] * (2 * len(columns) * rows + 1)
    for place, (name, column) in enumerate(columns.items()):
        if format != "csv":
            opening = ", " if place else "}\n{"
            pieces[2 * place : -1 : 2 * len(columns)] = [f"{opening}{json.dumps(name)}: "] * rows
        elif not place:
            pieces[: -1 : 2 * len(columns)] = ["\n"] * rows
        pieces[2 * place + 1 :: 2 * len(columns)] = _cells(name, column, format)
    pieces[0], pieces[-1] = pieces[0].lstrip("}\n"), "\n" if format == "csv" else "}\n"
    return "".join(pieces).encode() if rows else b""


def _cells(name: str, column: list[Any], format: str) -> list[str]:
    if name == "line":
        return list(map(str, column))
    if name not in _SELDOM_REPEATED or not all(column):
        return _CELL[format, name == "fault"].each(column)
    if format != "csv":
        return list(map(json.encoder.encode_basestring_ascii, column))
    text = "".join(column)
    plain = not any(mark in text for mark in (",", '"', *_FORMULA_STARTS))
    plain = plain and text.isascii() and not text.encode().translate(None, _PRINTABLE)
    return column if plain else _CELL[format, False].each(column)


# One for flags apart, as a dict takes True for 1.
_CELL = {
    (format, flags): Memo(json.dumps if format != "csv" else lambda c: csv_line([c, 0])[:-3])
    for format in ("csv", "jsonl")
    for flags in (False, True)
}


def _text_cell(text: str) -> str:
    text = printable(text)
    # A spreadsheet shows a cell as text when it starts with an apostrophe.
    return "'" + text if text.lstrip()[:1] in _FORMULA_STARTS and text != "-" else text


def _other_cell(value: object) -> object:
    return "true" if value is True else "false" if value is False else value
