"""What every format that we write must do, and the plainest of them: text."""

from ..automata.listing import Block
from ..laws.calls import NAMES
from ..laws.seats import Seat
from ..reading.record import Record
from ..values.auction import Auction, known_legal
from ..values.contract import outcome

_LINE_END = bytes([len(NAMES)])
_CELLS = [f"{name} ".encode() for name in NAMES] + [b"\n"]
_WIDTH = max(map(len, _CELLS))
# For `bytes.translate`: from a call to the first, second, ... byte of its cell, or to zero.
_COLUMNS = [
    bytes(cell.ljust(_WIDTH, b"\0")[column] for cell in _CELLS).ljust(256, b"\0")
    for column in range(_WIDTH)
]


class Renderer:
    """Turns auctions into bytes. `one` defines a format; `block` may be a faster way to it."""

    holds_dealer = True
    needs_count = False  # in its head

    def head(self, count: int) -> bytes:
        return b""

    def one(self, auction: Auction, record: Record | None = None) -> bytes:
        raise NotImplementedError

    def block(self, block: Block, dealer: Seat) -> bytes:
        return b"".join([self.one(known_legal(word, dealer)) for word in block.words()])


class Text(Renderer):
    holds_dealer = False

    def one(self, auction: Auction, record: Record | None = None) -> bytes:
        return f"{auction}\n".encode()

    def block(self, block: Block, dealer: Seat) -> bytes:
        prefix, endings = block
        if not prefix:
            return spell_lines(endings.words)
        lines = endings.derived.get(Text)
        if lines is None:
            lines = endings.derived[Text] = [b"", *spell_lines(endings.words).splitlines(True)]
        return spell_prefix(prefix).join(lines)


def group_by_outcome(words: list[bytes]) -> tuple[list[bytes], list[int]]:
    """An example of each outcome among the endings, and for each ending its example's index.

    Endings with the same outcome on their own have the same outcome after any prefix.
    """
    outcomes = list(map(outcome, words))
    examples = dict(zip(outcomes, words, strict=True))
    indexes = {result: index for index, result in enumerate(examples)}
    return list(examples.values()), [indexes[result] for result in outcomes]


def spell_prefix(calls: bytes) -> bytes:
    """The calls, each followed by a space."""
    return b"".join([_CELLS[call] for call in calls])


def spell_lines(words: list[bytes]) -> bytes:
    """A line for each word, spelt a column of bytes at a time."""
    calls = _LINE_END.join(words) + _LINE_END
    cells = bytearray(_WIDTH * len(calls))
    for column, table in enumerate(_COLUMNS):
        cells[column::_WIDTH] = calls.translate(table)
    return bytes(cells).translate(None, b"\0").replace(b" \n", b"\n")
