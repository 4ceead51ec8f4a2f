"""The automaton's moves as a NumPy table, for walking whole batches."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..automata.automaton import END
from ..laws.calls import CALLS
from ..laws.rules import rules

REFUSED = 0  # the state after an illegal call, which nothing leaves


class MoveTable(NamedTuple):
    moves: NDArray[np.int32]  # by state and call
    start: int
    end: int


@cache
def move_table() -> MoveTable:
    laws = rules()
    numbers = {state: number for number, state in enumerate(laws.moves, REFUSED + 1)}
    moves = np.full((len(numbers) + 1, len(CALLS)), REFUSED, np.int32)
    for state, legal in laws.moves.items():
        moves[numbers[state], list(legal)] = [numbers[following] for following in legal.values()]
    return MoveTable(moves, numbers[laws.start], numbers[END])
