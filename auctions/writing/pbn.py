"""Auctions in PBN 2.1's export format."""

import re
from itertools import cycle, islice
from operator import getitem

from more_itertools import interleave

from ..automata.listing import Block
from ..laws.calls import NAMES, PASS
from ..laws.seats import SEATS, Seat
from ..reading.record import Record
from ..values.auction import Auction
from ..values.contract import Outcome, outcome, played
from .renderer import Renderer, group_by_outcome
from .rows import printable

_CONTINUES = len(NAMES)
_WORDS = [*("Pass" if call == PASS else name for call, name in enumerate(NAMES)), "+"]
# Each call with what stands before it, for each column of the auction.
_COLUMNS = [
    [f" {word}" if seat else f"\r\n{word}" for word in _WORDS] for seat in range(len(SEATS))
]
_LONGEST_VALUE = 100  # even if every character is escaped, a line stays within PBN's 255
_GAME = """\
[Event "?"]
[Site "?"]
[Date "?"]
[Board "%s"]
[West "?"]
[North "?"]
[East "?"]
[South "?"]
[Dealer "%s"]
[Vulnerable "%s"]
[Deal "%s"]
[Scoring "?"]
[Declarer "%s"]
[Contract "%s"]
[Result "%s"]
[Auction "%s"]""".replace("\n", "\r\n")


class Pbn(Renderer):
    """An unknown Board is a running number, and Vulnerable and Deal empty: endplay fails on ?."""

    def __init__(self) -> None:
        self.games = 0

    def head(self, count: int) -> bytes:
        return b"% PBN 2.1\r\n% EXPORT\r\n"

    def one(self, auction: Auction, record: Record | None = None) -> bytes:
        self.games += 1
        board, name, vulnerable, deal = str(self.games), "", "", ""
        if record:
            if record.board and re.fullmatch("[0-9]{1,9}", record.board):
                board = record.board
            elif record.board:
                name = f'[BoardName "{_string(record.board)}"]\r\n'
            if record.vulnerable in ("None", "NS", "EW", "All"):
                vulnerable = record.vulnerable
            deal = _string(record.deal or "")

        calls = bytes(auction)
        result = outcome(calls) if auction.is_complete else None
        table = _table(calls if result else calls + bytes([_CONTINUES]), 0)
        tags = _tags(auction.dealer, result, board, vulnerable, deal)
        return f"{tags}{table}\r\n{name}\r\n".encode("latin-1", "replace")

    def block(self, block: Block, dealer: Seat) -> bytes:
        prefix, endings = block
        key = Pbn, len(prefix) % len(SEATS)
        if key not in endings.derived:
            texts = [_table(word, len(prefix)) + "\r\n\r\n" for word in endings.words]
            endings.derived[key] = texts, *group_by_outcome(endings.words)
        texts, examples, indexes = endings.derived[key]
        calls = _table(prefix, 0)
        starts = [_tags(dealer, outcome(prefix + word), "%d") + calls for word in examples]
        games = "".join(interleave(map(starts.__getitem__, indexes), texts))
        boards = range(self.games + 1, self.games + 1 + len(texts))
        self.games += len(texts)
        return games.encode() % tuple(boards)


def _tags(
    dealer: Seat, result: Outcome | None, board: str, vulnerable: str = "", deal: str = ""
) -> str:
    declarer = contract = tricks = "?"
    if result:
        reached, seat = played(result, dealer)
        contract, declarer, tricks = str(reached), seat or "", "?" if seat else ""
    return _GAME % (board, dealer, vulnerable, deal, declarer, contract, tricks, dealer)


def _table(calls: bytes, calls_before: int) -> str:
    columns = islice(cycle(_COLUMNS), calls_before % len(SEATS), None)
    return "".join(map(getitem, columns, calls))


def _string(text: str) -> str:
    escaped = printable(text)[:_LONGEST_VALUE].replace("\\", "\\\\").replace('"', '\\"')
    return " " + escaped if escaped.startswith("#") else escaped  # # would mean "as before"
