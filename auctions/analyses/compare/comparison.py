"""Which pairs of tables a question keeps, and which of the two comes first."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain

from ...fields.table import AnyField
from ...records.batch import Batch
from ...records.doubts import note_doubts
from ...records.filters import Wish, needs_of, parse_wishes
from ...records.selection import Selection
from ...records.tally import Excuse, Filtered, Tally
from ...spaces.caller import callers, ways_at_end
from ...spaces.restrictions import Question
from ...spaces.variables import EVERY_WAY
from .pairing import Pairing
from .pairs import NEEDS, Parting, Table, tables_of


@dataclass(frozen=True)
class _Gathering:
    """The job of `compare`."""

    wishes: tuple[Wish, ...]
    sequence: str | None

    @property
    def needs(self) -> frozenset[AnyField]:
        return NEEDS | needs_of(self.wishes)

    def __call__(self, batch: Batch, tally: Tally) -> list[Table]:
        batch = Selection.of(()).apply(batch, tally)
        note_doubts(batch, self.needs, tally)
        tables = tables_of(batch, self.wishes, self.sequence)
        tally.left_out[Excuse.NO_CARDS] += len(batch) - len(tables)
        return tables


class Comparison:
    def __init__(self, question: Question, filters: Mapping[str, object]) -> None:
        self.sequence: str | None = dict(question).get("sequence")
        self.job = _Gathering(parse_wishes(filters), self.sequence)
        self.pairing = Pairing()
        self.left_out: Counter[str | Excuse | Filtered] = Counter()  # pairs

    def partings(
        self, ours: Iterable[list[Table]], theirs: Iterable[list[Table]] | None
    ) -> Iterator[Parting]:
        """From the results of `job`."""
        if theirs is None:
            found = self.pairing.within_files(chain.from_iterable(ours))
        else:
            found = self.pairing.across(chain.from_iterable(ours), chain.from_iterable(theirs))
        for parting in found:
            if why := self._why_left_out(parting):
                self.left_out[why] += 1
            else:
                yield self._in_order(parting) if theirs is None else parting

    def _why_left_out(self, parting: Parting) -> Excuse | Filtered | None:
        tables = parting.table, parting.other
        ways = [self._ways(table, parting.shared) for table in tables]  # that are still open
        if not all(ways):
            return Excuse.OUTSIDE
        for place, wish in enumerate(self.job.wishes):
            answers = [table.ways(place, parting.seat) for table in tables]
            if wish.is_personal:
                if not any(answers):
                    return Filtered(wish.name, silent=None in answers)
                continue
            known = [(old, new) for old, new in zip(ways, answers, strict=True) if new is not None]
            ways = [old & new for old, new in known]
            if not all(ways):
                return Filtered(wish.name, silent=False)
            if None in answers:
                return Filtered(wish.name, silent=True)
        return None

    def _in_order(self, parting: Parting) -> Parting:
        """The table of the player who is asked about comes first, or else the lower call."""
        lower = parting if parting.call < parting.other_call else parting.swapped()
        for place, wish in enumerate(self.job.wishes):
            if wish.is_personal and not lower.table.ways(place, lower.seat):
                return lower.swapped()
        return lower

    def _ways(self, table: Table, shared: int) -> int:
        """In which the call after the shared ones fits the sequence's last item, just there."""
        if self.sequence is None:
            return EVERY_WAY
        ways = _ways_at_end(self.sequence, table.calls[: shared + 1])
        return ways if ways and callers(self.sequence).accepts(table.calls) else 0  # for an AP


_ways_at_end = lru_cache(maxsize=1 << 14)(ways_at_end)
