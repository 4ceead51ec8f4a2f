"""Parquet: a table like any other. A row's number stands for its line."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from typing import Any

from ..errors import AuctionError, needs_extra
from ..formats import compression_of
from .entry import Entries, Note, ReadOptions
from .fields import Fields, find_fields, no_field
from .json import without_padding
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
        columns = dict(zip(rows.schema.names, map(_texts, rows.columns), strict=True))
        by_place = [columns.get(name, []) for name in fields.names]
        entries = fields.entries(range(first, first + len(rows)), by_place.__getitem__)
        if "PAD_" in "".join(entries["calls"]):
            entries = Entries.of([without_padding(entries.row(i)) for i in range(len(rows))])
        yield entries
        first += len(rows)


def _texts(column: Any) -> list[str]:
    import pyarrow as pa

    try:
        return column.cast(pa.string()).fill_null("").to_pylist()  # type: ignore[no-any-return]
    except pa.ArrowException:  # such as lists of calls
        cells = column.to_pylist()
        return [", ".join(map(str, c)) if isinstance(c, list) else str(c or "") for c in cells]
