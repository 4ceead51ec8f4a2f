"""Rows as CSV and JSON Lines, and users' text made harmless."""

import csv
import json
from collections.abc import Iterable, Mapping
from types import SimpleNamespace

Row = Mapping[str, str | int | float | None]

_FORMULA_STARTS = {"=", "+", "-", "@"}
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


def _text_cell(text: str) -> str:
    text = printable(text)
    # A spreadsheet shows a cell as text when it starts with an apostrophe.
    return "'" + text if text.lstrip()[:1] in _FORMULA_STARTS and text != "-" else text


def _other_cell(value: object) -> object:
    return "true" if value is True else "false" if value is False else value
