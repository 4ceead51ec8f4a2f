"""Reading files and folders of any format."""

import os
from collections.abc import Callable, Iterable, Iterator

from ..errors import AuctionError, quoted
from ..formats import READABLE, format_of
from ..laws.seats import Seat
from ..values.auction import Auction
from .csv import read_table
from .json import read_jsonl
from .judging import judge
from .lin import read_lin
from .pbn import read_pbn
from .record import Entry, ReadOptions, Record, Skipped
from .source import Source, check_encoding
from .text import read_text

Path = str | os.PathLike[str]
Example = Path | Auction | Record
Examples = Example | Iterable[Example]

_READERS: dict[str, Callable[[Iterator[str], ReadOptions], Iterator[Entry | Skipped]]] = {
    "text": read_text,
    "csv": read_table,
    "tsv": read_table,
    "jsonl": read_jsonl,
    "pbn": read_pbn,
    "lin": read_lin,
}


def read(
    path: Path,
    *,
    format: str | None = None,
    column: str | None = None,
    encoding: str = "utf-8",
    dealer: str | None = None,
    fill_passes: bool = False,
    partial: bool = False,
) -> Iterator[Record]:
    """The judged records of a file, a folder or `-`, lazily.

    A broken record is a record like any other. A file that cannot be opened raises
    `OSError`, and one that cannot be read on raises `AuctionError`.
    """
    if format is not None and format not in READABLE:
        raise AuctionError(f"cannot read the format {quoted(format)}: use {', '.join(READABLE)}")
    check_encoding(encoding)
    seat = None if dealer is None else Seat(dealer)
    options = ReadOptions(format, column, encoding, seat, fill_passes, partial)
    found = (item for file in files_in(os.fspath(path)) for item in scan(file, options))
    return (item for item in found if isinstance(item, Record))


def files_in(path: str) -> Iterator[str]:
    """The path itself or, for a folder, the files below it that we can read, by name."""
    if path == "-" or not os.path.isdir(path):
        yield path
        return
    try:
        names = sorted(os.listdir(path))
    except OSError:
        yield path  # whoever reads it meets the same error, and reports it
        return
    for name in names:
        child = os.path.join(path, name)
        if name.startswith("."):
            continue
        if not os.path.isdir(child):
            if format_of(name) in READABLE:
                yield child
        elif not os.path.islink(child):
            yield from files_in(child)


def scan(path: str, options: ReadOptions) -> Iterator[Record | Skipped]:
    """The records of one file, and counts of those that need no record."""
    reader = _READERS.get(options.format or format_of(path) or "text")
    if reader is None:
        raise AuctionError(f"{path}: an array is read with numpy.load and auctions.arrays")
    source = Source(path, options.encoding)
    try:
        for item in reader(iter(source), options):
            yield item if isinstance(item, Skipped) else judge(item, path, options)
    except AuctionError as error:
        raise AuctionError(f"{path}: {error}") from None
    if source.damage:
        raise AuctionError(f"{path}: cannot be read to its end: {source.damage}")


def complete_auctions(examples: Examples) -> Iterator[Auction]:
    """The complete, faultless auctions among files, records and auctions."""
    for example in (
        [examples] if isinstance(examples, str | os.PathLike | Auction | Record) else examples
    ):
        if isinstance(example, Auction):
            if example.is_complete:
                yield example
        elif isinstance(example, Record):
            if example.status == "complete" and example.auction:
                yield example.auction
        else:
            yield from complete_auctions(read(example))
