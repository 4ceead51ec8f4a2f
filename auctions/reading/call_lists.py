"""Auctions that JSON and Parquet hold as lists of calls, perhaps with BEN's padding."""

from contextlib import suppress
from itertools import repeat

from ..errors import AuctionError, NotationError
from ..laws.seats import Seat, seat_after
from ..values.notation import dashes_as_passes
from ..values.spellings import DASHES
from .claims import known
from .entry import Entry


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


def without_padding(entry: Entry) -> Entry:
    """BEN puts PAD_START for each seat from North to the dealer, and PAD_END after the calls."""
    if "PAD_" not in entry.calls:
        return entry
    words = entry.calls.replace(",", " ").split()
    while words and words[-1] == "PAD_END":
        words.pop()
    seats = next((i for i, word in enumerate(words) if word != "PAD_START"), len(words))
    entry = entry._replace(calls=" ".join(words[seats:]))
    if not seats:
        return entry
    dealer = seat_after(Seat.NORTH, seats)
    try:
        if known(entry.dealer) and Seat(entry.dealer) != dealer:
            return entry._replace(broken=f"PAD_START makes {dealer} the dealer, not {entry.dealer}")
    except NotationError:
        return entry  # the judge reports it
    return entry._replace(dealer=dealer)
