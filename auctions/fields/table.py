"""The one table of what a record may state beside its calls.

The names of columns, PBN's tags, the fields of our output and Parquet's schema follow from it.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ..laws.seats import SEATS, full_name
from .claims import known, read_deal, read_vulnerable
from .results import read_card, read_name, read_room

Value = TypeVar("Value", covariant=True)


@dataclass(frozen=True)
class Field(Generic[Value]):
    name: str
    parse: Callable[[str], Value | None] = field(compare=False)  # None is unknown
    columns: tuple[str, ...] = field(compare=False)  # in tables and JSON, the best first
    pbn: str = field(compare=False)
    is_number: bool = field(default=False, compare=False)


AnyField = Field[object]

BOARD = Field(
    "board",
    known,
    columns=("board", "board number", "board num", "board no", "board nr", "board #"),
    pbn="Board",
)
DEALER = Field("dealer", known, columns=("dealer", "dealer seat", "dlr"), pbn="Dealer")
CONTRACT = Field("contract", known, columns=("contract", "final contract"), pbn="Contract")
DECLARER = Field("declarer", known, columns=("declarer", "declarer seat", "decl"), pbn="Declarer")
VULNERABLE = Field(
    "vulnerable",
    read_vulnerable,
    columns=("vulnerable", "vulnerability", "vul", "vuln"),
    pbn="Vulnerable",
)
DEAL = Field("deal", read_deal, columns=("deal", "pbn deal", "deal pbn", "pbn"), pbn="Deal")

# The judge needs these, so they are always read.
BASIC_FIELDS: tuple[AnyField, ...] = (BOARD, DEALER, CONTRACT, DECLARER, VULNERABLE, DEAL)

# What the text of `TRICKS` means may depend on the auction, and the score is always worked out.
TRICKS = Field("tricks", known, columns=("tricks", "tricks taken"), pbn="Result", is_number=True)
SCORE = Field("score_ns", known, columns=(), pbn="Score", is_number=True)
LEAD = Field("lead", read_card, columns=("lead", "opening lead"), pbn="Play")  # its first card
ROOM = Field("room", read_room, columns=("room",), pbn="Room")
EVENT = Field("event", read_name, columns=("event",), pbn="Event")
PLAYERS = tuple(
    Field(name.lower(), read_name, columns=(name.lower(),), pbn=name)
    for name in map(full_name, SEATS)
)

# These bear on the tricks, and are never written. A reader that has them gives them with `TRICKS`.
CLAIMED = Field("claim", known, columns=(), pbn="")  # the declarer's tricks in all
PLAY = Field("play", known, columns=(), pbn="")  # the cards in their order, with spaces between

# These are read only for a job that needs them, and written only with `all_fields`.
FURTHER_FIELDS: tuple[Field[str | int], ...] = (
    TRICKS,
    SCORE,
    LEAD,
    ROOM,
    EVENT,
    *PLAYERS,
)
