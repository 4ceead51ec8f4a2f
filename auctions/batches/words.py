"""The calls of many typed auctions at once. `values.notation.parse_calls` is the definition.

Each word and the space after it, up to four bytes, are read as one integer and looked up.
Whatever is not a plain word between plain separators becomes `NO_CALL`, which sends its auction
to the plain judge.
"""

from collections.abc import Sequence
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..laws.calls import PASS, RUN_END
from ..values.spellings import ALL_PASS, WORDS
from .columns import Lines
from .walker import CLOSE, NO_CALL, WIDTH, Bytes, Runs, laws_walker

_SPACES = b" \t\r,"
_SPACE = ord(" ")
_KEY_BYTES = 4
_UNMARKED = 0xFFFFFFFF
_SLOT_BITS, _REST_BITS = np.uint32(15), np.uint32(17)
_PIECE = 1 << 16  # bytes at once, so that their keys stay in the processor's cache
_CALLS = {
    (word + alert).encode(): CLOSE if call == ALL_PASS else call
    for word, call in WORDS.items()
    for alert in ("", "!", "*")
}
_LONGEST = max(map(len, _CALLS))


def read_words(texts: Sequence[str]) -> Runs:
    """A run for each text."""
    if isinstance(texts, Lines):
        data = texts.data
    else:
        data = "\0".join([*texts, ""]).encode(errors="replace")
        if b"\n" in data:
            data = data.replace(b"\n", b" ")
        data = data.replace(b"\0", b"\n")
    if b"-" in data and b"--" in data.translate(None, _SPACES):
        return _without(texts, b"--")  # which may be passes or empty seats
    runs = _read(data)
    if len(runs) != len(texts) or b"\0" in data:
        return _without(texts, b"\0")
    return _expand_all_pass(runs) if CLOSE in runs.data else runs


def _without(texts: Sequence[str], trouble: bytes) -> Runs:
    squeezed = (text.encode(errors="replace").translate(None, _SPACES + b"\n") for text in texts)
    return read_words(["?" if trouble in s else t for s, t in zip(squeezed, texts, strict=True)])


def _read(data: bytes) -> Runs:
    """The runs in lines that are each ended."""
    separators = [byte for byte in _SPACES.strip(b" ") + b"-" if byte in data]
    text = np.frombuffer(data + b" " * (_LONGEST + 1), np.uint8)
    pieces, start = [], 0
    while start < len(data):
        stop = data.index(b"\n", min(start + _PIECE, len(data) - 1)) + 1
        pieces.append(_words(_tidied(text[start : stop + _LONGEST + 1], separators), stop - start))
        start = stop
    return Runs(b"".join(pieces))


def _tidied(text: Bytes, separators: list[int]) -> Bytes:
    """With a space for every separator, and in capitals."""
    for separator in separators:
        text = text ^ (text == separator).view(np.uint8) * np.uint8(separator ^ _SPACE)
    if text.max() >= ord("a"):
        is_small = text - np.uint8(ord("a")) < 26
        text = text - is_small.view(np.uint8) * np.uint8(ord("a") - ord("A"))
    return text


def _words(text: Bytes, size: int) -> bytes:
    """The call of each word in the first `size` bytes. A line's end is a word of its own."""
    begins = text[:size] == ord("\n")
    begins[1:] |= text[: size - 1] <= _SPACE
    begins[0] = True
    begins &= text[:size] != _SPACE
    starts = begins.nonzero()[0]

    keys = np.ndarray(size, "<u4", text, strides=(1,)).copy().take(starts, mode="wrap")
    # A space or a line's end borrows, and so marks itself: keep the bytes up to the first such.
    marks = keys - np.uint32(0x21212121)
    marks &= ~keys
    marks &= np.uint32(0x80808080)
    marks -= np.uint32(1)
    keys &= marks
    multiplier, table = _vocabulary()
    keys *= multiplier
    found = table.take(keys >> _REST_BITS, mode="wrap")
    keys <<= _SLOT_BITS
    found ^= keys  # which leaves only the call, if the word is the slot's own
    calls: Bytes = found.astype(np.uint8)
    if found.max() > NO_CALL:
        calls[found > NO_CALL] = NO_CALL

    if marks.max() == _UNMARKED:  # some words fill their key, and may go on
        full = np.flatnonzero(marks == _UNMARKED)
        following = text.take(starts.take(full) + _KEY_BYTES)
        longer = full[(following != _SPACE) & (following != ord("\n"))]
        data = text.tobytes().replace(b"\n", b" ") if len(longer) else b""
        words = (data[at : at + _LONGEST + 1] for at in starts.take(longer).tolist())
        calls[longer] = [_CALLS.get(word.partition(b" ")[0], NO_CALL) for word in words]
    return calls.tobytes()


@cache
def _vocabulary() -> tuple[np.uint32, NDArray[np.uint32]]:
    """A multiplier, and a hash table in which it gives each word a slot of its own.

    The top bits of a key's product choose its slot, which holds the other bits and the call.
    """
    short = {b"\n": RUN_END} | {
        (word + end)[:_KEY_BYTES]: call
        for word, call in _CALLS.items()
        for end in (b" ", b"\n")
        if len(word) <= _KEY_BYTES
    }
    keys = np.array([int.from_bytes(word, "little") for word in short], np.uint32)
    odd_numbers = (np.uint32(pow(0x9E3779B1, power, 1 << 32)) for power in count(1))
    multiplier = next(n for n in odd_numbers if len(set(keys * n >> _REST_BITS)) == len(keys))
    table, products = np.full(1 << int(_SLOT_BITS), NO_CALL, np.uint32), keys * multiplier
    table[products >> _REST_BITS] = products << _SLOT_BITS | np.array([*short.values()], np.uint32)
    return multiplier, table


def _expand_all_pass(runs: Runs) -> Runs:
    """The automaton says how many passes each stands for. One that is not last is refused."""
    laws, calls = laws_walker(), runs.calls.copy()
    rows = np.flatnonzero(calls.take(runs.ends - 1) == CLOSE)
    places = runs.ends.take(rows) - 1
    (states,) = laws.walk(laws.starts(len(runs)), Runs(runs.data.replace(bytes([CLOSE]), b"")))
    times = np.ones(len(calls), np.intp)
    calls[places], times[places] = PASS, laws.passes_to_end.take(states.take(rows) // WIDTH)
    return Runs(np.repeat(calls, times).tobytes())
