"""LIN, the `key|value|` pairs of Bridge Base Online."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from ..laws.seats import SEATS, Seat, seat_after, turns_from
from .record import LONGEST_RECORD, TOO_LONG, Entry, ReadOptions
from .source import Window

_PAIR = re.compile(r"\s*+(\w)\n?(\w)\s*+\|([^|]*+)(\||\Z)")
# The bar comes first in the expression, which makes the search quick.
_KNOWN_KEY = re.compile(r"\|(?i:(?<=(?<![a-z])(md|qx|mb|pn|ah|sv|rs|vg|an|nt|pg|pc|mc|st)\|))")
_CUT_SHORT = ("\nmd", "\nqx", "\npn")  # a value that has run on into the next board
_HAND_ORDER = (Seat.SOUTH, Seat.WEST, Seat.NORTH, Seat.EAST)
_DEALERS = {str(digit): seat for digit, seat in enumerate(_HAND_ORDER, 1)}
_SUITS = "SHDC"
_RANKS = "AKQJT98765432"


@dataclass
class _Match:
    """A match states its contracts at the top: open room, then closed, for each board."""

    first_board: int | None = None
    results: list[str] = field(default_factory=list)

    def result(self, room: str, board: str) -> str:
        if self.first_board is None or not board:
            return ""
        index = 2 * (int(board) - self.first_board) + (room == "c")
        return self.results[index] if 0 <= index < len(self.results) else ""


@dataclass
class _Board:
    line: int = 0
    values: dict[str, str] = field(default_factory=dict)
    # A name or vulnerability with no call after it yet may stand before the next board's `md`.
    headings: dict[str, tuple[int, str]] = field(default_factory=dict)
    calls: list[str] = field(default_factory=list)
    result: str = ""
    size: int = 0
    broken: str = ""
    doubt: str = ""

    @property
    def begun(self) -> bool:
        return "md" in self.values or bool(self.calls)

    def take(self, line: int, key: str, value: str, size: int) -> None:
        if key == "md" or (not self.line and (key in ("qx", "mb") or size > LONGEST_RECORD)):
            self.line = line
        self.size += size if self.line else 0
        if self.size > LONGEST_RECORD:
            return
        if key in ("ah", "sv") and self.begun:
            self.headings[key] = line, value
        elif key in ("qx", "md", "ah", "sv"):
            self.values[key] = value
        elif key == "mb":
            self.keep_headings()
            self.calls.append(value)
            self.broken = self.doubt
        elif not key and "|" in value:
            self.doubt = f"the key|value| pairs are broken on line {line}, and may hide calls"

    def keep_headings(self) -> None:
        self.values |= {key: value for key, (_, value) in self.headings.items()}
        self.headings.clear()

    def give_up_headings(self, next_line: int) -> dict[str, str]:
        """Those of the next board: they repeat one of ours, or share its line and not ours."""
        theirs = [
            key
            for key, (line, _) in self.headings.items()
            if key in self.values or line == next_line != self.line
        ]
        return {key: self.headings.pop(key)[1] for key in theirs}

    def entry(self) -> Entry:
        self.keep_headings()
        cards = self.values.get("md", "").strip()
        dealer = _DEALERS.get(cards[:1])
        return Entry(
            self.line,
            " ".join(self.calls),
            board=_room_and_board(self.values.get("qx", ""))[1]
            or re.sub(r"(?i)^\s*board\b\s*", "", self.values.get("ah", "")),
            dealer=dealer or "",
            contract=self.result,
            vulnerable=self.values.get("sv", ""),
            deal=_deal(cards, dealer or Seat.NORTH),
            typed=False,
            broken=TOO_LONG if self.size > LONGEST_RECORD else self.broken,
            doubt=self.doubt,
        )


def read_lin(chunks: Iterator[str], _: ReadOptions) -> Iterator[Entry]:
    match, board = _Match(), _Board()
    for line, key, value, size in _pairs(Window(chunks)):
        if key in ("qx", "md"):
            if board.begun or key in board.values or board.size > LONGEST_RECORD:
                following = _Board(values=board.give_up_headings(line))
                yield board.entry()
                board = following
            board.doubt = ""
        board.take(line, key, value, size)
        if key == "qx":
            board.result = match.result(*_room_and_board(value))
        elif key == "vg":
            first = re.match(r"(?:[^,]*+,){3,}?\s*+([0-9]{1,9})\s*(?:,|$)", value[:1000])
            match = _Match(int(first[1]) if first else None)
        elif key == "rs":
            match.results = value.split(",")
    if board.line:
        yield board.entry()


def _pairs(window: Window) -> Iterator[tuple[int, str, str, int]]:
    """The line, key, value and size of each pair. Text that is no pair has no key."""
    while window.offset < len(window.text):
        text, start = window.text, window.offset
        pair = _PAIR.match(text, start)
        if pair and (pair[4] or window.sees_end) and not pair[3].endswith(_CUT_SHORT):
            key, value = (pair[1] + pair[2]).lower(), pair[3].replace("\n", "")
            first, end = pair.start(1), pair.end()
        else:
            known = _KNOWN_KEY.search(text, (pair.start(3) if pair else start + 1) + len("md"))
            end = known.start(1) if known else len(text) - (0 if window.sees_end else len("md|"))
            key, value = "", text[start:end]
            first = end - len(value.lstrip())
        yield window.line_at(first), key, value, end - start
        window.advance(end)


def _room_and_board(text: str) -> tuple[str, str]:
    found = re.match(r"\s*([oc]?)\s*([0-9]{1,9})", text.lower())
    return (found[1], found[2]) if found else ("", "")


def _deal(cards: str, first: Seat) -> str:
    """The hands of an `md` value in PBN's spelling. A fourth that is left out is worked out."""
    hands: list[set[str]] = [set() for _ in _HAND_ORDER]
    for hand, text in zip(hands, cards[:200].upper().replace("10", "T").split(","), strict=False):
        for suit, ranks in re.findall(f"([{_SUITS}])([{_RANKS}]*)", text):
            hand.update(suit + rank for rank in ranks)
    rest = {suit + rank for suit in _SUITS for rank in _RANKS}.difference(*hands)
    if sorted(map(len, hands)) == [0, *[len(rest)] * 3]:
        hands = [hand or rest for hand in hands]
    spelt = []
    for turn in range(len(SEATS)):
        hand = hands[turns_from(_HAND_ORDER[0], seat_after(first, turn))]
        suits = ("".join(rank for rank in _RANKS if suit + rank in hand) for suit in _SUITS)
        spelt.append(".".join(suits) if hand else "-")
    return f"{first}:{' '.join(spelt)}" if any(hands) else ""
