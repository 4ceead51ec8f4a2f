"""Many rows at once, from their columns. `rows.row_line` is the definition."""

import json
from collections.abc import Mapping, Sequence
from typing import cast

from ..batches.columns import Column
from .rows import Cell, csv_cell

# Text made of only these stands as it is, in CSV and between the quotes of JSON.
_PLAIN = bytes(range(ord(" "), ord("~") + 1)).translate(None, b',"\\?=+-@')
_FEW_VALUES = 64  # are spelt one by one, and joined with their neighbours


def column_lines(columns: Mapping[str, Column[Cell]], format: str) -> bytes:
    """Neighbouring columns of few values become one piece of a line."""
    rows = len(next(iter(columns.values())))
    pieces: list[Sequence[str]] = []
    waiting = Column.repeating("" if format == "csv" else "{", rows)
    for place, (name, column) in enumerate(columns.items()):
        lead = "" if format == "csv" else f"{json.dumps(name)}: "
        if place:
            lead = ("," if format == "csv" else ", ") + lead
        spelt = _spelt(column.values, format)
        if len(spelt) <= _FEW_VALUES and len(waiting.values) <= _FEW_VALUES:
            led = Column(column.codes, [lead + text for text in spelt])
            waiting = waiting.zip(led).map("".join)
        else:
            pieces.append(_followed_by(waiting, lead).cells())
            pieces.append(Column(column.codes, spelt).cells())
            waiting = Column.repeating("", rows)
    pieces.append(_followed_by(waiting, "\n" if format == "csv" else "}\n").cells())

    in_order = [""] * (rows * len(pieces))
    for place, cells in enumerate(pieces):
        in_order[place :: len(pieces)] = cells
    return "".join(in_order).encode()


def _followed_by(column: Column[str], more: str) -> Column[str]:
    return column.map(lambda text: text + more)


def _spelt(values: Sequence[Cell], format: str) -> Sequence[str]:
    kinds = set(map(type, values))
    if kinds == {int}:
        return list(map(str, values))
    if not kinds <= {str, type(None)}:
        return list(map(csv_cell if format == "csv" else json.dumps, values))
    texts = cast(Sequence[str | None], values)
    if format != "csv":
        quote = json.encoder.encode_basestring_ascii
        return ["null" if text is None else quote(text) for text in texts]
    plain = [text or "" for text in texts]
    if "".join(plain).encode(errors="replace").translate(None, _PLAIN):
        return list(map(csv_cell, plain))
    return plain
