"""What gaps and usage take from an archive.

Workers only read the files. The notes stay in the command's own process, as they may be large.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ..batches.cards import hand_facts
from ..hands.kinds import kind_of
from ..laws.seats import SEATS
from ..reading.fields import DEAL, AnyField
from ..records.batch import Batch
from ..records.selection import Selection
from ..records.tally import Tally

Sides = tuple[int, ...]  # a side is 0 if it deals, and else 1
Kinds = tuple[int | None, ...]  # of each hand from the dealer's on; None if it is unknown

BOTH_SIDES: Sides = (0, 1)
NO_HANDS: Kinds = (None,) * len(SEATS)


class Board(NamedTuple):
    calls: bytes
    sides: Sides = BOTH_SIDES  # that play by the notes
    hands: Kinds = NO_HANDS


@dataclass(frozen=True)
class TakeBoards:
    """The job: a `Board` for each complete auction."""

    with_hands: bool

    @property
    def needs(self) -> frozenset[AnyField]:
        return frozenset()

    def __call__(self, batch: Batch, tally: Tally) -> list[Board]:
        batch = Selection.of(()).apply(batch, tally)
        sides = [BOTH_SIDES] * len(batch)
        hands = [NO_HANDS] * len(batch)
        if self.with_hands and DEAL in batch.stated:
            hands = list(zip(*(_kinds(batch, turn) for turn in range(len(SEATS))), strict=True))
        return list(map(Board, batch.runs.split(), sides, hands))


def _kinds(batch: Batch, turn: int) -> Iterator[int | None]:
    seats = (batch.dealers.astype(np.intp) + turn) % len(SEATS)
    for is_known, points, *lengths in hand_facts(batch.holders, seats).tolist():
        yield kind_of(points, tuple(lengths)) if is_known else None
