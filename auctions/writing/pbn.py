"""Auctions in PBN 2.1's export format. Numbers are sections of the standard."""

import re
from collections import Counter
from collections.abc import Mapping
from functools import cache
from itertools import cycle, islice
from operator import getitem
from typing import Any

from more_itertools import interleave

from ..automata.listing import Block
from ..errors import AuctionError, quoted
from ..laws.calls import NAMES, PASS
from ..laws.rules import rules
from ..laws.seats import SEATS, Seat
from ..reading.claims import VULNERABLE
from ..reading.pbn import tag_name
from ..reading.pbn_games import MANDATORY_TAGS, TAGS
from ..records.batch import Batch
from ..records.record import Record
from ..values.auction import Auction
from ..values.contract import Outcome, outcome, played
from ..values.deal import Deal
from .renderer import NO_DEAL, Renderer, group_by_outcome
from .rows import printable

_CONTINUES = len(NAMES)
_WORDS = [*("Pass" if call == PASS else name for call, name in enumerate(NAMES)), "+"]
# Each call with what stands before it, for each column of the auction.
_COLUMNS = [
    [f" {word}" if seat else f"\r\n{word}" for word in _WORDS] for seat in range(len(SEATS))
]
_LONGEST_LINE = 255  # 2.3
_BOARD = "\0"  # stands before each board's number, or where a running number will go
_NO_VULNERABLE = "In {} the vulnerability makes no sense, and is written as unknown."
_CHANGED = "In {} a name or value is cut to PBN's line, or has letters that Latin-1 lacks."


class Pbn(Renderer):
    """An unknown Board is a running number, and Vulnerable and Deal empty: endplay fails on ?."""

    holds_kept = True

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self.games = 0
        usual = {name.lower(): name for name in MANDATORY_TAGS}
        self.kept_tags = [usual.get(tag.lower(), tag) for tag in map(tag_name, self.keep)]
        for name, tag in zip(self.keep, self.kept_tags, strict=True):
            if not name.isascii() or [t.lower() for t in self.kept_tags].count(tag.lower()) > 1:
                problem = f"{quoted(name)} cannot be a PBN tag of its own"
                raise AuctionError(f"--keep: {problem}. Rename it in English letters, or write CSV")
            if tag.lower() in map(str.lower, TAGS):
                raise AuctionError(f"--keep: the output has a tag {quoted(tag)} of its own")
            if tag.lower() in ("note", "play") or re.fullmatch("(?i).+table", tag):
                raise AuctionError(f"--keep: {tag} goes with a section, so use --verbatim")

    def head(self, count: int) -> bytes:
        return b"% PBN 2.1\r\n% EXPORT\r\n"

    def one(self, auction: Auction, record: Record | None = None) -> bytes:
        stated = (record.board, record.vulnerable, record.deal) if record else (None,) * 3
        game = self._game(bytes(auction), auction.dealer, *stated, (), Counter())
        return self.settle(game)

    def batch(self, batch: Batch, remarks: Counter[str]) -> bytes:
        stated = map(batch.column, ("board", "vulnerable", "deal"))
        dealers = map(SEATS.__getitem__, batch.dealers)
        rows = zip(batch.calls, dealers, *stated, batch.entries["kept"], strict=True)
        return b"".join([self._game(*row, remarks) for row in rows])  # type: ignore[call-arg]

    def settle(self, piece: bytes) -> bytes:
        if _BOARD.encode() not in piece:
            return piece
        first, *games = piece.split(_BOARD.encode())
        numbered = enumerate(games, self.games + 1)
        self.games += len(games)
        return first + b"".join([g if g[:1] != b'"' else b"%d%s" % (n, g) for n, g in numbered])

    def block(self, block: Block, dealer: Seat) -> bytes:
        prefix, endings = block
        key = Pbn, len(prefix) % len(SEATS)
        if key not in endings.derived:
            texts = [_table(word, len(prefix)) + "\r\n\r\n" for word in endings.words]
            endings.derived[key] = texts, *group_by_outcome(endings.words)
        texts, examples, indexes = endings.derived[key]
        calls = _table(prefix, 0)
        starts = [_listed_tags(dealer, outcome(prefix + word)) + calls for word in examples]
        games = "".join(interleave(map(starts.__getitem__, indexes), texts))
        boards = range(self.games + 1, self.games + 1 + len(texts))
        self.games += len(texts)
        return games.encode() % tuple(boards)

    def _game(
        self,
        calls: bytes,
        dealer: Seat,
        board: str | None,
        vulnerable: str | None,
        cards: str | None,
        kept: tuple[str, ...],
        remarks: Counter[str],
    ) -> bytes:
        number = board if board and re.fullmatch("(?!0+$)[0-9]{1,9}", board) else ""  # 3.4.4
        texts = dict(zip(self.kept_tags, kept, strict=False), BoardName="" if number else board)
        tags = {tag: fit_value(tag, text) for tag, text in texts.items() if text}
        remarks[_CHANGED] += any(tags[tag] != escaped(texts[tag] or "") for tag in tags)
        tags["Board"] = _BOARD + number
        if vulnerable in VULNERABLE:
            tags["Vulnerable"] = vulnerable
        elif vulnerable:
            remarks[_NO_VULNERABLE] += 1
        if deal := Deal.parse(cards):
            tags["Deal"] = deal.spelt(dealer)  # 3.4.11
        elif cards:
            remarks[NO_DEAL] += 1
        result = outcome(calls) if rules().is_complete(calls) else None
        table = _table(calls if result else calls + bytes([_CONTINUES]), 0)
        return f"{_tags(dealer, result, tags)}{table}\r\n\r\n".encode("latin-1")


_UNKNOWN = dict.fromkeys(MANDATORY_TAGS, "?") | {"Vulnerable": "", "Deal": ""}
_MANDATORY = "".join(f'[{name} "%({name})s"]\r\n' for name in MANDATORY_TAGS)


def _tags(dealer: Seat, result: Outcome | None, given: Mapping[str, str]) -> str:
    """The mandatory tags in their order, any others by name, and the Auction tag (3.1, 3.4)."""
    tags = _UNKNOWN | {"Dealer": dealer}
    if result:
        contract, seat = played(result, dealer)
        tags |= {"Contract": str(contract), "Declarer": seat or "", "Result": "?" if seat else ""}
    tags |= given
    others = "".join([f'[{name} "{tags[name]}"]\r\n' for name in sorted(tags.keys() - _UNKNOWN)])
    return f'{_MANDATORY % tags}{others}[Auction "{dealer}"]'


@cache
def _listed_tags(dealer: Seat, result: Outcome) -> str:
    return _tags(dealer, result, {"Board": "%d"})


def _table(calls: bytes, calls_before: int) -> str:
    columns = islice(cycle(_COLUMNS), calls_before % len(SEATS), None)
    return "".join(map(getitem, columns, calls))


def escaped(text: str) -> str:
    value = text.replace("\\", "\\\\").replace('"', '\\"')
    return " " + value if value.startswith("#") else value  # # would mean "as before"


def fit_value(tag: str, text: str) -> str:
    value = escaped(printable(text[:_LONGEST_LINE])).encode("latin-1", "replace").decode("latin-1")
    value = value[: max(_LONGEST_LINE - len(f'[{tag} ""]\r\n'), 0)]
    return value[:-1] if (len(value) - len(value.rstrip("\\"))) % 2 else value
