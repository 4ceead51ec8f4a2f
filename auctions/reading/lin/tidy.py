"""The fast path of `reader.py`, for boards as programs write them: one match for each."""

import re
from itertools import accumulate, repeat

from ...fields.table import AnyField
from ..entry import LONGEST_RECORD
from ..sources.source import Window
from .boards import LinBoards, Play
from .match import Match

_VALUE = r"\|([^|\n]*+)\|\n*+"
_IDLE = r"\|[^|]*+(?<!m[bcd]|p[cn]|qx)\|"  # a skipped value, which cannot be taken for a key
_CALL = r"mb\|[^|\n]*+(?<!mb)\|\n*+"
_TALK = rf"nt{_IDLE}pg\|\|\n*+|(?:nt|an|st|rh|pg){_IDLE}\n*+"
_TRICK = r"pc\|[^|][^|]\|" * 4 + r"pg\|\|\n*+"
_BOARD = re.compile(
    rf"""\s*+ (?:qx{_VALUE}(?:{_TALK})*+)?+
    md{_VALUE}(?:{_TALK})*+
    (?:ah{_VALUE}(?:{_TALK})*+)?+
    (?:sv{_VALUE}(?:{_TALK})*+)?+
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
    names, cards, headings, vulnerable, bidding = zip(*[b.groups("") for b in found], strict=True)
    places = [window.offset, *[board.start(2) for board in found], end]
    steps = map(text.count, repeat("\n"), places, places[1:])
    _, *lines, last_line = accumulate(steps, initial=window.line)
    numbers, results = list(map(match.number, names)), list(map(match.result, names))
    tables, plays = [], []
    for board, name in zip(found, names, strict=True) if needs else ():
        play = _TidyPlay(text, board.end("bidding"), board.end())
        tables.append(match.next_table(name))
        plays.append(play)
        if (players := play.last("pn|")) is not None:  # those of the next board
            match.take("pn", players)
    window.advance(end, last_line)
    calls = list(map(" ".join, map(_CALLS, bidding)))
    return LinBoards(
        lines, names, cards, headings, vulnerable, calls, numbers, results, tables, plays
    )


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
