"""One self-contained file: the page's sources, the automata, and the rows, packed."""

import base64
import json
import re
import zlib
from importlib.resources import files
from typing import NamedTuple

from ..automata.automaton import Automaton
from ..automata.trackers import Tracker, tabulate
from ..batches.columns import Column
from ..errors import AuctionError
from ..laws.calls import CALLS, NAMES
from ..laws.rules import rules
from ..laws.seats import SEATS, Seat
from ..spaces import features
from ..spaces.restrictions import Question, build_for_dealers
from ..values.contract import numbered_contracts
from ..values.spellings import ALL_PASS, WORDS
from .captions import file_labels, restrictions_in_words
from .lines import Columns, ever_fewer_rows

Json = dict[str, object]

MOST_BYTES = 9_800_000
_MOST_NODES = 200_000  # of a space's automata, beyond which the page counts without it


class Gathered(NamedTuple):
    """What was read for a page."""

    pieces: list[Columns]
    account: list[str]  # sentences on what was taken and left out, with no name or path in them


def make_page(question: Question, dealer: Seat, gathered: Gathered | None) -> tuple[bytes, int]:
    """The page, and how many auctions a position needs to be on it."""
    about: Json = {
        "dealer": SEATS.index(dealer),
        "names": NAMES,
        "spellings": WORDS,
        "allPass": ALL_PASS,
        "contracts": {number: str(contract) for number, contract in numbered_contracts().items()},
        "laws": _automaton(rules().automaton),
        "contract": _tracker(features.contracts()),
        "declarer": _tracker(features.declarers(SEATS, Seat.NORTH)),
        "restrictions": restrictions_in_words(question),
        "spaces": _spaces(question),
        "hasFiles": gathered is not None,
        "account": gathered.account if gathered else [],
    }
    pieces = [piece for piece in gathered.pieces if len(piece["dealer"])] if gathered else []
    if not pieces:
        return _page(about, {}, least=1), 1
    for least, rows in ever_fewer_rows(pieces):
        page = _page(about, rows, least)
        if len(page) <= MOST_BYTES:
            break
    return page, least


def _page(about: Json, rows: Columns, least: int) -> bytes:
    about = about | {"least": least}
    packed = {}
    for name, column in rows.items():
        if name == "path":
            paths = Column.of(column.tolist())
            about["files"] = file_labels(paths.values)
            packed["file"] = _packed(paths.codes.astype("<u4").tobytes())
        elif column.dtype == object:  # text
            about[name] = column.tolist()
        else:
            packed[name] = _packed(column.tobytes())
    packed["about"] = _packed(json.dumps(about).encode())
    return _filled(json.dumps(packed))


def _automaton(automaton: Automaton) -> Json:
    return {
        "symbol": automaton.symbol,
        "after": automaton.after,
        "otherwise": automaton.otherwise,
        "start": automaton.start,
    }


def _tracker(tracker: Tracker) -> Json:
    moves, labels = tabulate(tracker, CALLS)
    names = [None if label is None else str(label) for label in labels]
    return {"starts": len(tracker.starts), "moves": moves, "labels": names}


def _spaces(question: Question) -> list[Json] | None:
    """The restricted automaton, for each dealer if that matters. None if they are too large."""
    if not question:
        return []
    spaces = []
    try:
        for automaton in build_for_dealers(question):
            if len(automaton.symbol) * len(SEATS) > _MOST_NODES:
                return None
            spaces.append(_automaton(automaton))
    except AuctionError:
        return None
    return spaces


def _packed(data: bytes) -> str:
    """Base64 has no character that could end a script, so the files' text cannot either."""
    return base64.b64encode(zlib.compress(data)).decode()


def _filled(data: str) -> bytes:
    def source(name: str) -> str:
        return files(__package__).joinpath(name).read_text(encoding="utf-8")

    page = re.sub(
        r'<link rel="stylesheet" href="(\w+\.css)">',
        lambda link: f"<style>\n{source(link[1])}</style>",
        source("page.html"),
    )
    page = re.sub(r' src="(\w+\.js)">', lambda script: f">\n{source(script[1])}", page)
    return page.replace('id="data">{}', f'id="data">{data}').encode()
