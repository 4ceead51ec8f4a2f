"""From Arrow's columns to ours, without a Python string for each cell."""

from collections.abc import Iterator, Sequence
from typing import IO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from ..batches.columns import Column, Lines
from ..errors import AuctionError
from .call_lists import unpacked, with_calls
from .entries import Entries
from .entry import ReadOptions
from .fields import DEAL
from .headers import Header, find_header, no_auction
from .notes import Note

_ROWS_AT_ONCE = 16384
_BUFFER_BYTES = 1 << 20


def read_rows(file: IO[bytes], options: ReadOptions) -> Iterator[Entries | Note]:
    try:
        table = pq.ParquetFile(
            file, buffer_size=_BUFFER_BYTES, pre_buffer=False, page_checksum_verification=True
        )
        if not (header := find_header(table.schema_arrow.names, options)):
            raise AuctionError(no_auction("column", options.column))
        yield header.note()
        names = [header.names[place] for place in sorted(header.places)]
        first = 1
        for rows in table.iter_batches(_ROWS_AT_ONCE, columns=names, use_threads=False):
            yield _entries(range(first, first + len(rows)), rows, header)
            first += len(rows)
    except (pa.ArrowException, OSError, UnicodeError) as error:
        raise AuctionError(f"cannot be read as Parquet: {str(error).strip()}") from None


def _entries(lines: range, rows: pa.RecordBatch, header: Header) -> Entries:
    columns = dict(zip(rows.schema.names, rows.columns, strict=True))

    def column_at(place: int) -> Sequence[str]:
        column = columns[header.names[place]]
        try:
            texts = column.cast(pa.string())
        except pa.ArrowException:  # lists, for one, cannot be cast
            return () if place == header.key else list(map(_text, column.to_pylist()))
        seldom_repeats = place in (header.key, header.fields.get(DEAL))
        return _as_lines(texts) if seldom_repeats else _as_column(texts)

    entries = header.entries(lines, column_at)
    if not entries.calls:
        entries = with_calls(entries, columns[header.names[header.key]].to_pylist())
    return unpacked(entries)


def _text(cell: object) -> str:
    return ", ".join(map(str, cell)) if isinstance(cell, list) else str(cell or "")


def _as_column(texts: pa.Array) -> Column[str]:
    coded = texts.dictionary_encode(null_encoding="encode")
    codes = np.frombuffer(coded.indices.buffers()[1], np.int32, len(coded))
    return Column(codes.astype(np.intp), [text or "" for text in coded.dictionary.to_pylist()])


def _as_lines(texts: pa.Array) -> Sequence[str]:
    ended = pc.binary_join_element_wise(texts, _NOTHING, _LINE_FEED, null_handling="replace")
    _, offsets, data = ended.buffers()
    size = np.frombuffer(offsets, np.int32)[len(ended)]
    lines = Lines(data[:size].to_pybytes())
    return lines if len(lines) == len(texts) else _as_column(texts)  # a cell may have several lines


def _scalar(text: bytes) -> pa.Scalar:
    """`pa.scalar` would first load pandas, if that is installed."""
    offsets = np.array([0, len(text)], np.int32)
    return pa.StringArray.from_buffers(1, pa.py_buffer(offsets), pa.py_buffer(text))[0]


_NOTHING, _LINE_FEED = _scalar(b""), _scalar(b"\n")
