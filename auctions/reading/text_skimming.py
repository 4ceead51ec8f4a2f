"""The fast path for text: NumPy picks out the lines that need a closer look.

All the lines of a batch go through one table together, a byte a step. The table joins a
reader of the commonest spellings to the automaton, and passes only complete auctions.
Every other line goes to the plain reader, so this decides nothing but the speed.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..batches.walker import REFUSED, move_table
from ..laws.calls import CALLS, PASS
from ..values.notation import ALL_PASS, WORDS

_SEPARATORS = b" \t,-"
_NEWLINE = ord("\n")
_NO_CALL, _NOT_A_CALL = ALL_PASS + 1, ALL_PASS + 2
_STRIDE = 8  # bytes fetched at once
_LONGEST_LINE = 2048  # so that one long line cannot hold up a batch
_FAILED, _PASSED = 0, 1  # the two places that lead only to themselves


def skim(batch: str) -> tuple[int, list[tuple[int, str]]]:
    """The number of lines, and the index and text of those not seen to be complete."""
    table, start = _table()
    following, row = table.ravel(), table.shape[1]
    data = batch.encode(errors="replace") + bytes(_STRIDE)
    ends = np.flatnonzero(np.frombuffer(data, np.uint8) == _NEWLINE)
    starts = np.concatenate([[0], ends[:-1] + 1])
    strides = np.ndarray(len(data) - _STRIDE, np.uint64, data, strides=(1,))

    verdicts = np.full(len(ends), _FAILED, table.dtype)
    lines, offsets = np.arange(len(ends)), starts
    places = np.full(len(ends), start, table.dtype)
    for _ in range(_LONGEST_LINE // _STRIDE):
        for column in strides[offsets].view(np.uint8).reshape(-1, _STRIDE).T:
            cells = np.multiply(column, row, dtype=np.int32)
            cells += places
            places = following.take(cells, mode="wrap")
        going = np.flatnonzero(places > _PASSED)
        if len(going) < len(places):
            verdicts[lines] = places
            if not len(going):
                break
            lines, offsets, places = lines.take(going), offsets.take(going), places.take(going)
        offsets = offsets + _STRIDE

    doubtful = np.flatnonzero(verdicts != _PASSED)
    spans = zip(doubtful.tolist(), starts[doubtful].tolist(), ends[doubtful].tolist(), strict=True)
    return len(ends), [(index, data[start:end].decode()) for index, start, end in spans]


@cache
def _table() -> tuple[NDArray[np.int32], int]:
    """The next place, by byte and place; and the first. A place is a word begun and a state.

    With the state last, the few cells that ordinary lines use lie together in the cache.
    """
    begun, ended = _spelling_tables()
    moves, start, end = _move_table()
    table = np.zeros((256, 2 + len(begun) * len(moves)), np.int32)
    table[:, _PASSED] = _PASSED
    for byte in np.flatnonzero((ended != _NOT_A_CALL).any(axis=0)):
        states = moves[:, ended[:, byte]].T  # by word begun and state
        if byte == _NEWLINE:
            places = np.where(states == end, _PASSED, _FAILED)
        else:
            places = np.where(
                states == REFUSED, _FAILED, 2 + begun[:, [byte]] * len(moves) + states
            )
        table[byte, 2:] = places.ravel()
    return table, 2 + start


def _spelling_tables() -> tuple[NDArray[np.int32], NDArray[np.int32]]:
    """For each start of a word and each byte: the start that it makes, and the call it ends."""
    starts = sorted({word[:length] for word in WORDS for length in range(len(word) + 1)})
    begun = np.zeros((len(starts), 256), np.int32)
    ended = np.full((len(starts), 256), _NOT_A_CALL, np.int32)
    for index, text in enumerate(starts):
        ended[index, [*_SEPARATORS, _NEWLINE]] = WORDS.get(text, _NOT_A_CALL) if text else _NO_CALL
        if text:
            either_case = starts.index(text[:-1]), [ord(text[-1]), ord(text[-1].lower())]
            begun[either_case], ended[either_case] = index, _NO_CALL
    return begun, ended


def _move_table() -> tuple[NDArray[np.int32], int, int]:
    """The automaton's moves with a column for all pass and one for no call; its start and end."""
    table = move_table()
    moves = np.full((len(table.moves), _NOT_A_CALL + 1), REFUSED, np.int32)
    moves[:, CALLS] = table.moves
    moves[:, _NO_CALL] = passed = np.arange(len(moves))
    for _ in moves:
        passed = np.where(passed == table.end, passed, moves[passed, PASS])
    moves[:, ALL_PASS] = passed
    return moves, table.start, table.end
