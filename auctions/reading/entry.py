"""What a reader finds in a file: entries, one by one or as columns."""

from collections.abc import Iterator, Sequence
from itertools import compress
from typing import Any, NamedTuple

from ..laws.seats import Seat

LONGEST_RECORD = 1 << 20  # characters
TOO_LONG = "the record is longer than the limit of 1 MiB"
THIS_FILE = "\0"  # in a note, where the file's name will go


class ReadOptions(NamedTuple):
    format: str | None = None
    column: str | None = None
    encoding: str = "utf-8"
    dealer: Seat | None = None
    fill_passes: bool = False
    partial: bool = False
    inherit: bool = False
    keep: tuple[str, ...] = ()  # the names of tags or columns to carry along
    verbatim: bool = False
    skim: bool = False  # complete auctions may be just counted, which is quicker


class Entry(NamedTuple):
    """A record as its file has it. What the file does not say is empty."""

    line: int
    calls: str = ""
    board: str = ""
    dealer: str = ""
    contract: str = ""
    declarer: str = ""
    vulnerable: str = ""
    deal: str = ""
    typed: bool = True  # by a person, who may have left out passes
    unfinished: bool = False  # and marked so
    irregular: bool = False
    broken: str = ""  # why the record cannot be read
    doubt: str = ""  # why calls may be missing, should the auction not end
    kept: tuple[str, ...] = ()  # a value for each name in `keep`
    original: Any = None  # the whole game, for `verbatim`
    heir: bool = False  # it states no board, deal or vulnerability, and the entry before does
    path: str = ""


class Note(str):
    """What a summary should say about a file, such as which column was taken for what."""


class Skimmed(int):
    """The number of some complete auctions that need no entry."""


class Entries:
    """Entries as columns, named as the fields of `Entry`. An absent column is all its default."""

    def __init__(self, **columns: Sequence[Any]) -> None:
        self.columns = columns
        # As numbers, from the fast judge, so that the rows need not work them out again.
        self.stated: Any = None
        self.outcomes: Any = None

    @classmethod
    def of(cls, rows: Sequence[Entry]) -> "Entries":
        columns = dict(zip(Entry._fields, zip(*rows, strict=True), strict=True))
        for name, default in Entry._field_defaults.items():
            if columns[name].count(default) == len(rows):
                del columns[name]
        return cls(**columns)

    @classmethod
    def joined(cls, blocks: Sequence["Entries"]) -> "Entries":
        if len(blocks) == 1:
            return blocks[0]
        columns: dict[str, list[Any]] = {name: [] for block in blocks for name in block.columns}
        for name, column in columns.items():
            for block in blocks:
                column += block[name]
        return cls(**columns)

    def __len__(self) -> int:
        return len(self.columns["line"])

    def __contains__(self, name: str) -> bool:
        return name in self.columns

    def __getitem__(self, name: str) -> Sequence[Any]:
        return self.columns[name] if name in self else [Entry._field_defaults[name]] * len(self)

    def row(self, index: int) -> Entry:
        return Entry(**{name: column[index] for name, column in self.columns.items()})

    def in_slices(self, most: int) -> Iterator["Entries"]:
        if len(self) <= most:
            yield self
            return
        columns = {name: list(column) for name, column in self.columns.items()}
        for start in range(0, len(self), most):
            yield Entries(**{name: cells[start : start + most] for name, cells in columns.items()})

    def select(self, keep: Sequence[object]) -> "Entries":
        return Entries(**{name: list(compress(c, keep)) for name, c in self.columns.items()})
