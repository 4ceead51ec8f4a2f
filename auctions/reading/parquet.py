"""Parquet: a table like any other. A row's number stands for its line."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from itertools import starmap
from typing import Any

from ..errors import AuctionError, needs_extra
from ..formats import compression_of
from .call_lists import calls_text, without_padding
from .entry import Entries, Note, ReadOptions
from .headers import Fields, find_fields, no_field
from .source import Source

_ROWS_AT_ONCE = 4096
_BUFFER_BYTES = 1 << 20


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Entries | Note]:
    try:
        import pyarrow as pa
        import pyarrow.parquet as pq
    except ImportError:
        raise needs_extra("Parquet", "parquet") from None
    file: Any
    with ExitStack() as stack:
        if os.path.isfile(source.path) and not compression_of(source.path):
            file = stack.enter_context(open(source.path, "rb"))
        else:  # its index is at the end, so a stream must be seen whole
            file = stack.enter_context(tempfile.TemporaryFile())
            file.writelines(piece for piece in source.data() if isinstance(piece, bytes))
        try:
            table = pq.ParquetFile(
                file, buffer_size=_BUFFER_BYTES, pre_buffer=False, page_checksum_verification=True
            )
            if not (fields := find_fields(table.schema_arrow.names, options)):
                raise AuctionError(no_field("column", options.column))
            yield fields.note()
            yield from _entries(table, fields)
        except (pa.ArrowException, OSError, UnicodeError) as error:
            raise AuctionError(f"cannot be read as Parquet: {str(error).strip()}") from None


def _entries(table: Any, fields: Fields) -> Iterator[Entries]:
    places = {*fields.places.values(), *fields.kept} - {None}
    names = [name for place, name in enumerate(fields.names) if place in places]
    first = 1
    for rows in table.iter_batches(_ROWS_AT_ONCE, columns=names, use_threads=False):
        yield _block(range(first, first + len(rows)), rows, fields)
        first += len(rows)


def _block(lines: range, rows: Any, fields: Fields) -> Entries:
    import pyarrow as pa

    columns = dict(zip(rows.schema.names, rows.columns, strict=True))
    broken = [""] * len(lines)

    def auction_in(row: int, cell: object) -> str:
        try:
            return calls_text(cell)
        except AuctionError as error:
            broken[row] = str(error)
            return ""

    def column_at(place: int) -> list[str]:
        column = columns[fields.names[place]]
        with suppress(pa.ArrowException):  # lists, for one, cannot be cast
            return column.cast(pa.string()).fill_null("").to_pylist()  # type: ignore[no-any-return]
        cells = column.to_pylist()
        if place == fields.places["calls"]:
            return list(starmap(auction_in, enumerate(cells)))
        return [", ".join(map(str, c)) if isinstance(c, list) else str(c or "") for c in cells]

    entries = fields.entries(lines, column_at)
    if any(broken):
        entries.columns["broken"] = broken
    if "PAD_" in "".join(entries["calls"]):
        return Entries.of([without_padding(entries.row(row)) for row in range(len(lines))])
    return entries
