"""Unpacking gzip, zstd, bzip2 and xz, a member at a time.

The libraries' own file objects take a damaged later member for the end of the file, and drop
what they had unpacked before an error. Here all damage is reported, and costs no other member.
"""

import re
import sys
import zlib
from collections.abc import Callable, Iterator
from types import ModuleType
from typing import NamedTuple, Protocol

_MAGICS = {"gz": b"\x1f\x8b", "zst": b"\x28\xb5\x2f\xfd", "bz2": b"BZh", "xz": b"\xfd7zXZ\0"}
MAGIC_BYTES = max(map(len, _MAGICS.values()))
_SKIPPED_ZSTD_FRAME = re.compile(rb"[\x50-\x5f]\x2a\x4d\x18")
_PADDING = {"gz": 1, "bz2": 1, "xz": 4}  # zeros may follow a member, in multiples of this
_STEP = 1 << 14  # of output; a step that meets damage loses all its own
_MEMBER_BYTES = 1 << 23  # more than a member of ours has, packed or not


class Damage(NamedTuple):
    why: str
    cuts: bool  # the member had already given some of its data


class _Decoder(Protocol):
    @property
    def eof(self) -> bool: ...
    @property
    def needs_input(self) -> bool: ...
    @property
    def unused_data(self) -> bytes: ...
    def decompress(self, data: bytes, most: int, /) -> bytes: ...


def zstd_module() -> ModuleType:
    if sys.version_info >= (3, 14):
        from compression import zstd
    else:
        from backports import zstd
    return zstd


def compression_in(head: bytes) -> str | None:
    if _SKIPPED_ZSTD_FRAME.match(head):
        return "zst"
    return next((name for name, magic in _MAGICS.items() if head.startswith(magic)), None)


class _Packed:
    """The bytes of a file, of which some can be put back."""

    def __init__(self, data: bytes, read: Callable[[], bytes]) -> None:
        self._waiting, self._read = data, read

    def take(self) -> bytes:
        """Some bytes, or none at the end."""
        data, self._waiting = self._waiting, b""
        return data or self._read()

    def put_back(self, data: bytes) -> None:
        self._waiting = data + self._waiting

    def has_more(self) -> bool:
        self.put_back(self.take())
        return bool(self._waiting)

    def skip_zeros(self) -> int:
        zeros = 0
        while data := self.take():
            rest = data.lstrip(b"\0")
            zeros += len(data) - len(rest)
            if rest:
                self.put_back(rest)
                break
        return zeros

    def skip_to(self, magic: bytes) -> None:
        data = b""
        while magic not in data:
            more = self.take()
            if not more:
                return
            data = data[-len(magic) :] + more  # the magic may lie across two reads
        self.put_back(data[data.index(magic) :])


def unpack(data: bytes, read: Callable[[], bytes], kind: str) -> Iterator[bytes | Damage]:
    """Pieces of what `data` and then `read` hold, with a `Damage` where some is missing."""
    packed = _Packed(data, read)
    on_trial = False  # after damage, what looks like the start of a member may be none
    while packed.has_more():
        decoder, taken = _decoder(kind), bytearray()
        held: list[bytes] = []
        size = 0
        try:
            while not decoder.eof:
                piece = _unpack_step(decoder, packed, taken)
                held.append(piece)
                size += len(piece)
                if decoder.eof or size >= _MEMBER_BYTES:
                    on_trial = False
                if not on_trial:
                    yield from held
                    held.clear()
        except Exception as error:  # each decompressor has its own kinds
            if not on_trial:
                yield Damage(str(error), size > 0)
            on_trial = True
            packed.put_back(bytes(taken[1:]))  # the decoder may have run into the next member
            packed.skip_to(_MAGICS[kind])
            continue
        packed.put_back(decoder.unused_data)
        if kind in _PADDING and packed.skip_zeros() % _PADDING[kind]:
            yield Damage("the padding after a member has a wrong length", False)


def _unpack_step(decoder: _Decoder, packed: _Packed, taken: bytearray) -> bytes:
    """The next piece of a member. `taken` gets the last of what the decoder has been given."""
    data = b""
    if decoder.needs_input:
        data = packed.take()
        if not data:
            raise EOFError("it stops before the end of a member")
        taken += data
        del taken[:-_MEMBER_BYTES]
    return decoder.decompress(data, _STEP)


def _decoder(kind: str) -> _Decoder:
    # Some builds of Python lack bz2 or lzma, and still read everything else.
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
    _, largest = window.bounds()
    decoder: _Decoder = zstd.ZstdDecompressor(options={window: largest})
    return decoder


class _GzipDecoder:
    """zlib's decompressor, with the manners of the other three."""

    def __init__(self) -> None:
        self._zlib = zlib.decompressobj(16 + zlib.MAX_WBITS)
        self.needs_input, self.eof, self.unused_data = True, False, b""

    def decompress(self, data: bytes, most: int) -> bytes:
        piece = self._zlib.decompress(self._zlib.unconsumed_tail + data, most)
        self.needs_input = len(piece) < most
        self.eof, self.unused_data = self._zlib.eof, self._zlib.unused_data
        return piece
