"""Unpacking gzip, zstd, bzip2 and xz, a member at a time.

The libraries' own file objects take a damaged later member for the end of the file, and drop
what they had unpacked before an error. Here all damage is reported, and costs no other member.
"""

import sys
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

_MAGICS = {"gz": b"\x1f\x8b", "zst": b"\x28\xb5\x2f\xfd", "bz2": b"BZh", "xz": b"\xfd7zXZ\0"}
MAGIC_BYTES = max(map(len, _MAGICS.values()))
_PADDING = {"gz": 1, "bz2": 1, "xz": 4}  # zeros may follow a member, in multiples of this
_STEP = 1 << 14  # of output; a step that meets damage loses all its own
_MEMBER_BYTES = 1 << 23  # more than a member of ours has, packed or not


class Damage(NamedTuple):
    why: str
    cuts: bool  # the member had already given some of its data


def zstd_module() -> Any:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


def compression_in(head: bytes) -> str | None:
    if head[1:4] == b"\x2a\x4d\x18" and head[0] >> 4 == 5:  # a frame that zstd skips
        return "zst"
    return next((name for name, magic in _MAGICS.items() if head.startswith(magic)), None)


def unpack(data: bytes, read: Callable[[], bytes], kind: str) -> Iterator[bytes | Damage]:
    """Pieces of what `data` and then `read` hold, with a `Damage` where some is missing."""
    on_trial = False  # after damage, what looks like the start of a member may be none
    while data := data or read():
        decoder, taken = _decoder(kind), bytearray()
        held: list[bytes] = []
        size = 0
        try:
            while not decoder.eof:
                if decoder.needs_input and not (data := data or read()):
                    raise EOFError("it stops before the end of a member")
                taken += data
                del taken[:-_MEMBER_BYTES]
                held.append(decoder.decompress(data, _STEP))
                data, size = b"", size + len(held[-1])
                on_trial = on_trial and not decoder.eof and size < _MEMBER_BYTES
                if not on_trial:
                    yield from held
                    held.clear()
        except Exception as error:  # each decompressor has its own kinds
            if not on_trial:
                yield Damage(str(error), size > 0)
            data, on_trial = _from_magic(bytes(taken[1:]), read, _MAGICS[kind]), True
            continue
        data, zeros = decoder.unused_data, 0
        while kind in _PADDING and (data := data or read()).startswith(b"\0"):
            zeros += len(data) - len(data := data.lstrip(b"\0"))
        if zeros % _PADDING.get(kind, 1):
            yield Damage("the padding after a member has a wrong length", False)


def _from_magic(data: bytes, read: Callable[[], bytes], magic: bytes) -> bytes:
    while magic not in data and (more := read()):
        data = data[-len(magic) :] + more
    return data[data.find(magic) :] if magic in data else b""


def _decoder(kind: str) -> Any:
    if kind == "gz":
        return _GzipDecoder()
    if kind == "bz2":
        import bz2

        return bz2.BZ2Decompressor()
    if kind == "xz":
        import lzma

        return lzma.LZMADecompressor()
    zstd = zstd_module()
    window = zstd.DecompressionParameter.window_log_max  # `zstd --long` goes past the default
    return zstd.ZstdDecompressor(options={window: window.bounds()[1]})


class _GzipDecoder:
    """zlib's decompressor, with the manners of the other three."""

    def __init__(self) -> None:
        import zlib

        self._zlib = zlib.decompressobj(16 + zlib.MAX_WBITS)
        self.needs_input, self.eof, self.unused_data = True, False, b""

    def decompress(self, data: bytes, most: int) -> bytes:
        piece = self._zlib.decompress(self._zlib.unconsumed_tail + data, most)
        self.needs_input = len(piece) < most
        self.eof, self.unused_data = self._zlib.eof, self._zlib.unused_data
        return piece
