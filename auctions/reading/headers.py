"""The names of a table's columns or a JSON object's fields, and which is taken for what."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..batches.columns import Column
from ..errors import AuctionError, Option, Wordings, quoted, worded
from .entries import Entries
from .entry import ReadOptions
from .fields import BOARD, AnyField
from .notes import ColumnsTaken

_AUCTION_NAMES = (
    "auction", "bidding", "bids", "calls", "bidding sequence", "bid sequence", "auction sequence",
    "lin",
)  # fmt: skip
_NAMES_SHOWN = 12


@lru_cache(maxsize=256)
def plain_name(name: str) -> str:
    return re.sub(r"[\s_.-]", "", name).casefold()


class Names:
    """Finds a name, without case, spaces, `_`, `-` and `.`. An exact one comes first."""

    def __init__(self, names: Sequence[str]) -> None:
        self._loosely = {plain_name(name): place for place, name in enumerate(names)}
        self._exactly = {name.strip().casefold(): place for place, name in enumerate(names)}

    def place_of(self, name: str) -> int | None:
        return self._exactly.get(name.strip().casefold(), self._loosely.get(plain_name(name)))

    def first_of(self, names: Sequence[str], taken: Sequence[int] = ()) -> int | None:
        for place in map(self.place_of, names):
            if place is not None and place not in taken:
                return place
        return None


@dataclass(frozen=True, eq=False)
class Header:
    """Places among `names`."""

    names: Sequence[str]
    key: int  # of the auction
    fields: Mapping[AnyField, int]
    kept: Mapping[str, int]

    @property
    def places(self) -> set[int]:
        """All that are read."""
        return {self.key, *self.fields.values(), *self.kept.values()}

    def note(self) -> ColumnsTaken:
        places = self.places
        ignored = [name for at, name in enumerate(self.names) if at not in places and name.strip()]
        return ColumnsTaken(
            self.names[self.key],
            tuple((self.names[place], field.name) for field, place in self.fields.items()),
            tuple(ignored[:_NAMES_SHOWN]),
            len(ignored[_NAMES_SHOWN:]),
        )

    def entries(self, lines: Sequence[int], column_at: Callable[[int], Sequence[str]]) -> Entries:
        stated = {field: column_at(place) for field, place in self.fields.items()}
        if BOARD in stated:
            stated[BOARD] = Column.of(stated[BOARD]).map(_as_whole_number)
        kept = {name: column_at(place) for name, place in self.kept.items()}
        return Entries(lines, column_at(self.key), stated, kept=kept)


def _as_whole_number(text: str) -> str:
    """Data frames write whole numbers as 7.0 when their column has a gap."""
    return re.sub(r"^(\d+)\.0$", r"\1", text) if "." in text else text


def find_header(names: Sequence[str], options: ReadOptions) -> Header | None:
    """None if no name is the auction's."""
    given = Names(names)
    key = given.first_of(_AUCTION_NAMES if options.column is None else [options.column])
    if key is None:
        return None
    key = _only_one(names, key, options.column)
    fields: dict[AnyField, int] = {}
    for field in options.fields:
        place = given.first_of(field.columns, taken=[key, *fields.values()])
        if place is not None:
            fields[field] = place
    kept = {name: place for name in options.keep if (place := given.place_of(name)) is not None}
    return Header(names, key, fields, kept)


def _only_one(names: Sequence[str], key: int, column: str | None) -> int:
    """Of several columns that may be the auction's, the one that has its name exactly."""
    plain = plain_name(names[key])
    if list(map(plain_name, names)).count(plain) == 1:
        return key
    asked_for = (column or plain).strip().casefold()
    exact = [place for place, name in enumerate(names) if name.strip().casefold() == asked_for]
    if len(exact) != 1:
        raise AuctionError(f"two columns are named {quoted(plain)}: rename one")
    return exact[0]


def no_auction(kind: str, column: str | None) -> Wordings:
    option = Option("column")
    if column is not None:
        return worded("no {} is named {}, which {} asks for", kind, quoted(column), option)
    return worded("no {} is named auction, bidding, bids or calls: name it with {}", kind, option)
