"""The one walker: it steps many auctions through a table of moves, a column of calls at a time.

A state is the offset of its row in the table, so a step is one addition and one look-up.
"""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..automata.automaton import END, NOTHING, Automaton
from ..automata.trackers import NO_LABEL, Tracker
from ..laws.calls import CALLS, PASS, RUN_END, joined
from ..laws.rules import rules

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
States = NDArray[np.signedinteger[Any]]

# Beside the calls, a walker takes three more symbols.
STAY = RUN_END  # padding, which leaves the state as it is
CLOSE = STAY + 1  # "all pass", until it is spelt out; every state refuses it
NO_CALL = CLOSE + 1  # likewise
WIDTH = NO_CALL + 1
REFUSED = 0  # the state after an illegal call, which nothing leaves

_STRIDE = 16  # calls that are fetched at once
_FIRST_BYTES = np.tri(_STRIDE + 1, _STRIDE, -1, np.uint8) * np.uint8(255)  # by how many


class Runs:
    """Runs of calls, one after another in `data`, each followed by `RUN_END`."""

    def __init__(self, data: bytes, ends: NDArray[np.intp] | None = None) -> None:
        self.data = data
        self.calls = np.frombuffer(data, np.uint8)
        self.ends = np.flatnonzero(self.calls == RUN_END) if ends is None else ends
        self.starts = np.concatenate([[0], self.ends + 1])[:-1]

    @classmethod
    def of(cls, runs: list[bytes]) -> "Runs":
        return cls(joined(runs))

    @classmethod
    def of_rows(cls, rows: Bytes) -> "Runs":
        """From rows that are padded with `STAY`."""
        ended = np.full((len(rows), rows.shape[1] + 1), RUN_END + WIDTH, np.uint8)
        ended[:, :-1] = rows
        ending = bytes.maketrans(bytes([RUN_END + WIDTH]), bytes([RUN_END]))
        return cls(ended.tobytes().translate(ending, bytes([STAY])))

    def __len__(self) -> int:
        return len(self.ends)

    def counts(self, calls: range) -> NDArray[np.intp]:
        """How many of these calls each run has."""
        places = np.flatnonzero((self.calls >= calls.start) & (self.calls < calls.stop))
        return np.diff(np.searchsorted(places, self.ends), prepend=0)

    def rows(self) -> Bytes:
        """One run a row, padded with `STAY`."""
        lengths = self.ends - self.starts
        rows = np.full((len(self), lengths.max(initial=0)), STAY, np.uint8)
        rows[np.arange(rows.shape[1]) < lengths[:, None]] = self.calls[self.calls != RUN_END]
        return rows


class Walker:
    """States have a column for each auction, and a row for each lane.

    There are several lanes where an automaton is a union of several; most have one.
    """

    moves: States

    def step(self, states: States, symbols: NDArray[Any]) -> States:
        cells: States = states + symbols
        return self.moves.take(cells, mode="wrap")

    def through(self, states: States, rows: Bytes) -> States:
        for column in rows.T:
            states = self.step(states, column)
        return states

    def trail(self, states: States, rows: Bytes) -> States:
        """The states before each column, and after the last, by lane, row and column."""
        trail = np.empty((*states.shape, rows.shape[1] + 1), states.dtype)
        trail[..., 0] = states
        for index, column in enumerate(rows.T, 1):
            trail[..., index] = states = self.step(states, column)
        return trail

    def walk(self, states: States, runs: Runs, data: bytes | None = None) -> States:
        """The states after the runs, or after other `data` of the same layout.

        Every sixteen calls it drops the runs that are over, so a long one holds up no other.
        """
        data, last = data or runs.data, states.copy()
        # For each offset in the data, the bytes from there on.
        strides = np.ndarray(len(data), f"V{_STRIDE}", data + bytes(_STRIDE), strides=(1,))
        rows, offsets, left = np.arange(len(runs)), runs.starts, runs.ends - runs.starts
        while len(rows):
            columns = strides[offsets].view(np.uint8).reshape(-1, _STRIDE)
            columns ^= STAY  # so that what the mask clears comes back as padding
            columns &= _FIRST_BYTES.take(left, axis=0, mode="clip")
            columns ^= STAY
            states = self.through(states, columns[:, : left.max()])
            going = np.flatnonzero((left > _STRIDE) & states.any(axis=0))
            if len(going) < len(rows):
                last[:, rows if len(rows) < len(runs) else slice(None)] = states
                rows, states = rows.take(going), states.take(going, axis=1)
                offsets, left = offsets.take(going), left.take(going)
            offsets, left = offsets + _STRIDE, left - _STRIDE
        return last


class AutomatonWalker(Walker):
    """Walks the Laws, or a space."""

    def __init__(self, automaton: Automaton) -> None:
        symbol, after = np.array(automaton.symbol), np.array(automaton.after)
        otherwise, start = np.array(automaton.otherwise), automaton.start or (NOTHING,)
        states = np.unique(np.concatenate([after, [NOTHING, END], start]))
        self.nodes = states  # of the automaton, by row of the table
        offset_of = np.zeros(len(after), np.int32)
        offset_of[states] = np.arange(len(states)) * WIDTH
        table = np.full((len(states), WIDTH), REFUSED, np.int32)
        table[:, STAY] = offset_of[states]
        rows, nodes = np.arange(len(states)), states
        while len(rows := rows[nodes > END]):  # down every state's chain of nodes, in step
            nodes = nodes[nodes > END]
            table[rows, symbol[nodes]] = offset_of[after[nodes]]
            nodes = otherwise[nodes]
        self.moves, self.start, self.end = table.ravel(), offset_of[list(start)], offset_of[END]

    def starts(self, count: int) -> States:
        return np.repeat(self.start[:, None], count, axis=1)

    def ended(self, states: States) -> Flags:
        return np.asarray((states == self.end).any(axis=0))

    @cached_property
    def allowed(self) -> Flags:
        """By a state's row in the table, and call."""
        return np.asarray(self.moves.reshape(-1, WIDTH)[:, CALLS] != REFUSED)

    @cached_property
    def passes_to_end(self) -> NDArray[np.intp]:
        """By a state's row in the table."""
        states = self.moves[STAY::WIDTH]
        passes = np.zeros(len(states), np.intp)
        while (states := self.moves[states + PASS]).any():
            passes += states != REFUSED
        return passes


class UnionWalker(AutomatonWalker):
    """For several lanes. Below its offset, a state has a bit for each call that it allows.

    The calls that any lane allows then need no second look-up in every lane.
    """

    def __init__(self, automaton: Automaton) -> None:
        super().__init__(automaton)
        bits = self.allowed @ (1 << np.arange(len(CALLS), dtype=np.int64))
        self.moves, self.start, self.end = (
            offsets.astype(np.int64) << len(CALLS) | bits[offsets // WIDTH]
            for offsets in (self.moves, self.start, self.end)
        )

    def step(self, states: States, symbols: NDArray[Any]) -> States:
        cells = states >> len(CALLS)
        cells += symbols
        return self.moves.take(cells, mode="wrap")

    def allowed_at(self, states: States) -> Flags:
        bits = np.bitwise_or.reduce(states).astype("<i8", copy=False)
        flags = np.unpackbits(bits.ravel().view(np.uint8), bitorder="little").view(np.bool_)
        return flags.reshape(*bits.shape, 64)[..., : len(CALLS)]


@lru_cache(maxsize=4)
def walker_of(automaton: Automaton) -> AutomatonWalker:
    return (UnionWalker if len(automaton.start) > 1 else AutomatonWalker)(automaton)


def laws_walker() -> AutomatonWalker:
    return walker_of(rules().automaton)


class TrackerWalker(Walker):
    """Walks one tracker for each dealer. It learns a move when an auction first makes it."""

    _UNKNOWN = -1
    _MOST_STATES = 50_000  # then it starts afresh, so that no pattern can fill the memory

    def __init__(self, trackers: list[Tracker]) -> None:
        self._trackers = trackers
        self._forget()

    def labels(self, runs: Runs, dealers: bytes) -> bytes:
        """For each run, the small number that `Tracker.label_of` gives, or `NO_LABEL`."""
        if len(self._states) > self._MOST_STATES:
            self._forget()
        (last,) = self.walk(self._starts.take(np.frombuffer(dealers, np.uint8))[None], runs)
        return bytes(np.frombuffer(bytes(self._labels), np.uint8).take(last // WIDTH))

    def step(self, states: States, symbols: NDArray[Any]) -> States:
        following = super().step(states, symbols)
        if following.min() == self._UNKNOWN:
            for cell in set((states + symbols)[following == self._UNKNOWN].tolist()):
                dealer, guesses = self._states[cell // WIDTH]
                stepped = (self._trackers[dealer].step(guess, cell % WIDTH) for guess in guesses)
                offset = self._offset(dealer, tuple(s for s in stepped if s is not None))
                self.moves[cell] = offset
            following = super().step(states, symbols)
        return following

    def _forget(self) -> None:
        self.moves = np.full(WIDTH, REFUSED, np.int32)
        self._states: list[tuple[int, tuple[Any, ...]]] = [(0, ())]
        self._labels = bytearray([NO_LABEL])
        self._offsets: dict[Any, int] = {}
        starts = [self._offset(i, tuple(t.starts)) for i, t in enumerate(self._trackers)]
        self._starts = np.array(starts, np.int32)

    def _offset(self, dealer: int, guesses: tuple[Any, ...]) -> int:
        if not guesses:
            return REFUSED
        offset = self._offsets.get((dealer, guesses))
        if offset is None:
            offset = self._offsets[dealer, guesses] = len(self._states) * WIDTH
            if offset == len(self.moves):
                self.moves = np.concatenate([self.moves, np.full_like(self.moves, self._UNKNOWN)])
            self.moves[offset + STAY : offset + WIDTH] = offset, REFUSED, REFUSED
            labels = map(self._trackers[dealer].label, guesses)
            self._labels.append(next((label for label in labels if label is not None), NO_LABEL))
            self._states.append((dealer, guesses))
        return offset
