"""Parquet: a table like any other. A row's number stands for its line."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack
from importlib.util import find_spec
from typing import IO

from ..errors import needs_extra
from ..formats import compression_of
from .entries import Entries
from .entry import ReadOptions
from .notes import Note
from .source import Source


def read_parquet(source: Source, options: ReadOptions) -> Iterator[Entries | Note]:
    if not find_spec("pyarrow"):
        raise needs_extra("Parquet", "parquet")
    from .arrow import read_rows  # pyarrow is an extra, and slow to load

    file: IO[bytes]
    with ExitStack() as stack:
        if os.path.isfile(source.path) and not compression_of(source.path):
            file = stack.enter_context(open(source.path, "rb"))
        else:  # its index is at the end, so a stream must be seen whole
            file = stack.enter_context(tempfile.TemporaryFile())
            file.writelines(piece for piece in source.data() if isinstance(piece, bytes))
        yield from read_rows(file, options)
