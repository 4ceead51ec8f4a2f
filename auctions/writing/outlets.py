"""Pouring auctions into a destination, in the format that its name or the user asks for."""

import tempfile
from collections.abc import Callable, Iterable

from ..errors import AuctionError, quoted
from ..formats import WRITABLE, format_of
from ..reading.record import Record
from ..spaces.stream import Stream
from ..values.auction import Auction
from .destination import Destination
from .npy import Npy
from .pbn import Pbn
from .renderer import Renderer, Text
from .table import Table

_SPOOL_BYTES = 1 << 20


def choose_format(path: str, format: str | None) -> str:
    if format is None:
        format = format_of(path)
        return format if format and format in WRITABLE else "text"
    if format not in WRITABLE:
        raise AuctionError(f"cannot write the format {quoted(format)}: use {', '.join(WRITABLE)}")
    return format


def make_renderer(format: str, longest: Callable[[], int], with_records: bool = False) -> Renderer:
    match format:
        case "text":
            return Text()
        case "pbn":
            return Pbn()
        case "npy":
            return Npy(longest())
        case _:
            return Table(format, with_records)


def pour_stream(stream: Stream, renderer: Renderer, destination: Destination) -> None:
    """The fast path: a block at a time."""
    destination.write_head(renderer.head(stream.left))
    for block in stream.blocks():
        destination.write(renderer.block(block, stream.dealer), len(block.endings.words))
    destination.flush()


def pour_each(
    items: Iterable[tuple[Auction, Record | None]], renderer: Renderer, destination: Destination
) -> None:
    """The plain path: any auctions, one by one."""
    rendered = (renderer.one(auction, record) for auction, record in items)
    if not renderer.needs_count:
        destination.write_head(renderer.head(0))
        for data in rendered:
            destination.write(data, 1)
    else:
        # The count comes first, so the rows, which are all of one size, wait on disk.
        with tempfile.SpooledTemporaryFile(_SPOOL_BYTES) as spool:
            count = size = 0
            for data in rendered:
                count, size = count + 1, spool.write(data)
            destination.write_head(renderer.head(count))
            spool.seek(0)
            for _ in range(count):
                destination.write(spool.read(size), 1)
    destination.flush()
