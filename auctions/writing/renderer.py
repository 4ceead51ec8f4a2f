"""What every format that we write must do, and the plainest of them: text."""

from collections import Counter
from collections.abc import Callable
from typing import TYPE_CHECKING

from ..automata.listing import Block
from ..errors import AuctionError, quoted
from ..formats import format_of, renderer_of, writable_formats
from ..laws.calls import spell_lines, spell_prefix
from ..laws.seats import Seat
from ..values.auction import Auction, known_legal
from ..values.contract import outcome
from .outlets import Outlet

if TYPE_CHECKING:
    from ..records.batch import Batch
    from ..records.record import Record

NO_DEAL = "In {} the deal makes no sense, and is written as unknown."


class Renderer:
    """Turns auctions into bytes. `one` defines a format; `block` and `batch` may be faster."""

    outlet = Outlet
    holds_dealer = True
    holds_kept = False
    needs_deal = False

    def __init__(
        self, longest: Callable[[], int], with_records: bool = False, keep: tuple[str, ...] = ()
    ) -> None:
        self.with_records, self.keep = with_records, keep

    def head(self, count: int) -> bytes:
        return b""

    def one(self, auction: Auction, record: "Record | None" = None) -> bytes:
        raise NotImplementedError

    def batch(self, batch: "Batch", remarks: Counter[str]) -> bytes:
        """This may run on a worker. A remark is a sentence, with {} for how often it holds."""
        return b"".join([self.one(r.auction, r) for r in batch if r.auction])

    def settle(self, piece: bytes) -> bytes:
        """Fill in what depends on all that was written before."""
        return piece

    def block(self, block: Block, dealer: Seat) -> bytes:
        return b"".join([self.one(known_legal(word, dealer)) for word in block.words()])


class Text(Renderer):
    holds_dealer = False

    def one(self, auction: Auction, record: "Record | None" = None) -> bytes:
        return f"{auction}\n".encode()

    def batch(self, batch: "Batch", remarks: Counter[str]) -> bytes:
        return spell_lines(batch.calls)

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


def choose_format(path: str, format: str | None, with_records: bool = False) -> str:
    writable = writable_formats(with_records)
    if format is None:
        format = format_of(path)
        return format if format and format in writable else "text"
    if format not in writable:
        raise AuctionError(f"cannot write the format {quoted(format)}: use {', '.join(writable)}")
    return format


def make_renderer(
    format: str, longest: Callable[[], int], with_records: bool = False, keep: tuple[str, ...] = ()
) -> Renderer:
    renderer: Renderer = renderer_of(format)(longest, with_records, keep)
    if keep and not renderer.holds_kept:
        raise AuctionError(f"{format} has no place for --keep: write csv, jsonl, pbn or parquet")
    return renderer
