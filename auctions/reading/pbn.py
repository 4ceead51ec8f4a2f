"""PBN: what a game's tags and auction section mean. Numbers are sections of the standard."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

from ..errors import NotationError
from ..laws.seats import SEATS, Seat, seat_after
from .claims import known
from .entry import THIS_FILE, Entries, Note, ReadOptions
from .pbn_games import ANNOTATION, TAGS, Game, read_games
from .source import Source, Window

_GAMES_AT_ONCE = 2048
_HAS_MARKS = re.compile(r"[^A-Za-z0-9\s]").search
_IRREGULARITY = re.compile(r"\^[IS]", re.IGNORECASE)  # 3.9
_CLAIMS = ("Vulnerable", "Deal", "Declarer", "Contract")  # each is a field of an entry


class Original(NamedTuple):
    """A game as its file has it, and the values that it takes from earlier games."""

    game: Game
    inherited: dict[str, str]
    encoding: str


def tag_name(name: str) -> str:
    """A column's name, or one that a user typed, as PBN allows it (3.2, 3.3)."""
    tag = "".join(word[0].upper() + word[1:] for word in re.findall(r"\w+", name, re.ASCII))
    return tag if tag[:1].isalpha() else f"Tag{tag}"


class _Tag:
    """One tag from game to game. `#` is its value before, and `##x` lasts till the next (4.8)."""

    def __init__(self, name: str) -> None:
        self.name, self.last, self.lasting = name, "", False

    def value(self, stated: str | None, broken: str) -> str:
        if stated is None:
            if broken and (self.name.lower() in map(str.lower, TAGS) or not self.lasting):
                self.last = ""  # the damage may hide a new value
            return self.last if self.lasting else ""
        self.lasting = self.lasting or stated.startswith("##")
        self.last = self.last if stated == "#" else stated.removeprefix("##")
        return self.last

    def values(self, column: Sequence[Any], broken: Sequence[str]) -> Sequence[str]:
        if None in column or "#" in "".join(column):
            return list(map(self.value, column, broken))
        self.last = column[-1]
        return column


def read_pbn(source: Source, options: ReadOptions) -> Iterator[Entries | Note]:
    kept = [tag_name(name) for name in options.keep]
    names = {name.lower(): name for name in (*kept, *TAGS)}
    tags = [_Tag(name) for name in dict.fromkeys([*TAGS, *names.values()])]
    every_tag: dict[str, _Tag] = {}
    skipped: dict[str, int] = {}
    games = read_games(Window(source), tuple(tag.name for tag in tags), options.verbatim, skipped)
    for block in source.in_blocks(games, _GAMES_AT_ONCE):
        lines, values, calls, broken, doubt, *_ = zip(*block, strict=True)
        stated = list(zip(*values, strict=True))
        if "#" in stated[0]:
            stated[0] = tuple(map(_first_seat, stated[0], stated[TAGS.index("Dealer")]))
        column = {t.name: t.values(cells, broken) for t, cells in zip(tags, stated, strict=True)}
        entries = Entries(line=lines, calls=calls, dealer=column["Auction"], board=column["Board"])
        entries.columns |= {name.lower(): column[name] for name in _CLAIMS}
        entries.columns["typed"] = [False] * len(block)
        if any(broken) or any(doubt):
            entries.columns |= {"broken": broken, "doubt": doubt}
        if any(column["BoardName"]):
            pairs = zip(column["BoardName"], column["Board"], strict=True)
            entries.columns["board"] = [name or number for name, number in pairs]
        if not set(column["Auction"]) <= set(SEATS):
            pairs = zip(column["Auction"], column["Dealer"], strict=True)
            entries.columns["dealer"] = [seat if known(seat) else other for seat, other in pairs]
        if _HAS_MARKS("".join(calls)):
            _read_marks(entries, column["Auction"])
        if kept:
            entries.columns["kept"] = list(
                zip(*(column[names[n.lower()]] for n in kept), strict=True)
            )
        if options.verbatim:
            originals = [Original(g, _inherited(g, every_tag), source.encoding) for g in block]
            entries.columns["original"] = originals
        yield entries
    yield from (Note(f"{THIS_FILE}:{line}: {what}.") for what, line in skipped.items())


def _first_seat(auction: str | None, dealer: str | None) -> str | None:
    """A game's own dealer comes before one that its Auction tag would inherit."""
    return dealer if auction == "#" and known(dealer or "") else auction


def _read_marks(entries: Entries, seats: Sequence[str]) -> None:
    """Take out of the calls all that is no call, and note in other columns what it says."""
    names = ("calls", "dealer", "broken", "unfinished", "irregular")
    calls, dealers, broken, unfinished, irregular = columns = [list(entries[n]) for n in names]
    entries.columns.update(zip(names, columns, strict=True))
    for row, text in enumerate(calls):
        if not _HAS_MARKS(text):
            continue
        irregular[row] = bool(_IRREGULARITY.search(text))
        text = ANNOTATION.sub(" ", text).strip()
        unfinished[row] = text.endswith(("*", "+"))
        words = (text[:-1] if unfinished[row] else text).split()
        while words and words[-1] == "-":
            words.pop()
        # 3.5: each leading `-` is a seat before the dealer.
        skipped = next((i for i, word in enumerate(words) if word.strip("-")), 0)
        calls[row] = " ".join(words[skipped:])
        if not broken[row] and (skipped >= len(SEATS) or "-" in words[skipped:]):
            broken[row] = "a - stands for a seat before the dealer, and cannot be a call"
        if skipped and known(seats[row]):
            with suppress(NotationError):  # which is reported when the entry is judged
                dealers[row] = seat_after(Seat(dealers[row]), skipped)


def _inherited(game: Game, every_tag: dict[str, _Tag]) -> dict[str, str]:
    """Each value, of any tag, that is not as the game states it."""
    stated: dict[str, str] = {}
    for tag in reversed(game.tags) if game.broken else game.tags:
        stated.setdefault(tag.name.lower(), tag.value)
        every_tag.setdefault(tag.name.lower(), _Tag(tag.name))
    inherited = {}
    for key, follower in list(every_tag.items()):
        if key in stated or follower.lasting or game.broken:
            own = stated.get(key)
            own = _first_seat(own, stated.get("dealer")) if key == "auction" else own
            value = follower.value(own, game.broken)
            if value != stated.get(key, ""):
                inherited[follower.name] = value
    return inherited
