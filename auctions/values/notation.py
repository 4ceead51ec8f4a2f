"""Auctions as people type them. Nothing here judges whether the calls are legal."""

import re
from functools import cache
from typing import NamedTuple

from ..errors import NotationError, quoted
from ..laws.calls import DOUBLE, FIRST_BID, NAMES, NON_BIDS, PASS, REDOUBLE
from ..laws.rules import rules

ALL_PASS = len(NAMES)

# The commonest spellings, in capitals: auctions made of these need no regular expression.
WORDS = {name: call for call, name in enumerate(NAMES)}
WORDS |= {name.removesuffix("T"): call for name, call in WORDS.items()}
WORDS |= {"PASS": PASS, "D": DOUBLE, "DBL": DOUBLE, "R": REDOUBLE, "RDBL": REDOUBLE, "AP": ALL_PASS}

_STRAINS = {
    "C": "clubs?|c|[♣♧]",
    "D": "diamonds?|d|[♦♢]",
    "H": "hearts?|h|[♥♡]",
    "S": "spades?|s|[♠♤]",
    "NT": r"no[\s-]?trumps?|nt|n",
}
# XXX is a double and then a redouble, so XX gives way when exactly one more X follows.
_NON_BIDS = {
    ALL_PASS: r"all[\s-]*pass|ap",
    PASS: r"pass|p|no[\s-]*bid|nb",
    REDOUBLE: "redouble|redbl|rdbl|rd|r|xx(?!x)",
    DOUBLE: "double|dbl|db|d|x",
}
# White space, dashes, and what editors leave unseen: zero-width spaces and DOS's end mark.
_SEPARATORS = r"\s,;:/\-\u2010-\u2015\u2212\u200b\u2060\ufeff\x1a"


class Typed(NamedTuple):
    """What was typed, and whether it looks as if passes were left out."""

    calls: bytes
    lacks_passes: bool = False


class MisspeltError(NotationError):
    """A word is not a call. `before` holds the calls up to it."""

    before = b""
    word = ""


class UnevenParenthesesError(NotationError):
    """Parentheses are not on every second call."""


def parse_calls(text: str, fill_passes: bool = False) -> Typed:
    """Read a typed auction. With `fill_passes`, put in the passes that books leave out."""
    calls = None if fill_passes else _split_words(text)
    if calls is None:
        calls, in_parentheses = _scan(text)
        if fill_passes:
            return Typed(_expand_all_pass(_fill_passes(calls, in_parentheses)))
        _check_parentheses(calls, in_parentheses)
        if any(in_parentheses):
            return Typed(_expand_all_pass(calls))
    calls = _expand_all_pass(calls)
    bidding = calls.rstrip(NON_BIDS)
    return Typed(calls, PASS not in bidding and len(bidding.translate(None, NON_BIDS)) > 1)


def parse_call(text: str) -> int:
    """Read exactly one call."""
    try:
        calls = _split_words(text) or _scan(text)[0]
    except NotationError:
        calls = b""
    if len(calls) != 1 or calls[0] == ALL_PASS:
        raise NotationError(f"{quoted(text)} is not a call, such as P, X, XX, 1C or 7NT")
    return calls[0]


def _split_words(text: str) -> bytes | None:
    """The fast path of `_scan`, for common spellings with spaces between them."""
    try:
        return bytes(map(WORDS.__getitem__, text.upper().split())) if text.isascii() else None
    except KeyError:
        return None


@cache
def _token() -> re.Pattern[str]:
    strains = "|".join(f"(?P<{name}>{forms})" for name, forms in _STRAINS.items())
    non_bids = "|".join(f"(?P<call{call}>{forms})" for call, forms in _NON_BIDS.items())
    return re.compile(
        rf"(?P<gap>[{_SEPARATORS}]+)|(?P<alert>[!*]+)|(?P<open>\()|(?P<close>\))"
        rf"|[1-7]\s*+(?:{strains})[\ufe0e\ufe0f]?|{non_bids}",
        re.IGNORECASE,
    )


def _scan(text: str) -> tuple[bytes, list[bool]]:
    """The calls, and for each whether it stands in parentheses."""
    calls = bytearray()
    in_parentheses = []
    inside = False
    offset = word_offset = calls_before_word = 0
    match = _token().match
    while offset < len(text):
        if text[offset].isdigit():
            word_offset, calls_before_word = offset, len(calls)
        token = match(text, offset)
        kind = token and token.lastgroup
        if not token or not kind or (kind == "alert" and not calls):
            raise _misspelt(text[word_offset:], bytes(calls[:calls_before_word]))
        offset = token.end()
        if kind in _STRAINS or kind.startswith("call"):
            calls.append(WORDS[token[0][0] + kind] if kind in _STRAINS else int(kind[4:]))
            in_parentheses.append(inside)
            continue
        if kind in ("open", "close"):
            if inside == (kind == "open"):
                raise NotationError("the parentheses do not pair up")
            inside = not inside
        word_offset, calls_before_word = offset, len(calls)
    if inside:
        raise NotationError("a parenthesis is never closed")
    return bytes(calls), in_parentheses


def _misspelt(rest: str, before: bytes) -> MisspeltError:
    before = _expand_all_pass(before)
    word = re.split(f"[{_SEPARATORS}()]", rest[:100], maxsplit=1)[0]
    if "\ufffd" in rest or "\0" in rest:
        advice = "Some bytes are not text: name the file's encoding with --encoding, such as cp1252"
    elif word[0].isdigit():
        advice = "A bid is a level from 1 to 7 and C, D, H, S or NT"
    else:
        advice = "Calls are P, X, XX and the bids 1C to 7NT"
    position = len(before) + 1
    error = MisspeltError(f"call {position}: {quoted(word)} is not a call. {advice}", position)
    error.before, error.word = before, word
    return error


def _check_parentheses(calls: bytes, in_parentheses: list[bool]) -> None:
    marks = [mark for call, mark in zip(calls, in_parentheses, strict=True) if call != ALL_PASS]
    if any(marks) and any(map(bool.__eq__, marks, marks[1:])):
        raise UnevenParenthesesError(
            "parentheses mark the opponents' calls, so they must be on every second call"
        )


def _fill_passes(calls: bytes, in_parentheses: list[bool]) -> bytes:
    filled = bytearray()
    last_side = None
    for call, side in zip(calls, in_parentheses, strict=True):
        if side == last_side and call != ALL_PASS:
            filled.append(PASS)
        filled.append(call)
        last_side = side
    return bytes(filled) + bytes([ALL_PASS]) if filled else b""


def _expand_all_pass(calls: bytes) -> bytes:
    if ALL_PASS not in calls:
        return calls
    before, _, after = calls.partition(bytes([ALL_PASS]))
    # The first one ends the auction, so any other stands for no passes.
    return before + _passes_to_end(before) + after.replace(bytes([ALL_PASS]), b"")


def _passes_to_end(calls: bytes) -> bytes:
    laws = rules()
    legal, state = laws.walk(calls)
    if legal < len(calls):
        # After an illegal call, show the passes that would have followed a legal one.
        trailing = calls[len(calls.rstrip(bytes([PASS]))) :]
        _, state = laws.walk(bytes([FIRST_BID]) + trailing)
    passes = b""
    while PASS in laws.moves[state]:
        state = laws.moves[state][PASS]
        passes += bytes([PASS])
    return passes
