"""The one walker: it steps many auctions through a table of moves, a column of calls at a time.

A state is the offset of its row in the table, so a step is one addition and one look-up.
"""

from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..automata.automaton import END, NOTHING, Automaton
from ..automata.trackers import Tracker
from ..laws.calls import CALLS, PASS, RUN_END, joined
from ..laws.rules import rules

Bytes = NDArray[np.uint8]
Flags = NDArray[np.bool_]
States = NDArray[np.int32]

# Beside the calls, a walker takes two more symbols.
STAY = RUN_END  # padding, which leaves the state as it is
NO_CALL = STAY + 1  # which every state refuses
WIDTH = NO_CALL + 1
REFUSED = 0  # the state after an illegal call, which nothing leaves

STRIDE = 8  # bytes that are fetched as one integer
FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(STRIDE + 1)], "<u8")
_PADDING = ~FIRST_BYTES & np.uint64(int.from_bytes(bytes([STAY]) * STRIDE))


def strides_of(data: bytes) -> NDArray[np.uint64]:
    """For each offset in the data, the eight bytes from there on."""
    return np.ndarray(len(data) + 1, "<u8", data + bytes(STRIDE), strides=(1,))


class Runs:
    """Runs of calls, one after another in `data`, each followed by `RUN_END`."""

    def __init__(self, data: bytes) -> None:
        self.data = data
        self.calls = np.frombuffer(data, np.uint8)
        self.ends = np.flatnonzero(self.calls == RUN_END)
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
        cells: NDArray[np.intp] = np.add(states, symbols, dtype=np.intp)
        return self.moves.take(cells, mode="wrap")

    def through(self, states: States, rows: Bytes) -> States:
        for column in rows.T:
            states = self.step(states, column)
        return states

    def trail(self, states: States, rows: Bytes) -> States:
        """The states before each column, and after the last, by lane, row and column."""
        trail = np.empty((*states.shape, rows.shape[1] + 1), np.int32)
        trail[..., 0] = states
        for index, column in enumerate(rows.T, 1):
            trail[..., index] = states = self.step(states, column)
        return trail

    def walk(self, states: States, runs: Runs, data: bytes | None = None) -> States:
        """The states after the runs, or after other `data` of the same layout.

        Every eight calls it drops the runs that are over, so a long one holds up no other.
        """
        strides, last = strides_of(data or runs.data), states.copy()
        rows, offsets, left = np.arange(len(runs)), runs.starts, runs.ends - runs.starts
        while len(rows):
            eight = strides[offsets] & FIRST_BYTES.take(left, mode="clip")
            eight |= _PADDING.take(left, mode="clip")
            states = self.through(states, eight.view(np.uint8).reshape(-1, STRIDE))
            for lane, reached in zip(last, states, strict=True):
                lane[rows] = reached
            going = np.flatnonzero((left > STRIDE) & states.any(axis=0))
            rows, states = rows.take(going), states.take(going, axis=1)
            offsets, left = offsets.take(going) + STRIDE, left.take(going) - STRIDE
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


@lru_cache(maxsize=4)
def walker_of(automaton: Automaton) -> AutomatonWalker:
    return AutomatonWalker(automaton)


def laws_walker() -> AutomatonWalker:
    return walker_of(rules().automaton)


class TrackerWalker(Walker):
    """Walks one tracker for each dealer. It learns a move when an auction first makes it."""

    _UNKNOWN = -1
    _MOST_STATES = 50_000  # then it starts afresh, so that no pattern can fill the memory

    def __init__(self, trackers: list[Tracker]) -> None:
        self._trackers = trackers
        self._forget()

    def labels(self, runs: Runs, dealers: bytes) -> list[Any]:
        """What `Tracker.label_of` gives for each run."""
        if len(self._states) > self._MOST_STATES:
            self._forget()
        (last,) = self.walk(self._starts.take(np.frombuffer(dealers, np.uint8))[None], runs)
        return list(map(self._labels.__getitem__, (last // WIDTH).tolist()))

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
        self._labels: list[Any] = [None]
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
            self.moves[offset + STAY], self.moves[offset + NO_CALL] = offset, REFUSED
            labels = map(self._trackers[dealer].label, guesses)
            self._labels.append(next((label for label in labels if label is not None), None))
            self._states.append((dealer, guesses))
        return offset
