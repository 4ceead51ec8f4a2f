"""From decoded JSON objects to entries, a column at a time."""

import json
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import chain, repeat
from types import NoneType
from typing import NamedTuple, cast

from ...batches.columns import Column
from ...errors import AuctionError
from ...fields.table import AnyField, Field
from ..entries import Entries
from ..entry import Marks, ReadOptions
from ..remarks import FileRemark
from .call_lists import unpacked, with_calls
from .headers import LONGEST_OUTER_NAME, Header, find_header, may_be_read, no_auction

_NOT_AN_OBJECT = 'is not a JSON object, such as {"auction": "1C AP"}'
_MOST_LEVELS = 100  # of a value that is read

Object = dict[str, object]
# What a field is read for: None is the auction, a name is kept, and a number is a seat's hand.
_Use = AnyField | str | int | None

_get = cast(Callable[[Object, str | None], object], dict.get)  # no field is named None


class WrittenNumber(str):
    """A number, as it is written."""

    __slots__ = ()


class Undecoded(NamedTuple):
    """Stands for a value that is broken."""

    why: str


def note_on(value: object, options: ReadOptions) -> Iterator[FileRemark]:
    """What an object's fields are taken for."""
    if isinstance(value, dict):
        fields = _opened(value, options)
        if isinstance(header := _header(tuple(fields), options), Header):
            cells = list(fields.values())
            yield header.note(lambda place: _text(cells[place]) or "")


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
    if dict in map(type, chain.from_iterable(map(dict.values, objects))):
        objects = [_opened(fields, options) for fields in objects]
    headers = Column.of(list(map(tuple, objects))).map(lambda names: _header(names, options))
    if any(isinstance(header, Undecoded) for header in headers.values):
        for row, header in enumerate(headers):
            if isinstance(header, Undecoded):
                marks.setdefault(row, Marks(broken=header.why))

    # The objects are read as one table, with a column for each use that any of them has.
    uses = headers.map(_names_by_use)
    table = list(dict.fromkeys([None, *(use for names in uses.values for use in names)]))

    @cache
    def cells_at(place: int) -> list[object]:
        names = uses.map(lambda names: names.get(table[place]))
        each_name = repeat(names.values[0]) if len(names.values) == 1 else names
        return list(map(_get, objects, each_name))

    def column_at(place: int) -> Sequence[str]:
        cells = cells_at(place)
        kinds = set(map(type, cells))
        if kinds == {str}:
            return cast(list[str], cells)
        if table[place] is None:
            return ()  # they are put in below
        texts: Sequence[str | None]
        if kinds <= {str, int, WrittenNumber, NoneType}:
            texts = Column.of(cells).map(_text)
            return cast(Sequence[str], texts)
        texts = list(map(_text, cells))
        for row in (row for row, text in enumerate(texts) if text is None):
            marks[row] = Marks(broken=f"a field is nested more than {_MOST_LEVELS} deep")
        return [text or "" for text in texts]

    fields = {use: at for at, use in enumerate(table) if isinstance(use, Field)}
    kept = {use: at for at, use in enumerate(table) if isinstance(use, str)}
    seats = [at for at, use in enumerate(table) if isinstance(use, int)]
    entries = replace(Header((), 0, fields, kept, seats).entries(lines, column_at), marks=marks)
    return unpacked(entries if entries.calls else with_calls(entries, cells_at(0)))


def _opened(fields: Object, options: ReadOptions) -> Object:
    """With what may be read of the objects inside it, under dotted names."""
    opened = dict(fields)
    waiting = [(name, value) for name, value in fields.items() if isinstance(value, dict)]
    for outer, inside in waiting:
        if len(outer) <= LONGEST_OUTER_NAME:
            for inner, value in inside.items():
                name = f"{outer}.{inner}"
                if isinstance(value, dict):
                    waiting.append((name, value))
                if may_be_read(name, options):
                    opened.setdefault(name, value)
    return opened


@lru_cache(maxsize=64)
def _header(names: tuple[str, ...], options: ReadOptions) -> Header | Undecoded:
    try:
        header = find_header(names, options)
    except AuctionError as error:
        return Undecoded(error.for_command)
    return header or Undecoded(no_auction("field", options.column).for_command)


def _names_by_use(header: Header | Undecoded) -> dict[_Use, str]:
    if isinstance(header, Undecoded):
        return {}
    places: list[tuple[_Use, int]] = [(None, header.key)]
    places += [*header.fields.items(), *header.kept.items(), *enumerate(header.seats)]
    return {use: header.names[place] for use, place in places}


def _text(value: object) -> str | None:
    """None for a value that is nested too deeply."""
    if value is None or isinstance(value, str):
        return str(value or "")
    try:
        return _spelt(value, _MOST_LEVELS)
    except RecursionError:
        return None


def _spelt(value: object, levels: int) -> str:
    """As `json.dumps` has it, but with each number as it was written."""
    if levels < 0:
        raise RecursionError
    if isinstance(value, list):
        return "[" + ", ".join([_spelt(item, levels - 1) for item in value]) + "]"
    if isinstance(value, dict):
        pairs = [f"{json.dumps(name)}: {_spelt(item, levels - 1)}" for name, item in value.items()]
        return "{" + ", ".join(pairs) + "}"
    return value if isinstance(value, WrittenNumber) else json.dumps(value)
