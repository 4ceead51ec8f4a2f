"""Many rows at once, from their columns. `rows.row_line` is the definition."""

import json
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from types import NoneType
from typing import cast

import msgspec

from ..batches.columns import Column
from .rows import Cell, csv_cell

# Text made of only these stands as it is in CSV.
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
            yield Column(column.codes, _as_csv(column.values))
        else:
            yield Column.repeating(f"{', ' if place else '{'}{json.dumps(name)}: ", rows)
            yield Column(column.codes, _as_json(column.values))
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


def _as_json(values: Sequence[Cell]) -> Sequence[str]:
    """msgspec spells them as `json` does, but for floats and for what `json` must escape."""
    if float not in set(map(type, values)):
        with suppress(UnicodeEncodeError):  # a lone surrogate
            lines = msgspec.json.Encoder().encode_lines(values)
            if lines.isascii() and b"\x7f" not in lines:
                return lines.decode().split("\n")[:-1]
    return list(map(json.dumps, values))


def _as_csv(values: Sequence[Cell]) -> Sequence[str]:
    kinds = set(map(type, values))
    if kinds == {int}:
        return _as_json(values)  # which spells them alike, and sooner than `str`
    if kinds <= {str, NoneType}:
        texts = [text or "" for text in cast(Sequence[str | None], values)]
        if not "".join(texts).encode(errors="replace").translate(None, _PLAIN):
            return texts
    return list(map(csv_cell, values))
