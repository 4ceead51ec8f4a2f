"""LIN, the `key|value|` pairs of Bridge Base Online."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import accumulate, repeat

from ..values.deal import LIN_DEALERS, LIN_MARK
from ..values.pasted import decoded_lin, lin_board, room_and_board
from ..values.spellings import DASHES
from .entries import Entries
from .entry import LONGEST_RECORD, TOO_LONG, Entry, Marks, ReadOptions
from .fields import BOARD, CONTRACT, DEAL, DEALER, VULNERABLE, AnyField
from .source import Source, Window

_PAIR = re.compile(r"[\s|]*+(\w)\n?(\w)\s*+\|([^|]*+)(\||\Z)")  # spare bars may come first
# The bar comes first in the expression, which makes the search quick.
_KNOWN_KEY = re.compile(r"\|(?i:(?<=(?<![a-z])(md|qx|mb|pn|ah|sv|rs|vg|an|nt|pg|pc|mc|st)\|))")
_CUT_SHORT = ("\nmd", "\nqx", "\npn")  # a value that has run on into the next board

# A board as programs write it. Most of it is play and talk, which are skipped.
_VALUE = r"\|([^|\n]*+)\|\n?+"
_IDLE = r"\|[^|]*+(?<!mb|md|qx|pn)\|"  # a skipped value, which cannot be taken for a key
_TALK = rf"(?:nt{_IDLE}(?:pg\|\|)?+|pg\|\||(?:an|st|rh|pg){_IDLE})\n?+"
_TRICK = r"pc\|\w\w\|pc\|\w\w\|pc\|\w\w\|pc\|\w\w\|pg\|\|\n?+"
_TIDY_BOARD = re.compile(
    rf"""\s*+ (?:qx{_VALUE}(?:{_TALK})*+)?+
    md{_VALUE}(?:{_TALK})*+
    (?:ah{_VALUE}(?:{_TALK})*+)?+
    (?:sv{_VALUE}(?:{_TALK})*+)?+
    (mb\|[^|\n]*+(?<!mb)\|\n?+(?:mb\|[^|\n]*+(?<!mb)\|\n?+|{_TALK})*+)
    (?:{_TRICK}|{_TALK}|(?:pc|mc|pn){_IDLE}\n?+)*+
    \s*+ (?=qx\||md\||\Z)""",
    re.VERBOSE | re.ASCII,
)
_TIDY_CALLS = re.compile(r"mb\|([^|]*+)").findall

_HAS_DASH = re.compile(f"[{DASHES}]").search
_DASH = "a dash among the calls may be a pass or nothing: write P"

_room_and_board = lru_cache(maxsize=1024)(room_and_board)


@dataclass
class _Match:
    """A match states its contracts at the top: open room, then closed, for each board."""

    first_board: int | None = None
    results: list[str] = field(default_factory=list)

    def result(self, room: str, board: str) -> str:
        if self.first_board is None or not board:
            return ""
        index = 2 * (int(board) - self.first_board)
        if room == "c":
            index += 1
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
        values = [[self.values.get(key, "")] for key in ("qx", "md", "ah", "sv")]
        entry = _entries([self.line], [self.calls], [self.result], *values).row(0)
        broken = TOO_LONG if self.size > LONGEST_RECORD else self.broken or entry.marks.broken
        return entry._replace(marks=Marks(broken, self.doubt))


def _entries(
    lines: list[int], calls: Iterable[list[str]], results: list[str], *values: Sequence[str]
) -> Entries:
    """From a column for each of `qx`, `md`, `ah` and `sv`."""
    names, cards, headings, vulnerable = values
    boards = [_room_and_board(name)[1] for name in names]
    if not all(boards):
        boards = [one or lin_board(other) for one, other in zip(boards, headings, strict=True)]
    cards = list(map(str.strip, cards))
    stated: dict[AnyField, Sequence[str]] = {
        BOARD: boards,
        DEALER: [LIN_DEALERS.get(text[:1], "") for text in cards],
        CONTRACT: results,
        VULNERABLE: vulnerable,
        DEAL: [text[1:] and LIN_MARK + text for text in cards],
    }
    texts, marks = list(map(" ".join, calls)), {}
    if _HAS_DASH("".join(texts)):
        marks = {row: Marks(_DASH) for row, text in enumerate(texts) if _HAS_DASH(text)}
    return Entries(lines, texts, stated, marks, typed=False)


def read_lin(source: Source, _: ReadOptions) -> Iterator[Entry | Entries]:
    window, match, board = Window(_decoded(source)), _Match(), _Board()
    while window.offset < len(window.text):
        line, key, value, end = _next_pair(window)
        if key in ("qx", "md"):
            if board.begun or key in board.values or board.size > LONGEST_RECORD:
                following = _Board(values=board.give_up_headings(line))
                yield board.entry()
                board = following
            board.doubt = ""
            if not board.line and not board.values and (entries := _tidy_boards(window, match)):
                yield entries
                continue
        board.take(line, key, value, end - window.offset)
        window.advance(end)
        if key == "qx":
            board.result = match.result(*room_and_board(value))
        elif key == "vg":
            first = re.match(r"(?:[^,]*+,){3,}?\s*+([0-9]{1,9})\s*(?:,|$)", value[:1000])
            match = _Match(int(first[1]) if first else None)
        elif key == "rs":
            match.results = value.split(",")
    if board.line:
        yield board.entry()


def _decoded(chunks: Iterable[str]) -> Iterator[str]:
    """BBO's pages of hands give lines that are partly encoded as in a link."""
    begun = ""
    for chunk in chunks:
        text = begun + chunk
        cut = text.rfind("\n") + 1
        if len(text) - cut > LONGEST_RECORD:  # plain LIN needs no line ends
            cut = len(text)
        yield decoded_lin(text[:cut])
        begun = text[cut:]
    yield decoded_lin(begun)


def _tidy_boards(window: Window, match: _Match) -> Entries | None:
    """The fast path of `_Board`: one match a board, for as many as it can then go past."""
    text, end, found = window.text, window.offset, []
    limit = end + LONGEST_RECORD
    while (board := _TIDY_BOARD.match(text, end)) and board.end() <= limit:
        found.append(board)
        end = board.end()
    if not found:
        return None
    names, cards, headings, vulnerable, bidding = zip(*[b.groups("") for b in found], strict=True)
    places = [window.offset, *(board.start(2) for board in found)]
    steps = map(text.count, repeat("\n"), places, places[1:])
    lines = list(accumulate(steps, initial=window.line))[1:]
    results = [match.result(*_room_and_board(name)) for name in names]
    window.advance(end)
    return _entries(lines, map(_TIDY_CALLS, bidding), results, names, cards, headings, vulnerable)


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
