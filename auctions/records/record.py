"""An entry once it has been judged."""

from dataclasses import dataclass, field, fields
from typing import Any, Literal

from ..laws.calls import spell
from ..laws.seats import Seat
from ..reading.claims import MISMATCH_REASONS
from ..values.auction import Auction
from ..values.call import Call, as_calls
from ..values.contract import Contract
from ..values.faults import fault_in

Status = Literal["complete", "incomplete", "illegal", "unreadable", "mismatch", "irregular"]

# The reasons of unreadable records.
NOT_A_CALL, BAD_NOTATION, BROKEN_RECORD = "not-a-call", "bad-notation", "broken-record"

VERDICT_FIELDS = (
    "status", "fault", "dealer", "auction", "contract", "declarer", "position", "legal", "message",
)  # fmt: skip
VALIDATE_FIELDS = (*VERDICT_FIELDS, "reason")
CHECK_FIELDS = (
    "path", "line", "board", *VERDICT_FIELDS, "stated_contract", "stated_declarer", "reason",
)  # fmt: skip


@dataclass(frozen=True, slots=True, kw_only=True)
class Record:
    """One auction of a file, judged. What does not apply is None.

    >>> record = next(record for record in read("data/club.csv") if record.fault)
    >>> record.line, record.status, record.reason, record.position
    (5, 'illegal', 'double-of-partner', 3)
    """

    __module__ = "auctions"

    # Pickles hold the fields by their order, so a new one goes last.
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
    reason: str | None = field(default=None, compare=False)  # the message says as much

    @property
    def legal(self) -> tuple[Call, ...]:
        """The calls that are allowed at `position`, or next."""
        return as_calls(self._legal)


def cell_of(record: Record, name: str) -> Any:
    """A field as rows of output have it."""
    if name == "auction":
        return None if record.status == "unreadable" else spell(record._calls) or None
    if name == "legal":
        return spell(record._legal) or None
    value = getattr(record, name)
    return str(value) if isinstance(value, Contract | Seat) else value


def _unpickle(record: Record, state: list[Any]) -> None:
    for one, value in zip(fields(record), state, strict=False):
        object.__setattr__(record, one.name, value)
    if len(state) < len(fields(record)):  # version 1 has no reason
        object.__setattr__(record, "reason", _reason_of(record) if record.fault else None)


def _reason_of(record: Record) -> str | None:
    if record.status == "unreadable":
        if (record.message or "").startswith(("parenthes", "a parenthes", "the parenthes")):
            return BAD_NOTATION
        return NOT_A_CALL if record.position else BROKEN_RECORD
    fault = fault_in(record._calls)
    return fault.reason if fault else MISMATCH_REASONS[record._mismatch]


Record.__setstate__ = _unpickle  # type: ignore[attr-defined]  # `dataclass` would overwrite it
