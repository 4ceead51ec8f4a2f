"""Auctions in PBN 2.1's export format. Numbers are sections of the standard."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from itertools import cycle, islice
from operator import getitem
from typing import TYPE_CHECKING

from more_itertools import interleave

from ..automata.listing import Block
from ..errors import AuctionError, Option, quoted, within
from ..fields.claims import VULNERABILITIES
from ..fields.table import FURTHER_FIELDS, LEAD, ROOM, SCORE
from ..laws.calls import NAMES, PASS
from ..laws.rules import rules
from ..laws.seats import SEATS, Seat, seat_after
from ..reading.pbn.tags import MANDATORY_TAGS, TAGS, tag_name
from ..records.tally import Remark
from ..values.auction import Auction
from ..values.contract import Outcome, numbered_contracts, outcome, played
from ..values.deal import Deal
from .renderer import Contents, Remarks, Renderer, group_by_outcome, records_in
from .rows import printable
from .withholding import as_written

if TYPE_CHECKING:
    from ..records.batch import Batch
    from ..records.record import Record

_CONTINUES, _ABANDONED = len(NAMES), len(NAMES) + 1
_WORDS = [*("Pass" if call == PASS else name for call, name in enumerate(NAMES)), "+", "*"]
# Each call with what stands before it, for each column of the auction.
_COLUMNS = [
    [f" {word}" if seat else f"\r\n{word}" for word in _WORDS] for seat in range(len(SEATS))
]
_LONGEST_LINE = 255  # 2.3
_FORMS = {
    "Date": re.compile(r"\?|[0-9?]{4}\.[01?][0-9?]\.[0-3?][0-9?]").fullmatch,
    "Result": re.compile(r"\?|\^?(?:1[0-3]|[0-9])").fullmatch,
}
_BOARD = "\0"  # stands before each board's number, or where a running number will go


class Pbn(Renderer):
    """An unknown Board is a running number, and Vulnerable and Deal empty: endplay fails on ?."""

    holds_kept = True

    def __init__(self, contents: Contents, longest: Callable[[], int]) -> None:
        super().__init__(contents, longest)
        self.games = 0
        try:
            self.kept_tags = _kept_tags(contents)
        except AuctionError as error:
            raise within(Option("keep"), error) from None

    def head(self, count: int) -> bytes:
        return b"% PBN 2.1\r\n% EXPORT\r\n"

    def one(self, auction: Auction, record: "Record | None" = None) -> bytes:
        return self.settle(self._game(auction, record, (), Counter()))

    def batch(self, batch: "Batch", remarks: Remarks) -> bytes:
        kept = [list(batch.kept.get(name, [""] * len(batch))) for name in self.contents.keep]
        games = [
            self._game(record.auction, record, values, remarks)
            for record, *values in zip(records_in(batch), *kept, strict=True)
            if record.auction
        ]
        return b"".join(games)

    def settle(self, piece: bytes) -> bytes:
        if _BOARD.encode() not in piece:
            return piece
        first, *games = piece.split(_BOARD.encode())
        pieces = [first]
        for game in games:
            self.games += 1
            if game.startswith(b'"'):  # it has no number of its own
                pieces.append(b"%d" % self.games)
            pieces.append(game)
        return b"".join(pieces)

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
        self, auction: Auction, record: "Record | None", kept: Iterable[str], remarks: Remarks
    ) -> bytes:
        calls, tags, play = bytes(auction), {"Board": _BOARD}, ""
        if record:
            texts = _in_export_form(dict(zip(self.kept_tags, kept, strict=False)), remarks)
            if self.contents.all_fields:
                record = as_written(record)
                further, play = _further_tags(record), _play(record)
                if not "".join(further.values()).isascii():
                    remarks[Remark.LATIN_1] += 1
                texts |= further
            tags = _stated_tags(record, texts, remarks)
        result = outcome(calls) if rules().is_complete(calls) else None
        if not result:
            calls += bytes([_ABANDONED if record and record._abandoned else _CONTINUES])
        table = _table(calls, 0)
        return f"{_tags(auction.dealer, result, tags)}{table}{play}\r\n\r\n".encode("latin-1")


def _kept_tags(contents: Contents) -> list[str]:
    names, own = contents.keep, list(TAGS)
    if contents.all_fields:
        own += [field.pbn for field in FURTHER_FIELDS]
    tags = list(map(tag_name, names))
    for name, tag in zip(names, tags, strict=True):
        if not name.isascii() or [other.lower() for other in tags].count(tag.lower()) > 1:
            advice = "Rename it in English letters, or write CSV"
            raise AuctionError(f"{quoted(name)} cannot be a PBN tag of its own. {advice}")
        if tag.lower() in map(str.lower, own):
            raise AuctionError(f"the output has a tag {quoted(tag)} of its own")
        if tag.lower() in ("note", "play") or re.fullmatch("(?i).+table", tag):
            raise AuctionError(f"{tag} goes with a section, so use --verbatim")
    return tags


def _in_export_form(kept: dict[str, str], remarks: Remarks) -> dict[str, str]:
    """A value that its tag may not have (3.4.3, 3.4.15) goes into one of our own, as DateText."""
    tags = dict(kept)
    if iso := re.fullmatch(r"(\d{4})-(\d\d)-(\d\d)", tags.get("Date", ""), re.ASCII):
        tags["Date"] = ".".join(iso.groups())
    unfit = [name for name, fits in _FORMS.items() if tags.get(name) and not fits(tags[name])]
    for name in unfit:
        tags.setdefault(f"{name}Text", tags.pop(name))
    if unfit:
        remarks[Remark.NOT_PBN] += 1
    return tags


def _further_tags(record: "Record") -> dict[str, str]:
    values = {field: getattr(record, field.name) for field in FURTHER_FIELDS if field != LEAD}
    if record.score_ns is not None:
        values[SCORE] = f"NS {record.score_ns}"
    if record.room:
        values[ROOM] = record.room.title()
    return {field.pbn: str(value) for field, value in values.items() if value is not None}


def _play(record: "Record") -> str:
    """A section with only the opening lead, by the declarer's left-hand opponent (3.6)."""
    declarer = record.declarer or record.stated_declarer
    if not record.lead or declarer not in SEATS:
        return ""
    return f'\r\n[Play "{seat_after(Seat(declarer), 1)}"]\r\n{record.lead} - - -\r\n*'


def _stated_tags(record: "Record", texts: dict[str, str], remarks: Remarks) -> dict[str, str]:
    board = record.board or ""
    is_number = re.fullmatch("(?!0+$)[0-9]{1,9}", board)  # 3.4.4
    if not is_number:
        texts = texts | {"BoardName": board}
    tags = {tag: fit_value(tag, text) for tag, text in texts.items() if text}
    if any(tags[tag] != escaped(texts[tag]) for tag in tags):
        remarks[Remark.CUT] += 1
    tags["Board"] = _BOARD + board if is_number else _BOARD
    if record.status == "incomplete":  # its calls give no contract
        if record.stated_contract in _contract_names():
            tags["Contract"] = str(record.stated_contract)
        if record.stated_declarer in SEATS:
            tags["Declarer"] = str(record.stated_declarer)
    if record.vulnerable in VULNERABILITIES:
        tags["Vulnerable"] = record.vulnerable
    elif record.vulnerable:
        remarks[Remark.NO_VULNERABLE] += 1
    if deal := Deal.parse(record.deal):
        tags["Deal"] = deal.spelt(record.dealer)  # 3.4.11
    elif record.deal:
        remarks[Remark.NO_DEAL] += 1
    return tags


@cache
def _contract_names() -> set[str]:
    return set(map(str, numbered_contracts().values()))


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
