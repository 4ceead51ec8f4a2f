"""What readers find in a file, and what that is once it has been judged."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from ..laws.seats import Seat
from ..values.auction import Auction
from ..values.call import Call, as_calls
from ..values.contract import Contract

LONGEST_RECORD = 1 << 20  # characters
TOO_LONG = "the record is longer than the limit of 1 MiB"

Status = Literal["complete", "incomplete", "illegal", "unreadable", "mismatch", "irregular"]


class ReadOptions(NamedTuple):
    format: str | None = None
    column: str | None = None
    encoding: str = "utf-8"
    dealer: Seat | None = None
    fill_passes: bool = False
    partial: bool = False
    skim: bool = False  # only count the complete auctions, which is far quicker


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


class Skipped(NamedTuple):
    """Records that are only counted."""

    complete: int = 0
    without_calls: int = 0


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One auction of a file, judged. What does not apply is None."""

    __module__ = "auctions"

    path: str
    line: int
    status: Status
    fault: bool
    dealer: Seat
    board: str | None = None
    auction: Auction | None = None
    contract: Contract | None = None  # that the calls give
    declarer: Seat | None = None
    position: int | None = None
    message: str | None = None
    stated_contract: str | None = None
    stated_declarer: str | None = None
    vulnerable: str | None = None
    deal: str | None = None
    _calls: bytes = field(default=b"", repr=False)  # those that could be read, legal or not
    _legal: bytes = field(default=b"", repr=False)
    _misspelt: str = field(default="", repr=False)
    _mismatch: str = field(default="", repr=False)  # its kind

    @property
    def legal(self) -> tuple[Call, ...]:
        """The calls that are allowed at `position`, or next."""
        return as_calls(self._legal)
