"""The fast path of `reader.py`, for boards as programs write them: one match for each."""

import re
from itertools import accumulate, repeat

from ...fields.table import AnyField
from ..entry import LONGEST_RECORD
from ..sources.source import Window
from .boards import LinBoards, Play
from .match import Match, MatchTable

_IDLE = r"\|[^|]*+(?<!m[bcd]|p[cn]|qx)\|"  # a skipped value, which cannot be taken for a key
_CALL = r"mb\|[^|\n]*+(?<!mb)\|\n*+"
_TALK = rf"nt{_IDLE}pg\|\|\n*+|(?:nt|an|st|rh|pg){_IDLE}\n*+"
_TRICK = r"pc\|[^|][^|]\|" * 4 + r"pg\|\|\n*+"


def _pair(key: str) -> str:
    """A pair whose value is the group of its key's name, and any talk after it."""
    return rf"{key}\|(?P<{key}>[^|\n]*+)\|\n*+(?:{_TALK})*+"


_BOARD = re.compile(
    rf"""\s*+
    (?:{_pair("qx")} (?:{_pair("pn")})?+ )?+
    {_pair("md")}
    (?:{_pair("ah")})?+
    (?:{_pair("sv")})?+
    (?P<bidding>{_CALL}(?:{_CALL}|{_TALK})*+)
    (?:{_TRICK}|{_TALK}|(?:pc|mc|pn){_IDLE}\n*+)*+
    \s*+ (?=qx\||md\||\Z)""",
    re.VERBOSE | re.ASCII,
)
_CALLS = re.compile(r"mb\|([^|]*+)").findall
_CARDS = re.compile(r"pc\|([^|]*+)")


def tidy_boards(window: Window, match: Match, needs: frozenset[AnyField]) -> LinBoards | None:
    """As many as follow here, which it then goes past."""
    text, end, found = window.text, window.offset, []
    limit = end + LONGEST_RECORD
    while (board := _BOARD.match(text, end)) and board.end() <= limit:
        found.append(board)
        end = board.end()
    if not found:
        return None
    columns = zip(*[board.groups("") for board in found], strict=True)
    names, _, cards, headings, vulnerable, bidding = columns
    places = [window.offset, *[board.start("md") for board in found], end]
    steps = map(text.count, repeat("\n"), places, places[1:])
    _, *lines, last_line = accumulate(steps, initial=window.line)
    window.advance(end, last_line)
    plays, tables = [], []
    if needs:
        plays = [_TidyPlay(text, board.end("bidding"), board.end()) for board in found]
        tables = [_table(match, *pair) for pair in zip(found, plays, strict=True)]
    calls = list(map(" ".join, map(_CALLS, bidding)))
    numbers, results = match.numbers_of(names), match.results_of(names)
    return LinBoards(
        lines, names, cards, headings, vulnerable, calls, numbers, results, tables, plays
    )


def _table(match: Match, board: re.Match[str], play: "_TidyPlay") -> MatchTable:
    """Names after its `qx` are the board's own, and those after its calls the next board's."""
    if board["pn"] is not None:
        match.take("pn", board["pn"])
    table = match.next_table(board["qx"] or "")
    if (players := play.last("pn|")) is not None:
        match.take("pn", players)
    return table


class _TidyPlay(Play):
    """What follows a board's calls. It is searched only for what is asked."""

    def __init__(self, text: str, start: int, end: int) -> None:
        self._text, self._start, self._end = text, start, end

    def lead(self) -> str:
        first = _CARDS.search(self._text, self._start, self._end)
        return first[1].replace("\n", "") if first else ""

    def cards(self) -> list[str]:
        return _CARDS.findall(self._text[self._start : self._end].replace("\n", ""))

    def claim(self) -> str:
        return self.last("mc|") or ""

    def last(self, key: str) -> str | None:
        place = self._text.rfind(key, self._start, self._end)
        if place < 0:
            return None
        start = place + len(key)
        return self._text[start : self._text.index("|", start)].replace("\n", "")
