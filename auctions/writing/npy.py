"""Auctions as a NumPy array file: int8, one auction a row, padded with -1."""

import struct

from ..automata.listing import Block
from ..laws.seats import Seat
from ..reading.record import Record
from ..values.auction import Auction
from .renderer import Renderer

_PAD = b"\xff"
_MAGIC = b"\x93NUMPY\x01\x00"
_DESCRIPTION_BYTES = 118  # the whole head is then 128, whatever the count


class Npy(Renderer):
    holds_dealer = False
    needs_count = True

    def __init__(self, width: int) -> None:
        self.width = width

    def head(self, count: int) -> bytes:
        description = {"descr": "|i1", "fortran_order": False, "shape": (count, self.width)}
        text = repr(description).ljust(_DESCRIPTION_BYTES - 1) + "\n"
        return _MAGIC + struct.pack("<H", len(text)) + text.encode()

    def one(self, auction: Auction, record: Record | None = None) -> bytes:
        return bytes(auction).ljust(self.width, _PAD)

    def block(self, block: Block, dealer: Seat) -> bytes:
        prefix, endings = block
        padded = endings.derived.get(Npy)
        if padded is None:
            longest = max(map(len, endings.words))
            padded = endings.derived[Npy] = [word.ljust(longest, _PAD) for word in endings.words]
        padding = _PAD * (self.width - len(prefix) - len(padded[0]))
        return b"".join([prefix, (padding + prefix).join(padded), padding])
