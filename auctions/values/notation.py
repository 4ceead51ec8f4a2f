"""Auctions as people type them. Nothing here judges whether the calls are legal."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from ..errors import NotationError, Option, Wordings, quoted, worded
from ..laws.calls import FIRST_BID, NON_BIDS, PASS
from ..laws.rules import rules
from .spellings import ALL_PASS, DASHES, EMOJI_MARKS, OTHER_WORDS, STRAIN_WORDS, WORDS

# White space, dashes, and what editors leave unseen: zero-width spaces and DOS's end mark.
_SEPARATORS = rf"{DASHES}\s,;:/|\u200b\u2060\ufeff\x1a"
NOTE_MARK = r"[¹²³⁰⁴-⁹]+|\([0-9]{1,2}\)"
# Calls may run together. XXX is a double and a redouble, and PAP a pass and all pass.
_ONLY_BEFORE = {"XX": "(?!X)", "PA": "(?=PA|DB|RD|[^A-Z]|$)"}

# Strains that other languages spell so: sans atout, trèfle, carreau (and Karo), pique.
_FOREIGN_BID = re.compile(r"(?i)[1-7]\s*+(SA|T|K|P)\b")
_LIKE_SPADES = re.compile(r"(?i)[1-7]\s*+SPA?")


class Typed(NamedTuple):
    calls: bytes
    lacks_passes: bool = False  # it looks as if passes were left out
    asks: bool = False  # a last ? asks for the next call


class MisspeltError(NotationError):
    """A word is not a call. `before` holds the calls up to it."""

    before = b""
    word = ""


class UnevenParenthesesError(NotationError):
    """Parentheses are not on every second call."""


class _Question(NamedTuple):
    """A last `?`, which asks for the next call."""

    start: int
    in_parentheses: bool


def parse_calls(text: str, fill_passes: bool = False) -> Typed:
    """Read a typed auction. With `fill_passes`, put in the passes that books leave out."""
    if not fill_passes and (words := _split_words(text)) is not None:
        calls = _expand_all_pass(words)
        return Typed(calls, lacks_passes(calls))

    question = _question_in(text)
    asks = question is not None
    if question is not None:
        text = text[: question.start]
    if fill_passes:
        calls, in_parentheses = scan(text)
        return Typed(_fill_passes(calls, in_parentheses, question), asks=asks)
    calls, in_parentheses = scan(dashes_as_passes(text) if "--" in text else text)
    _check_parentheses(calls, in_parentheses)
    calls = _expand_all_pass(calls)
    return Typed(calls, lacks_passes(calls) and not any(in_parentheses), asks)


def _question_in(text: str) -> _Question | None:
    found = "?" in text and re.search(rf"(\(\s*\?\s*\)|\?)[{_SEPARATORS}]*+\Z", text)
    return _Question(found.start(), in_parentheses=found[1] != "?") if found else None


def lacks_passes(calls: bytes) -> bool:
    bidding = calls.rstrip(NON_BIDS)
    return PASS not in bidding and len(bidding.translate(None, NON_BIDS)) > 1


def parse_call(text: str) -> int:
    """Read exactly one call."""
    try:
        calls = _split_words(text) or scan(text)[0]
    except NotationError:
        calls = b""
    if len(calls) != 1 or calls[0] == ALL_PASS:
        raise NotationError(f"{quoted(text)} is not a call, such as P, X, XX, 1C or 7NT")
    return calls[0]


def _split_words(text: str) -> bytes | None:
    """The fast path of `scan`, for words with spaces between them."""
    try:
        return bytes(map(WORDS.__getitem__, text.upper().split()))
    except KeyError:
        return None


def dashes_as_passes(text: str) -> str:
    """BEN and BBOalert give every call two characters, and write a pass as `--`."""
    cells = re.findall(r"--|\S\S?", text.upper())
    calls = set(cells) - {"--"}
    if calls and all(re.fullmatch("[1-7][CDHSN]|DB|RD|PA", call) for call in calls):
        return " ".join(cells).replace("--", "P")
    return text


@cache
def _token() -> re.Pattern[str]:
    def any_of(words: Iterable[str]) -> str:
        longest_first = sorted(words, key=len, reverse=True)
        return "|".join(w.replace(" ", r"[\s-]*") + _ONLY_BEFORE.get(w, "") for w in longest_first)

    strains = "|".join(f"(?P<{name}>{any_of(words)})" for name, words in STRAIN_WORDS.items())
    others = "|".join(f"(?P<call{call}>{any_of(words)})" for call, words in OTHER_WORDS.items())
    # One full stop separates. Several may stand for calls that are left out.
    return re.compile(
        rf"(?P<gap>(?:[{_SEPARATORS}]++|\.(?!\.))++)|(?P<mark>[!*]+|{NOTE_MARK})"
        rf"|(?P<open>\()|(?P<close>\))|[1-7]\s*+(?:{strains})[{EMOJI_MARKS}]?|{others}",
        re.IGNORECASE,
    )


@dataclass(slots=True)
class _Word:
    """One call, or several with nothing between them."""

    start: int
    end: int
    calls_before: int
    calls: int = 0


def scan(text: str) -> tuple[bytes, list[bool]]:
    """The calls as they stand, and for each whether it is in parentheses."""
    calls = bytearray()
    in_parentheses = []
    inside = False
    doubt = ""  # a misspelt word, even a later one, is reported first
    words: list[_Word] = []
    last_kind = None
    offset = word_offset = calls_before_word = 0
    match = _token().match
    while offset < len(text):
        if text[offset].isdigit():
            word_offset, calls_before_word = offset, len(calls)
        token = match(text, offset)
        kind = token and token.lastgroup
        if not token or not kind or (kind == "mark" and not calls):
            raise _misspelt(text[word_offset:], bytes(calls[:calls_before_word]))
        if token[0].startswith("*") and last_kind in ("gap", "open"):
            raise _misspelt(text[offset:], bytes(calls))
        offset, last_kind = token.end(), kind
        if kind in STRAIN_WORDS or kind.startswith("call"):
            if not words or words[-1].end != token.start():
                words.append(_Word(token.start(), offset, calls_before=len(calls)))
            words[-1].end = offset
            words[-1].calls += 1
            calls.append(_call_of(token[0], kind))
            in_parentheses.append(inside)
            continue
        if kind in ("open", "close"):
            if inside == (kind == "open"):
                raise NotationError("the parentheses do not pair up")
            inside = not inside
        elif kind == "gap" and len(token[0]) > 1:
            doubt = doubt or _doubt_about_gap(token[0])
        word_offset, calls_before_word = offset, len(calls)
    if inside:
        raise NotationError("a parenthesis is never closed")
    if doubt and calls:
        raise NotationError(doubt)
    # Where nothing else is run together, nothing shows that 1Sp is two calls.
    run_together = [word for word in words if word.calls > 1]
    if run_together and all(_LIKE_SPADES.fullmatch(text, w.start, w.end) for w in run_together):
        first = run_together[0]
        raise _misspelt(text[first.start :], bytes(calls[: first.calls_before]))
    return bytes(calls), in_parentheses


def _doubt_about_gap(gap: str) -> str:
    """Why these separators may stand for calls, if they may."""
    if len(re.findall(f"[{DASHES}]+", gap)) > 1:
        return (
            "dashes in a row may be passes or empty seats: "
            "write each pass as P, and start with the dealer's call"
        )
    if re.search(r"\|[ \t]*+\|", gap):
        return (
            "an empty place between two bars may be a pass or an empty seat: "
            "write each pass as P, and start with the dealer's call"
        )
    return ""


def _call_of(word: str, kind: str) -> int:
    """`kind` names the group of `_token` that matched: a strain, or `call` and a number."""
    if kind in STRAIN_WORDS:
        level = word[0]
        return WORDS[level + kind]
    return int(kind.removeprefix("call"))


def _misspelt(rest: str, before: bytes) -> MisspeltError:
    before = _expand_all_pass(before)
    word = re.split(f"[{_SEPARATORS}()]", rest[:100], maxsplit=1)[0] or rest[:4]
    advice: str | Wordings
    if "\ufffd" in rest or "\0" in rest:
        template = "Some bytes are not text: name the file's encoding with {}, such as cp1252"
        advice = worded(template, Option("encoding"))
    elif word.startswith("*"):
        advice = "On its own, * may be a double or an alert: write X, or join it to its call"
    elif (spades := _LIKE_SPADES.match(rest)) and not rest[spades.end() :][:1].isalpha():
        word, level = spades[0][:100], rest[0]
        advice = f"It may be spades, or spades and a pass: write {level}S, or {level}S P"
    elif foreign := _FOREIGN_BID.match(rest):
        word = foreign[0][:100]
        advice = (
            "These letters are not English. Write C, D, H, S or NT in every bid: "
            "in French, C is hearts and not clubs"
        )
    elif word[0].isdigit():
        advice = "A bid is a level from 1 to 7 and C, D, H, S or NT"
    else:
        advice = "Calls are P, X, XX and the bids 1C to 7NT"
    position = len(before) + 1
    error = MisspeltError(
        worded("call {}: {} is not a call. {}", position, quoted(word), advice), position
    )
    error.before, error.word = before, word
    return error


def _check_parentheses(calls: bytes, in_parentheses: list[bool]) -> None:
    marks = [mark for call, mark in zip(calls, in_parentheses, strict=True) if call != ALL_PASS]
    if any(marks) and any(one == other for one, other in pairwise(marks)):
        raise UnevenParenthesesError(
            "parentheses mark the opponents' calls, so they must be on every second call"
        )


def _fill_passes(calls: bytes, in_parentheses: list[bool], question: _Question | None) -> bytes:
    """Without a question, the auction ends."""
    filled = bytearray()
    last_side = None
    for call, side in zip(calls, in_parentheses, strict=True):
        if side == last_side and call != ALL_PASS:
            filled.append(PASS)
        filled.append(call)
        last_side = side
    if not filled:
        return b""
    if question is None:
        filled.append(ALL_PASS)
    elif question.in_parentheses == last_side and ALL_PASS not in filled:
        filled.append(PASS)
    return _expand_all_pass(bytes(filled))


def _expand_all_pass(calls: bytes) -> bytes:
    if ALL_PASS not in calls:
        return calls
    before, _, after = calls.partition(bytes([ALL_PASS]))
    # The first one ends the auction, so any other stands for no passes.
    return before + _passes_after(before) + after.replace(bytes([ALL_PASS]), b"")


def _passes_after(calls: bytes) -> bytes:
    laws = rules()
    legal, state = laws.walk(calls)
    if legal < len(calls):
        # After an illegal call, show the passes that would have followed a legal one.
        trailing = calls[len(calls.rstrip(bytes([PASS]))) :]
        _, state = laws.walk(bytes([FIRST_BID]) + trailing)
    return bytes([PASS]) * laws.passes_to_end(state)
