"""PBN: what a game's tags and auction section mean. Numbers are sections of the standard."""

import re
from collections.abc import Iterator
from contextlib import suppress

from ..errors import NotationError
from ..laws.seats import SEATS, Seat, seat_after
from .claims import known
from .pbn_games import ANNOTATION, Game, Section, read_games
from .record import Entry, ReadOptions

_HAS_MARKS = re.compile(r"[^A-Za-z0-9\s]").search
_IRREGULARITY = re.compile(r"\^[IS]", re.IGNORECASE)  # 3.9


def read_pbn(chunks: Iterator[str], _: ReadOptions) -> Iterator[Entry]:
    board, lasting = "", False
    for game in read_games(chunks):
        # 4.8: `#` is the board of the game before, and `##7` also that of games with none.
        stated = game.tags["Board"]
        lasting = lasting or stated.startswith("##")
        if stated and stated != "#":
            board = stated.removeprefix("##")
        name = game.tags["BoardName"] or (board if stated or lasting else "")
        if game.auction:
            yield _entry(game, game.auction, name)
        else:
            yield Entry(game.line, board=name, broken=game.broken)


def _entry(game: Game, section: Section, board: str) -> Entry:
    tags = game.tags
    calls, dealer = section.text, section.seat if known(section.seat) else tags["Dealer"]
    broken, unfinished, irregular = game.broken, False, False
    if _HAS_MARKS(calls):
        irregular = bool(_IRREGULARITY.search(calls))
        calls = ANNOTATION.sub(" ", calls).strip()
        unfinished = calls.endswith(("*", "+"))
        words = (calls[:-1] if unfinished else calls).split()
        while words and words[-1] == "-":
            words.pop()
        # 3.5: each leading `-` is a seat before the dealer.
        skipped = next((i for i, word in enumerate(words) if word.strip("-")), 0)
        calls = " ".join(words[skipped:])
        if skipped >= len(SEATS) or "-" in words[skipped:]:
            broken = broken or "a - stands for a seat before the dealer, and cannot be a call"
        if skipped and known(section.seat):
            with suppress(NotationError):  # which is reported when the entry is judged
                dealer = seat_after(Seat(dealer), skipped)
    return Entry(
        section.line,
        calls,
        board,
        dealer,
        tags["Contract"],
        tags["Declarer"],
        tags["Vulnerable"],
        tags["Deal"],
        typed=False,
        unfinished=unfinished,
        irregular=irregular,
        broken=broken,
        doubt=game.doubt,
    )
