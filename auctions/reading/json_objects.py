"""From decoded JSON objects to entries, a column at a time."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import repeat
from types import NoneType
from typing import NamedTuple, cast

from ..batches.columns import Column
from ..errors import AuctionError
from .call_lists import unpacked, with_calls
from .entries import Entries
from .entry import Marks, ReadOptions
from .fields import AnyField
from .headers import Header, find_header, no_auction
from .notes import Note

_NOT_AN_OBJECT = 'is not a JSON object, such as {"auction": "1C AP"}'

Object = dict[str, object]


class Undecoded(NamedTuple):
    """Stands for a value that is broken."""

    why: str


def note_on(value: object, options: ReadOptions) -> Iterator[Note]:
    """What an object's fields are taken for."""
    if isinstance(value, dict) and isinstance(header := _header(tuple(value), options), Header):
        yield header.note()


def entries_of(
    lines: Sequence[int], values: list[object], options: ReadOptions, what: str
) -> Entries:
    """`what` names a value in a message. Each object goes by the names of its own fields."""
    marks: dict[int, Marks] = {}
    if set(map(type, values)) != {dict}:
        for row, value in enumerate(values):
            if not isinstance(value, dict):
                why = value.why if isinstance(value, Undecoded) else f"{what} {_NOT_AN_OBJECT}"
                marks[row] = Marks(broken=why)
        values = [{} if row in marks else value for row, value in enumerate(values)]
    objects = cast(list[Object], values)
    headers = Column.of(list(map(tuple, objects))).map(lambda names: _header(names, options))
    if any(isinstance(header, Undecoded) for header in headers.values):
        for row, header in enumerate(headers):
            if isinstance(header, Undecoded):
                marks.setdefault(row, Marks(broken=header.why))

    # The objects are read as one table, with a column for each use that any of them has.
    uses = headers.map(_names_by_use)
    table = list(dict.fromkeys([None, *(use for names in uses.values for use in names)]))

    def cells_at(place: int) -> list[object]:
        names = uses.map(lambda names: names.get(table[place], ""))
        each_name = repeat(names.values[0]) if len(names.values) == 1 else names
        cells = list(map(dict.get, objects, each_name))
        if "" in names.values:  # an object may well have a field of that name
            cells = [cell if name else None for cell, name in zip(cells, names, strict=True)]
        return cells

    def column_at(place: int) -> Sequence[str]:
        cells = cells_at(place)
        kinds = set(map(type, cells))
        if kinds == {str}:
            return cast(list[str], cells)
        if table[place] is None:
            return ()
        if kinds <= {str, int, NoneType}:
            return Column.of(cells).map(_text)
        return list(map(_text, cells))

    fields = {use: at for at, use in enumerate(table) if not isinstance(use, str | None)}
    kept = {use: at for at, use in enumerate(table) if isinstance(use, str)}
    entries = Header((), 0, fields, kept).entries(lines, column_at)
    entries = replace(entries, marks=marks)
    return unpacked(entries if entries.calls else with_calls(entries, cells_at(0)))


@lru_cache(maxsize=64)
def _header(names: tuple[str, ...], options: ReadOptions) -> Header | Undecoded:
    try:
        header = find_header(names, options)
    except AuctionError as error:
        return Undecoded(error.for_command)
    return header or Undecoded(no_auction("field", options.column).for_command)


def _names_by_use(header: Header | Undecoded) -> dict[AnyField | str | None, str]:
    """The use is a field, a name to keep, or None for the auction."""
    if isinstance(header, Undecoded):
        return {}
    places: list[tuple[AnyField | str | None, int]] = [(None, header.key)]
    places += [*header.fields.items(), *header.kept.items()]
    return {use: header.names[place] for use, place in places}


def _text(value: object) -> str:
    if isinstance(value, str):
        return value
    return "" if value is None else json.dumps(value)
