"""How the boards of a batch went: the tricks that their records state, and the scores."""

import re
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..batches.columns import Column
from ..batches.walker import Bytes, Flags
from ..fields.results import tricks_in_contract, tricks_taken
from ..fields.table import CONTRACT, TRICKS
from ..laws.calls import BIDS, CALLS, PASS, strain_of
from ..laws.scoring import TRICKS_IN_A_DEAL, score, tricks_needed
from ..laws.seats import SEATS
from .batch import UNKNOWN, Batch
from .tally import Remark, Tally

_DOUBLINGS = 3
_IS_SIGNED = re.compile(r"\s*(=|[-+][0-9])").match
TRICKS_NEEDED = np.array([tricks_needed(call) if call in BIDS else 0 for call in CALLS])  # by bid


class Results(NamedTuple):
    """Only of complete records that agree with their calls."""

    tricks: Bytes  # the declarer's, or `UNKNOWN`
    made: Flags
    scored: Flags
    scores: NDArray[np.int32]  # for North-South; 0 unless `scored`

    def scores_for(self, seats: Bytes) -> NDArray[np.int32]:
        return np.where(seats % 2 == 0, self.scores, -self.scores)


def results_of(batch: Batch) -> Results:
    """The job must name `TRICKS` among its needs."""
    bids, doubled, declarers = batch.outcomes
    sound = batch.verdicts.flags(lambda verdict: verdict.status == "complete")
    sound &= ~batch.states_another_declarer
    tricks = np.where(sound, stated_tricks(batch), np.uint8(UNKNOWN))
    known = tricks != UNKNOWN
    scored = known & (batch.vulnerabilities != UNKNOWN)

    rows = np.flatnonzero(scored)
    sides = declarers[rows] % 2
    vulnerable = batch.vulnerabilities[rows] >> sides & 1
    for_declarer = _score_table()[bids[rows], doubled[rows], vulnerable, tricks[rows]]
    scores = np.zeros(len(batch), np.int32)
    scores[rows] = np.where(sides == 0, for_declarer, -for_declarer)
    passed_out = sound & (bids == PASS)
    return Results(tricks, known & (tricks >= TRICKS_NEEDED[bids]), scored | passed_out, scores)


def stated_tricks(batch: Batch) -> Bytes:
    """Also of records that are at fault. A passed-out board has none."""
    tricks = batch.says(CONTRACT).map(tricks_in_contract).map(_as_byte).array(np.uint8)
    bids, _, declarers = batch.outcomes
    if TRICKS in batch.stated:
        texts = batch.stated[TRICKS]
        own = texts.map(lambda text: _as_byte(tricks_taken(text, None, None))).array(np.uint8)
        # The other forms need the declarer's side, or the trumps.
        for row in np.flatnonzero((own == UNKNOWN) & texts.flags(_has_letters)).tolist():
            declarer, strain = batch.claims[row].declarer, None
            if batch.ended[row] and bids[row] != PASS:
                declarer, strain = declarer or SEATS[declarers[row]], strain_of(int(bids[row]))
            own[row] = _as_byte(tricks_taken(texts[row], declarer, strain))
        tricks = np.where(own == UNKNOWN, tricks, own)
    return np.where(batch.ended & (bids == PASS), np.uint8(UNKNOWN), tricks)


def note_missing_scores(batch: Batch, results: Results, tally: Tally) -> None:
    """Count the records that seem to have a result, and yet give no score or a doubtful one."""
    tally.remarks[Remark.UNSCORED] += int(((results.tricks != UNKNOWN) & ~results.scored).sum())
    if TRICKS in batch.stated:
        tally.remarks[Remark.OVERTRICKS] += int(batch.stated[TRICKS].flags(_IS_SIGNED).sum())


def tricks_column(batch: Batch) -> Column[int | None]:
    numbers = Column.of_numbers(stated_tricks(batch))
    return numbers.map(lambda tricks: None if tricks == UNKNOWN else tricks)


def scores_column(batch: Batch) -> Column[int | None]:
    results = results_of(batch)
    values, codes = np.unique(results.scores, return_inverse=True)
    return Column(np.where(results.scored, codes, len(values)), [*values.tolist(), None])


def _as_byte(tricks: int | None) -> int:
    return UNKNOWN if tricks is None else tricks


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))


@cache
def _score_table() -> NDArray[np.int32]:
    """By bid, doubling, the declarer's vulnerability, and tricks."""
    table = np.zeros((len(CALLS), _DOUBLINGS, 2, TRICKS_IN_A_DEAL + 1), np.int32)
    for bid, doubled, vulnerable, tricks in np.ndindex(table.shape):
        if bid in BIDS:
            table[bid, doubled, vulnerable, tricks] = score(bid, doubled, bool(vulnerable), tricks)
    return table
