"""Many rows at once, from their columns. `rows.row_line` is the definition."""

import json
from collections.abc import Iterator, Mapping, Sequence
from typing import cast

from ..batches.columns import Column
from .rows import Cell, csv_cell

# Text made of only these stands as it is, in CSV and between the quotes of JSON.
_PLAIN = bytes(range(ord(" "), ord("~") + 1)).translate(None, b',"\\?=+-@')
_ROWS_FOR_A_TEXT = 8  # to make one more text costs as much as one more piece in so many rows


def column_lines(columns: Mapping[str, Column[Cell]], format: str) -> bytes:
    """A line is made of pieces, and neighbouring pieces are joined beforehand where that pays."""
    rows = len(next(iter(columns.values())))
    pieces: list[Column[str]] = []
    for piece in _pieces(columns, format, rows):
        if pieces and (joined := _joined(pieces[-1], piece)):
            pieces[-1] = joined
        else:
            pieces.append(piece)
    in_order = [""] * (rows * len(pieces))
    for place, piece in enumerate(pieces):
        in_order[place :: len(pieces)] = piece.cells()
    return "".join(in_order).encode()


def _pieces(columns: Mapping[str, Column[Cell]], format: str, rows: int) -> Iterator[Column[str]]:
    """The cells, and what stands around them."""
    for place, (name, column) in enumerate(columns.items()):
        if format == "csv":
            yield Column.repeating("," if place else "", rows)
        else:
            yield Column.repeating(f"{', ' if place else '{'}{json.dumps(name)}: ", rows)
        yield Column(column.codes, _spelt(column.values, format))
    yield Column.repeating("\n" if format == "csv" else "}\n", rows)


def _joined(left: Column[str], right: Column[str]) -> Column[str] | None:
    """None if that takes too many texts."""
    if left.codes is right.codes and len(left.values) == len(right.values):
        return Column(left.codes, list(map(str.__add__, left.values, right.values)))
    if len(left.values) * len(right.values) * _ROWS_FOR_A_TEXT > len(left):
        return None
    texts = [one + other for one in left.values for other in right.values]
    if len(left.values) == 1:
        return Column(right.codes, texts)
    if len(right.values) == 1:
        return Column(left.codes, texts)
    return Column(left.codes * len(right.values) + right.codes, texts)


def _spelt(values: Sequence[Cell], format: str) -> Sequence[str]:
    kinds = set(map(type, values))
    if kinds == {int}:
        return list(map(repr, values))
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
