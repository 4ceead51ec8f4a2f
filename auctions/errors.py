"""The errors that users of the package can catch, and how their messages name things."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from .values.call import Call


class AuctionError(ValueError):
    """Something is wrong with an auction, or with a question about auctions.

    `position` is the number of the call at fault, counted from 1, or None.

    >>> Space(bids="1C").rank("1H AP")
    Traceback (most recent call last):
    auctions.AuctionError: the auction is not in this space
    """

    __module__ = "auctions"

    def __init__(self, message: str, position: int | None = None) -> None:
        super().__init__(message)
        self.position = position


class NotationError(AuctionError):
    """Something is not spelt as a call, a seat or a contract.

    >>> Call("8C")
    Traceback (most recent call last):
    auctions.NotationError: '8C' is not a call, such as P, X, XX, 1C or 7NT
    """

    __module__ = "auctions"

    def __reduce__(self) -> tuple[object, ...]:
        return NotationError, self.args, vars(self)  # its subclasses are not public


class IllegalCallError(AuctionError):
    """A call breaks the Laws. `reason` names how, and `legal` holds the calls allowed there.

    >>> try:
    ...     Auction.parse("7S 1C")
    ... except IllegalCallError as error:
    ...     error.reason, error.position, error.legal
    ('insufficient-bid', 2, (Call('P'), Call('X'), Call('7NT')))
    """

    __module__ = "auctions"

    def __init__(
        self,
        message: str,
        position: int | None = None,
        reason: str | None = None,
        legal: "tuple[Call, ...]" = (),
    ) -> None:
        super().__init__(message, position)
        self.reason, self.legal = reason, legal


def within(place: str, error: AuctionError) -> AuctionError:
    """The same error, with the row, file or option in which it arose before its message."""
    placed = type(error)(f"{place}: {error}")
    vars(placed).update(vars(error))
    return placed


def quoted(text: object, limit: int = 24) -> str:
    """A user's text, made short and harmless enough to stand in a message."""
    whole = str(text)
    return repr(whole if len(whole) <= limit else whole[:limit] + "...")


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def needs_extra(job: str, extra: str) -> AuctionError:
    return AuctionError(
        f"{job} needs the extra '{extra}'. "
        f'In the folder of the bridge-auctions source, run: pip install ".[{extra}]"'
    )


def with_flags(message: str) -> str:
    """Messages name options as Python does. This turns `bids='1C'` into --bids 1C."""

    def flag(found: re.Match[str]) -> str:
        name = "from" if found[1] == "format" else found[1].replace("_", "-")
        return f"--{name} {found[2] or ''}".rstrip()

    message = message.replace("`count_shapes()`", "--count")
    return re.sub(r"`([a-z_]+)=(?:True|'([\w-]+)')?`", flag, message) if "`" in message else message
