"""`write`: auctions to a file."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor, ProcessPoolExecutor
from contextlib import nullcontext

from more_itertools import peekable

from ..errors import AuctionError
from ..reading.record import Record
from ..spaces.space import Space, longest_in, stream_of
from ..spaces.stream import Stream
from ..values.auction import Auction
from .destination import Destination
from .disk_space import check_file_room
from .outlets import choose_format, make_renderer, pour_each, pour_stream
from .parts import Parts


def write(
    auctions: Space | Iterable[Auction | Record | str],
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    parts: int | None = None,
    executor: Executor | None = None,
) -> int:
    """Write auctions or records, and give their number. The extension sets the format.

    An existing file is replaced only by a finished one. With `parts`, a whole `Space`
    goes into that many files in the folder `path`, on `executor` or a process pool.
    """
    path = os.fspath(path)
    if parts is not None or executor is not None:
        if parts is None or not isinstance(auctions, Space):
            raise AuctionError("to write in parts, give a Space and the number of parts")
        format = choose_format(os.path.normpath(path), format)
        job = Parts(auctions, range(auctions.count), parts, path, format)
        with nullcontext(executor) if executor else ProcessPoolExecutor() as pool:
            try:
                job.write(pool)
            finally:
                job.cancel()
        return job.auctions_missing

    format = choose_format(path, format)
    if isinstance(auctions, Space):
        check_file_room(auctions, range(auctions.count), format, path)
        auctions = stream_of(auctions, range(auctions.count))
    with Destination(path) as destination:
        if isinstance(auctions, Stream):
            pour_stream(auctions, make_renderer(format, auctions.longest), destination)
        else:
            items = peekable(
                [auctions] if isinstance(auctions, Auction | Record | str) else auctions
            )
            with_records = isinstance(items.peek(None), Record)
            renderer = make_renderer(format, lambda: longest_in(Space()), with_records)
            pour_each(map(_with_record, items), renderer, destination)
    return destination.records


def _with_record(item: Auction | Record | str) -> tuple[Auction, Record | None]:
    if isinstance(item, Record):
        if item.auction is None:
            raise AuctionError(
                f"{item.path}:{item.line}: the record is {item.status}, and has no auction to "
                "write. Keep only the records whose auction is not None"
            )
        return item.auction, item
    auction = item if isinstance(item, Auction) else Auction(item)
    if not auction:
        raise AuctionError("an auction with no calls cannot be written: it would not read back")
    return auction, None
