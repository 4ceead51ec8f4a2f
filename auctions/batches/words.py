"""The calls of many typed auctions at once. `values.notation.parse_calls` is the definition.

Each word is read as one integer and looked up. Whatever is not a plain word between plain
separators becomes `NO_CALL`, which sends its auction to the plain judge.
"""

from collections.abc import Sequence
from functools import cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from ..laws.calls import PASS, RUN_END
from ..values.spellings import ALL_PASS, WORDS
from .walker import FIRST_BYTES, NO_CALL, STAY, STRIDE, WIDTH, Bytes, Runs, laws_walker, strides_of

_SPACES = b" \t\n\r,"
_TIDY = bytes.maketrans(_SPACES + b"-\0\x7f", b" " * len(_SPACES) + b" \x7f\xff").upper()
_BETWEEN = " \0 "  # the auctions, as a word that no text has
_ALL_PASS, _NO_WORD = WIDTH, WIDTH + 1
_SLOT_BITS = 16


def read_words(texts: Sequence[str]) -> Runs:
    """A run for each text."""
    data = _BETWEEN.join([*texts, ""]).encode(errors="replace")
    if b"-" in data and b"--" in data.translate(None, _SPACES):  # which may be passes or seats
        return _without(texts, b"--")
    calls = _look_up(data.translate(_TIDY))
    runs = Runs(calls.tobytes().translate(None, bytes([_NO_WORD])))
    if len(runs) != len(texts):
        return _without(texts, b"\0")
    return _expand_all_pass(runs) if _ALL_PASS in runs.data else runs


def _without(texts: Sequence[str], trouble: bytes) -> Runs:
    squeezed = (text.encode(errors="replace").translate(None, _SPACES) for text in texts)
    return read_words(["?" if trouble in s else t for s, t in zip(squeezed, texts, strict=True)])


def _look_up(data: bytes) -> Bytes:
    multiplier, known, calls = _vocabulary()
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord(" "))
    starts = np.zeros_like(ends)
    np.add(ends[:-1], 1, out=starts[1:])
    ends -= starts
    words = strides_of(data)[starts]
    words &= FIRST_BYTES.take(ends, mode="clip")
    slots = _slots(words, multiplier)
    found = calls.take(slots, mode="wrap")
    found[known.take(slots, mode="wrap") != words] = NO_CALL
    return found


def _slots(words: NDArray[np.uint64], multiplier: int) -> NDArray[np.int64]:
    slots = words * np.uint64(multiplier)
    slots >>= np.uint64(64 - _SLOT_BITS)
    return slots.view(np.int64)


@cache
def _vocabulary() -> tuple[int, NDArray[np.uint64], Bytes]:
    """A hash table with a slot of its own for each word: the multiplier, the words, the calls."""
    meanings = {b"": _NO_WORD, b"\0".translate(_TIDY): RUN_END}
    for word, call in WORDS.items():
        for spelling in (word.encode(), word.encode() + b"!", word.encode() + b"*"):
            if len(spelling) < STRIDE:
                meanings[spelling] = _ALL_PASS if call == ALL_PASS else call
    words = np.array([int.from_bytes(word, "little") for word in meanings], np.uint64)
    multipliers = (pow(0x9E3779B97F4A7C15, power, 1 << 64) for power in count(1))
    multiplier = next(m for m in multipliers if len(set(_slots(words, m).tolist())) == len(words))
    known, calls = np.zeros(1 << _SLOT_BITS, np.uint64), np.zeros(1 << _SLOT_BITS, np.uint8)
    known[_slots(words, multiplier)] = words
    calls[_slots(words, multiplier)] = list(meanings.values())
    return multiplier, known, calls


def _expand_all_pass(runs: Runs) -> Runs:
    """The automaton says how many passes each stands for. One that is not last is no call."""
    laws, calls = laws_walker(), runs.calls.copy()
    rows = np.flatnonzero(calls.take(runs.ends - 1) == _ALL_PASS)
    places = runs.ends.take(rows) - 1
    calls[calls == _ALL_PASS] = NO_CALL
    calls[places] = STAY
    (states,) = laws.walk(laws.starts(len(runs)), runs, calls.tobytes())
    times = np.ones(len(calls), np.intp)
    calls[places], times[places] = PASS, laws.passes_to_end.take(states.take(rows) // WIDTH)
    return Runs(np.repeat(calls, times).tobytes())
