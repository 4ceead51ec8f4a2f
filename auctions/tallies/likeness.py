"""Weights that make random auctions resemble given ones."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from fractions import Fraction

from more_itertools import chunked

from ..automata.weighted import CERTAIN, Guide
from ..errors import AuctionError, Option, within
from ..laws.calls import BIDS, FIRST_BID
from ..laws.rules import rules

_RUNS_AT_ONCE = 8192

# At each state, habits seen anywhere count as half a call; and a habit never seen as a tenth.
_HABIT_CALLS = Fraction(1, 2)
_UNSEEN_HABIT = Fraction(1, 10)


def fit(examples: Iterable[bytes]) -> Guide:
    """Weigh each transition of the laws by how often the complete examples take it."""
    laws = rules()
    seen: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for runs in chunked(examples, _RUNS_AT_ONCE):
        moves_made = _count_moves_quickly if len(runs) == _RUNS_AT_ONCE else _count_moves
        for (state, call), count in moves_made(runs).items():
            seen[state][call] += count
    if not seen:
        raise within(Option("like"), AuctionError("there is no complete auction to imitate"))

    habits: Counter[int] = Counter()
    for state, counts in seen.items():
        for call, habit in _habits(laws.moves[state]).items():
            habits[habit] += counts[call]

    guide = {}
    for state, moves in laws.moves.items():
        usual = {call: habits[habit] + _UNSEEN_HABIT for call, habit in _habits(moves).items()}
        scale = _HABIT_CALLS / (sum(usual.values()) or 1)
        weights = _apportion({call: seen[state][call] + usual[call] * scale for call in moves})
        guide[state] = {call: (weights[call], following) for call, following in moves.items()}
    return Guide(laws.start, guide)


def _count_moves(runs: list[bytes]) -> Mapping[tuple[int, int], int]:
    """How often each call is made at each state."""
    laws, counts = rules(), Counter[tuple[int, int]]()
    for calls in runs:
        state = laws.start
        for call in calls:
            counts[state, call] += 1
            state = laws.moves[state][call]
    return counts


def _count_moves_quickly(runs: list[bytes]) -> Mapping[tuple[int, int], int]:
    import numpy as np

    from ..batches.walker import STAY, WIDTH, Runs, laws_walker

    walker, rows = laws_walker(), Runs.of(runs).rows()
    (trail,) = walker.trail(walker.starts(len(rows)), rows)
    counts = np.bincount((trail[:, :-1] + rows)[rows != STAY])
    cells = np.flatnonzero(counts).tolist()
    return {(int(walker.nodes[c // WIDTH]), c % WIDTH): int(counts[c]) for c in cells}


def _habits(legal: Iterable[int]) -> dict[int, int]:
    """What each call is, wherever it is made: a pass, a double, or a bid so many steps up."""
    lowest = min((call for call in legal if call in BIDS), default=FIRST_BID)
    return {call: call - lowest + FIRST_BID if call in BIDS else call for call in legal}


def _apportion(shares: Mapping[int, Fraction]) -> dict[int, int]:
    """Whole weights in about these proportions, none zero, that add up to `CERTAIN`."""
    total = sum(shares.values())
    weights = {call: max(share * CERTAIN // total, 1) for call, share in shares.items()}
    if weights:
        weights[max(weights, key=weights.__getitem__)] += CERTAIN - sum(weights.values())
    return weights
