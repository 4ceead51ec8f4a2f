"""A file as a stream of text, in pieces of bounded size."""

import codecs
import io
import sys
from collections.abc import Iterator
from contextlib import nullcontext

import webencodings
from xopen import xopen

from ..errors import AuctionError, quoted
from .record import LONGEST_RECORD

_CHUNK_BYTES = LONGEST_RECORD // 2  # so only a line that spans chunks can be too long


def check_encoding(name: str) -> str:
    try:
        b"text".decode(name, "replace")
    except (LookupError, ValueError):
        raise AuctionError(
            f"{quoted(name)} is not an encoding: use such as utf-8, cp1252, latin-1 or utf-16-le"
        ) from None
    return name


class Source:
    """Chunks of decompressed, decoded text, with `\\n` for every line end.

    A failure on the way ends the chunks and is kept in `damage`, so that a reader can
    still give all that came before it.
    """

    def __init__(self, path: str, encoding: str) -> None:
        self.path = path
        self.encoding = webencodings.Encoding(encoding, codecs.lookup(encoding))
        self.damage: Exception | None = None

    def __iter__(self) -> Iterator[str]:
        newlines = io.IncrementalNewlineDecoder(None, translate=True)
        with nullcontext(sys.stdin.buffer) if self.path == "-" else open(self.path, "rb") as raw:
            try:
                file = xopen(raw, "rb", threads=0)
                chunks = iter(lambda: file.read1(_CHUNK_BYTES), b"")  # type: ignore[attr-defined]
                for text in webencodings.iter_decode(chunks, self.encoding)[0]:
                    # Files joined with `cat` have byte-order marks in the middle.
                    yield newlines.decode(text.replace("\ufeff", ""))
            except Exception as error:  # each decompressor has its own kinds
                self.damage = error
            yield newlines.decode("", final=True)


def line_batches(chunks: Iterator[str]) -> Iterator[str | None]:
    """Runs of whole lines, each line ended. None stands for one line that is too long."""
    begun = ""
    skipping = False
    for chunk in chunks:
        head, newline, tail = chunk.partition("\n")
        if not skipping and len(begun) + len(head) > LONGEST_RECORD:
            begun, skipping = "", True
            yield None
        if skipping:
            chunk, skipping = tail, not newline
        cut = chunk.rfind("\n") + 1
        if cut:
            yield begun + chunk[:cut]
            begun = ""
        begun += chunk[cut:]
    if begun:
        yield begun + "\n"


def numbered_lines(chunks: Iterator[str]) -> Iterator[tuple[int, str | None]]:
    """Each line without its end, or None if it is too long."""
    batches = line_batches(chunks)
    lines = (line for b in batches for line in ([None] if b is None else b[:-1].split("\n")))
    return enumerate(lines, 1)


class Window:
    """A place in the text, with at least one record's worth ahead of it in view."""

    _AHEAD = LONGEST_RECORD + 1024  # room to see how a record of the greatest size ends

    def __init__(self, chunks: Iterator[str]) -> None:
        self._chunks = chunks
        self.text = ""
        self.offset = 0
        self.line = 1
        self.sees_end = False
        self.advance(0)

    def line_at(self, offset: int) -> int:
        return self.line + self.text.count("\n", self.offset, offset)

    def advance(self, offset: int) -> None:
        """Move on. Offsets taken before this mean nothing after it."""
        self.line += self.text.count("\n", self.offset, offset)
        self.offset = offset
        size = len(self.text) - offset
        if size < self._AHEAD and not self.sees_end:
            pieces = [self.text[offset:]]
            for chunk in self._chunks:
                pieces.append(chunk)
                size += len(chunk)
                if size >= 2 * self._AHEAD:
                    break
            else:
                self.sees_end = True
                pieces.append("\n\n")  # so that the last record ends like any other
            self.text, self.offset = "".join(pieces), 0
