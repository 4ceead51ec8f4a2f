"""The named fields of a table's row or a JSON object, and which is taken for what."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ..errors import AuctionError, Option, Wordings, quoted, worded
from .entry import Entries, Note, ReadOptions

# For each field of an entry, its usual names, the best first.
_NAMES = {
    "calls": "auction bidding bids calls biddingsequence bidsequence auctionsequence",
    "board": "board boardnumber boardnum boardno boardnr board#",
    "dealer": "dealer dealerseat dlr",
    "contract": "contract finalcontract",
    "declarer": "declarer declarerseat decl",
    "vulnerable": "vulnerable vulnerability vul vuln",
    "deal": "deal pbndeal dealpbn pbn",
}
_NAMES_SHOWN = 12


@lru_cache(maxsize=256)
def plain_name(name: str) -> str:
    return re.sub(r"[\s_.-]", "", name).casefold()


class Fields(NamedTuple):
    """Places among `names`: those of an entry's fields, and those that are kept."""

    names: Sequence[str]
    places: dict[str, int]
    kept: list[int | None]

    def note(self) -> Note:
        taken = [
            f"{quoted(self.names[place])} as {'the auction' if field == 'calls' else field}"
            for field, place in self.places.items()
        ]
        used = {*self.places.values(), *self.kept}
        ignored = [quoted(n) for i, n in enumerate(self.names) if i not in used and n.strip()]
        if len(ignored) > _NAMES_SHOWN:
            ignored[_NAMES_SHOWN:] = [f"and {len(ignored) - _NAMES_SHOWN:,} more"]
        rest = f"; ignored {', '.join(ignored)}" if ignored else ""
        return Note(f"Columns: took {', '.join(taken)}{rest}.")

    def entries(self, lines: Sequence[int], column_at: Callable[[int], Sequence[str]]) -> Entries:
        columns = {field: column_at(place) for field, place in self.places.items()}
        if ".0" in "".join(boards := columns.get("board", ())):
            # Data frames write whole numbers as 7.0 when their column has a gap.
            columns["board"] = [re.sub(r"^(\d+)\.0$", r"\1", board) for board in boards]
        entries = Entries(line=lines, **columns)
        if self.kept:
            kept = ([""] * len(lines) if at is None else column_at(at) for at in self.kept)
            entries.columns["kept"] = list(zip(*kept, strict=True))
        return entries


def find_fields(names: Sequence[str], options: ReadOptions) -> Fields | None:
    """None if no name is the auction's."""
    plain = list(map(plain_name, names))
    loosely = {name: place for place, name in enumerate(plain)}
    exactly = {name.strip().casefold(): place for place, name in enumerate(names)}

    def place_of(name: str) -> int | None:
        return exactly.get(name.strip().casefold(), loosely.get(plain_name(name)))

    places: dict[str, int] = {}
    for field, usual in _NAMES.items():
        asked = field == "calls" and options.column is not None
        wanted = [options.column or ""] if asked else usual.split()
        free = (at for at in map(place_of, wanted) if at not in (None, *places.values()))
        if (place := next(free, None)) is not None:
            places[field] = place
    if "calls" not in places:
        return None
    if plain.count(name := plain[places["calls"]]) > 1:
        asked_for = (options.column or name).strip().casefold()
        exact = [place for place, n in enumerate(names) if n.strip().casefold() == asked_for]
        if len(exact) != 1:
            raise AuctionError(f"two columns are named {quoted(name)}: rename one")
        places["calls"] = exact[0]
    return Fields(names, places, list(map(place_of, options.keep)))


def no_field(kind: str, column: str | None) -> Wordings:
    option = Option("column")
    if column is not None:
        return worded("no {} is named {}, which {} asks for", kind, quoted(column), option)
    return worded("no {} is named auction, bidding, bids or calls: name it with {}", kind, option)
