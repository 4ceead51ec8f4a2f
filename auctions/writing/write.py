"""`write`: auctions to a file."""

import os
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import nullcontext

from more_itertools import peekable

from ..errors import AuctionError
from ..parallel.workers import Workers, pool
from ..records.record import Record
from ..spaces.space import Space, longest_in, stream_of
from ..spaces.stream import Stream
from ..values.auction import Auction
from .destination import Destination
from .disk_space import check_file_room
from .outlets import pour_stream
from .parts import Parts
from .renderer import Contents
from .renderers import choose_format, make_renderer


def write(
    auctions: Space | Iterable[Auction | Record | str],
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    parts: int | None = None,
    executor: Executor | None = None,
    all_fields: bool = False,
) -> int:
    """Write auctions or records, and give their number. The extension sets the format.

    An existing file is replaced only by a finished one. With `parts`, a whole `Space`
    goes into that many files in the folder `path`, on `executor` or a process pool.
    With `all_fields`, records keep their results and names.

    >>> write(Space(bids="1C-1H"), "small.csv.gz")
    14197
    """
    path = os.fspath(path)
    if parts is not None or executor is not None:
        if parts is None or not isinstance(auctions, Space):
            raise AuctionError("to write in parts, give a Space and the number of parts")
        job = Parts(auctions, range(auctions.count), parts, path, format)
        processes = min(os.cpu_count() or 1, parts)
        with nullcontext(Workers(executor)) if executor else pool(processes) as workers:
            try:
                job.write(workers)
            finally:
                job.cancel()
        return job.auctions_missing

    if isinstance(auctions, Space):
        check_file_room(auctions, range(auctions.count), choose_format(path, format), path)
        auctions = stream_of(auctions, range(auctions.count))
    with Destination(path) as destination:
        if isinstance(auctions, Stream):
            renderer = make_renderer(choose_format(path, format), auctions.longest)
            pour_stream(auctions, renderer, destination)
        else:
            if isinstance(auctions, Auction | Record | str):
                auctions = [auctions]
            items = peekable(auctions)
            with_records = isinstance(items.peek(None), Record)
            format = choose_format(path, format, with_records or not items)
            contents = Contents(with_records, all_fields=all_fields and with_records)
            renderer = make_renderer(format, lambda: longest_in(Space()), contents)
            outlet = renderer.outlet(destination)
            for item in items:
                outlet.write(renderer.one(*_with_record(item)), 1)
            outlet.finish()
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
