"""LIN, the `key|value|` pairs of Bridge Base Online."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from ..values.deal import LIN_DEALERS, LIN_MARK
from ..values.pasted import lin_board, room_and_board
from .entry import LONGEST_RECORD, TOO_LONG, Entry, ReadOptions
from .source import Source, Window

_PAIR = re.compile(r"[\s|]*+(\w)\n?(\w)\s*+\|([^|]*+)(\||\Z)")  # spare bars may come first
# The bar comes first in the expression, which makes the search quick.
_KNOWN_KEY = re.compile(r"\|(?i:(?<=(?<![a-z])(md|qx|mb|pn|ah|sv|rs|vg|an|nt|pg|pc|mc|st)\|))")
_CUT_SHORT = ("\nmd", "\nqx", "\npn")  # a value that has run on into the next board

# A board as programs write it. Most of it is play and talk, which are skipped.
_VALUE = r"\|([^|\n]*+)\|\n?+"
_SKIP = r"(?:(?:p[cgn]|nt|an|st|mc|rh)\|[^|]*+(?<!\nmd)(?<!\nqx)(?<!\npn)\|\n?+)*+"
_TIDY_BOARD = re.compile(
    rf"""\s*+ (?:qx{_VALUE}{_SKIP})?
    md{_VALUE}{_SKIP}
    (?:ah{_VALUE}{_SKIP})?
    (?:sv{_VALUE}{_SKIP})?
    ((?:{_SKIP.replace("p[cgn]", "pg")} mb\|[^|\n]*+\|\n?+)*+)  # the calls, up to the last
    {_SKIP} \s*+ (?=qx\||md\||\Z)""",
    re.VERBOSE,
)
_TIDY_CALLS = re.compile(r"(?:[^m]\w\|[^|]*+\|\n?+|mc\|[^|]*+\|\n?+)*+mb\|([^|]*+)\|\n?+").findall

_room_and_board = lru_cache(maxsize=1024)(room_and_board)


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
        elif not key and "|" in value.lstrip("| \t\n"):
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
        values = (self.values.get(key, "") for key in ("qx", "md", "ah", "sv"))
        entry = _entry(self.line, self.calls, self.result, *values)
        broken = TOO_LONG if self.size > LONGEST_RECORD else self.broken
        return entry._replace(broken=broken, doubt=self.doubt)


def _entry(line: int, calls: list[str], result: str, *values: str) -> Entry:
    name, cards, heading, vulnerable = values
    board = _room_and_board(name)[1] or lin_board(heading)
    cards = cards.strip()
    dealer, deal = LIN_DEALERS.get(cards[:1], ""), cards[1:] and LIN_MARK + cards
    return Entry(line, " ".join(calls), board, dealer, result, "", vulnerable, deal, False)


def read_lin(source: Source, _: ReadOptions) -> Iterator[Entry]:
    window, match, board = Window(source), _Match(), _Board()
    while window.offset < len(window.text):
        line, key, value, end = _next_pair(window)
        if key in ("qx", "md"):
            if board.begun or key in board.values or board.size > LONGEST_RECORD:
                following = _Board(values=board.give_up_headings(line))
                yield board.entry()
                board = following
            board.doubt = ""
            if not board.line and not board.values and (entry := _tidy_board(window, match)):
                while entry:
                    yield entry
                    entry = _tidy_board(window, match)
                continue
        board.take(line, key, value, end - window.offset)
        window.advance(end)
        if key == "qx":
            board.result = match.result(*_room_and_board(value))
        elif key == "vg":
            first = re.match(r"(?:[^,]*+,){3,}?\s*+([0-9]{1,9})\s*(?:,|$)", value[:1000])
            match = _Match(int(first[1]) if first else None)
        elif key == "rs":
            match.results = value.split(",")
    if board.line:
        yield board.entry()


def _tidy_board(window: Window, match: _Match) -> Entry | None:
    """The fast path of `_Board`: one match for the whole board, which it then goes past."""
    found = _TIDY_BOARD.match(window.text, window.offset)
    if not found or found.end() - window.offset > LONGEST_RECORD:
        return None
    name, cards, heading, vulnerable, bidding = found.groups("")
    if not bidding:  # then its headings may be those of the next board
        return None
    line, result = window.line_at(found.start(2)), match.result(*_room_and_board(name))
    window.advance(found.end())
    return _entry(line, _TIDY_CALLS(bidding), result, name, cards, heading, vulnerable)


def _next_pair(window: Window) -> tuple[int, str, str, int]:
    """The line, key, value and end of the pair here. Text that is no pair has no key."""
    text, start = window.text, window.offset
    pair = _PAIR.match(text, start)
    if pair and (pair[4] or window.sees_end) and not pair[3].endswith(_CUT_SHORT):
        key, value = (pair[1] + pair[2]).lower(), pair[3].replace("\n", "")
        return window.line_at(pair.start(1)), key, value, pair.end()
    known = _KNOWN_KEY.search(text, (pair.start(3) if pair else start + 1) + len("md"))
    end = known.start(1) if known else len(text) - (0 if window.sees_end else len("md|"))
    value = text[start:end]
    return window.line_at(end - len(value.lstrip())), "", value, end
