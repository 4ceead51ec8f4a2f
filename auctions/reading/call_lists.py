"""Auctions that JSON and Parquet hold as lists of calls, perhaps with BEN's padding."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import repeat

from ..batches.columns import Lines
from ..errors import AuctionError, NotationError
from ..laws.seats import Seat, seat_after
from ..values.notation import dashes_as_passes
from ..values.spellings import DASHES
from .claims import known
from .entries import Entries
from .entry import Entry, Marks
from .fields import DEALER


def calls_text(value: object) -> str:
    """A string or a list of calls, as a typed auction."""
    if value is None or isinstance(value, str):
        return value or ""
    with suppress(TypeError):
        if isinstance(value, list) and all(calls := list(map(str.strip, value))):
            if all(map(str.strip, calls, repeat(DASHES))):
                return ", ".join(calls)
            # A dash in a list is no separator. Doubled, it is reported as a pass or an empty seat.
            words = dashes_as_passes(" ".join(calls)).split()
            return " ".join(word if word.strip(DASHES) else "- -" for word in words)
    raise AuctionError("the auction is neither a string nor a list of calls")


def calls_texts(cells: Sequence[object]) -> tuple[list[str], dict[int, Marks]]:
    """A text for each cell, and the marks of those that hold no auction."""
    texts, marks = [], {}
    for row, cell in enumerate(cells):
        try:
            texts.append(calls_text(cell))
        except AuctionError as error:
            texts.append("")
            marks[row] = Marks(broken=str(error))
    return texts, marks


def without_padding(entries: Entries) -> Entries:
    calls = entries.calls
    if not (b"PAD_" in calls.data if isinstance(calls, Lines) else "PAD_" in "".join(calls)):
        return entries
    rows = [row for row, text in enumerate(calls) if "PAD_" in text]
    return entries.revised({row: _without_padding(entries.row(row)) for row in rows})


def _without_padding(entry: Entry) -> Entry:
    """BEN puts PAD_START for each seat from North to the dealer, and PAD_END after the calls."""
    words = entry.calls.replace(",", " ").split()
    while words and words[-1] == "PAD_END":
        words.pop()
    seats = next((i for i, word in enumerate(words) if word != "PAD_START"), len(words))
    entry = entry._replace(calls=" ".join(words[seats:]))
    if not seats:
        return entry
    dealer, stated = seat_after(Seat.NORTH, seats), entry.says(DEALER)
    try:
        if known(stated) and Seat(stated) != dealer:
            return entry.broken_by(f"PAD_START makes {dealer} the dealer, not {stated}")
    except NotationError:
        return entry  # the judge reports it
    return entry._replace(stated={**entry.stated, DEALER: dealer})
