"""A shortcut for `check` on plain text, which needs no calls but only the lines at fault.

The walker steps through the bytes themselves, in a table that joins the short spellings to the
Laws. The lines that it does not pass go on to be read as usual, so it decides only the speed.
"""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..values.spellings import ALL_PASS, WORDS
from .walker import CLOSE, NO_CALL, REFUSED, STAY, WIDTH, States, Walker, laws_walker

_STRIDE = 16  # bytes fetched at once
_LONGEST_LINE = 2048  # so that one long line cannot hold up the others
_PASSED = REFUSED + 1  # the two states that lead only to themselves


def skim(text: str) -> tuple[int, list[int], list[str]]:
    """The number of lines, and the indexes and texts of those not seen to be complete."""
    walker, data = _walker(), text.encode(errors="replace") + bytes(_STRIDE)
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n"))
    starts = np.concatenate([[0], ends[:-1] + 1])
    strides = np.ndarray(len(data) - _STRIDE, f"V{_STRIDE}", data, strides=(1,))
    last = np.full(len(ends), REFUSED, np.int32)
    lines, offsets, states = np.arange(len(ends)), starts, np.full_like(last, walker.start)
    for _ in range(_LONGEST_LINE // _STRIDE):
        states = walker.through(states, strides[offsets].view(np.uint8).reshape(-1, _STRIDE))
        going = np.flatnonzero(states > _PASSED)
        if len(going) < len(states):
            last[lines] = states
            if not len(going):
                break
            lines, offsets, states = lines.take(going), offsets.take(going), states.take(going)
        offsets = offsets + _STRIDE
    others = np.flatnonzero(last != _PASSED)
    spans = zip(starts[others].tolist(), ends[others].tolist(), strict=True)
    return len(ends), others.tolist(), [data[start:end].decode() for start, end in spans]


class _ByteWalker(Walker):
    """A state is a word begun and a state of the Laws.

    The table goes by byte first, so the few cells that ordinary lines use lie close together.
    """

    def __init__(self) -> None:
        laws, (begun, ended) = laws_walker(), _spelling_tables()
        moves, end = laws.moves.reshape(-1, WIDTH) // WIDTH, laws.end // WIDTH
        moves[REFUSED + 1 :, CLOSE] = end
        table = np.zeros((256, 2 + len(begun) * len(moves)), np.int32)
        table[:, _PASSED] = _PASSED
        for byte in np.flatnonzero((ended != NO_CALL).any(axis=0)):
            after = moves[:, ended[:, byte]].T  # by word begun and state
            going_on = np.where(
                after == REFUSED, REFUSED, 2 + begun[:, [byte]] * len(moves) + after
            )
            at_end = np.where(after == end, _PASSED, REFUSED)
            table[byte, 2:] = (at_end if byte == ord("\n") else going_on).ravel()
        self.moves, self._row = table.ravel(), table.shape[1]
        self.start = 2 + laws.start[0] // WIDTH

    def step(self, states: States, symbols: NDArray[Any]) -> States:
        cells: States = np.multiply(symbols, self._row, dtype=np.int32)
        cells += states
        return self.moves.take(cells, mode="wrap")


_walker = cache(_ByteWalker)


def _spelling_tables() -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each start of a word and each byte: the start that it makes, and the call it ends."""
    words = {
        w: CLOSE if c == ALL_PASS else c for w, c in WORDS.items() if w.isalnum() and not w[4:]
    }
    starts = sorted({"-", *(word[:length] for word in words for length in range(len(word) + 1))})
    begun = np.zeros((len(starts), 256), np.int32)
    ended = np.full((len(starts), 256), NO_CALL, np.int32)
    after_dash = starts.index("-")  # like the empty start, but a second dash may be a pass
    for index, text in enumerate(starts):
        ended[index, list(b" \t,-\n")] = words.get(text, NO_CALL) if text.strip("-") else STAY
        begun[index, ord("-")] = after_dash
        if text.strip("-"):
            for before in [starts.index(text[:-1])] if text[1:] else [0, after_dash]:
                either_case = before, [ord(text[-1]), ord(text[-1].lower())]
                begun[either_case], ended[either_case] = index, STAY
    begun[after_dash, list(b" \t,")], ended[after_dash, ord("-")] = after_dash, NO_CALL
    return begun, ended
