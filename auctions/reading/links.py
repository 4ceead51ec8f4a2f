"""Links to Bridge Base Online's hand viewer. They are read as text; nothing is fetched."""

import re

from ..errors import AuctionError
from .record import Entry, ReadOptions


def is_link(text: str) -> bool:
    return bool(re.match(r"(?i)\s*<?(https?://|www\.)|.*?(handviewer|[?&](lin|a)=)", text))


def read_link(link: str) -> Entry:
    from urllib.parse import unquote_plus

    from .lin import read_lin

    query = (
        re.sub(r"#[\w-]*$", "", link.strip().strip("<>")).partition("?")[2].replace("&amp;", "&")
    )
    pairs = (pair.partition("=") for pair in query.split("&"))
    fields = {name.lower(): unquote_plus(value) for name, _, value in pairs}
    if "lin" in fields:
        boards = list(read_lin(iter([fields["lin"]]), ReadOptions()))
        if len(boards) > 1:
            raise AuctionError(f"the link holds {len(boards)} boards: save it as LIN and use check")
        if boards:
            return boards[0]
    # Here parentheses hold explanations, braces hold comments, and ? asks for the next call.
    asides = r"\((?:[^()]|\([^()]*+\))*+\)|\{[^{}]*+\}"
    calls = re.sub(asides, " ", fields.get("a", "")).strip().removesuffix("?")
    if not calls or calls.startswith("-"):  # which gives only a contract
        raise AuctionError(
            "the link has no calls in lin= or a=. Nothing is fetched: "
            "open a short link in a browser, and paste the address that it leads to"
        )
    return Entry(1, calls, fields.get("b", ""), fields.get("d", ""), typed=False)
