"""The reader of each format. It finds entries and judges nothing; what it cannot read, it marks."""

from collections.abc import Callable, Iterator

from .ben import read_ben
from .csv import read_csv
from .entries import Entries
from .entry import Entry, ReadOptions
from .json import read_json, read_jsonl
from .lin import read_lin
from .notes import Note
from .openspiel import read_openspiel
from .parquet import read_parquet
from .pbn import read_pbn
from .source import Source
from .text import read_text

Found = Entry | Entries | Note

READERS: dict[str, Callable[[Source, ReadOptions], Iterator[Found]]] = {
    "text": read_text,
    "csv": read_csv,
    "tsv": read_csv,
    "jsonl": read_jsonl,
    "pbn": read_pbn,
    "lin": read_lin,
    "json": read_json,
    "ben": read_ben,
    "openspiel": read_openspiel,
    "parquet": read_parquet,
}
