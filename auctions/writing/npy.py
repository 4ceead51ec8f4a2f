"""Auctions as a NumPy array file: int8, one auction a row, padded with -1."""

import struct
from collections import Counter
from collections.abc import Callable
from typing import Any

from ..automata.listing import Block
from ..laws.seats import Seat
from ..values.auction import Auction
from .outlets import CountingOutlet
from .renderer import Renderer

_PAD = b"\xff"
_MAGIC = b"\x93NUMPY\x01\x00"
_DESCRIPTION_BYTES = 118  # the whole head is then 128, whatever the count


class Npy(Renderer):
    holds_dealer = False
    outlet = CountingOutlet

    def __init__(self, longest: Callable[[], int], *others: Any) -> None:
        super().__init__(longest, *others)
        self.width = longest()

    def head(self, count: int) -> bytes:
        description = {"descr": "|i1", "fortran_order": False, "shape": (count, self.width)}
        text = repr(description).ljust(_DESCRIPTION_BYTES - 1) + "\n"
        return _MAGIC + struct.pack("<H", len(text)) + text.encode()

    def one(self, auction: Auction, record: object = None) -> bytes:
        return bytes(auction).ljust(self.width, _PAD)

    def batch(self, batch: Any, remarks: Counter[str]) -> bytes:
        return b"".join([calls.ljust(self.width, _PAD) for calls in batch.calls])

    def block(self, block: Block, dealer: Seat) -> bytes:
        prefix, endings = block
        padded = endings.derived.get(Npy)
        if padded is None:
            longest = max(map(len, endings.words))
            padded = endings.derived[Npy] = [word.ljust(longest, _PAD) for word in endings.words]
        padding = _PAD * (self.width - len(prefix) - len(padded[0]))
        return b"".join([prefix, (padding + prefix).join(padded), padding])
