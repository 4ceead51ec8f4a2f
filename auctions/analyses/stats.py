"""`stats`: what the auctions of an archive do, with which hands, and how that goes."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..batches.cards import hand_facts
from ..batches.walker import Flags
from ..errors import AuctionError, quoted
from ..fields.table import DEAL, LEAD, TRICKS, AnyField
from ..records.archive import AnyPath, Archive
from ..records.batch import UNKNOWN, Batch
from ..records.filters import FILTERS
from ..records.read import read_options
from ..records.results import results_of
from ..records.selection import Selection
from ..records.tally import Tally
from ..spaces.restrictions import RESTRICTIONS
from ..spaces.space import Space
from .keys import KEYS, Key, Keying

MEANS = ("hcp", "spades", "hearts", "diamonds", "clubs")

Statistic = str | int | Fraction | None
StatsRow = dict[str, Statistic]


def stats(
    paths: AnyPath | Iterable[AnyPath],
    space: Space | None = None,
    *,
    by: str = "call",
    with_mismatches: bool = False,
    **options: object,
) -> list[dict[str, Any]]:
    """The rows of `auctions stats`, the commonest first. Each is a dict, as in its JSON.

    It takes the options of `read`, a `Space` or the keywords of one, and each filter that
    `auctions stats --help` lists, such as `hand`.

    >>> row = stats("data/ordinary.txt", sequence="1NT-?")[0]
    >>> row["call"], row["auctions"], round(row["share"], 2)
    ('2C', 3, 0.43)
    """
    counting = Counting.of(Selection.of_keywords(space, options, with_mismatches), by)
    archive = Archive(paths, read_options(options, [*RESTRICTIONS, *FILTERS]))
    return list(map(with_floats, counting.rows(archive.run_and_warn(counting))))


def with_floats(row: Mapping[str, Statistic | float]) -> dict[str, str | int | float | None]:
    return {name: float(v) if isinstance(v, Fraction) else v for name, v in row.items()}


@dataclass
class Mean:
    count: int = 0
    total: int = 0

    def add(self, other: "Mean") -> None:
        self.count += other.count
        self.total += other.total

    @property
    def value(self) -> Fraction | None:
        return Fraction(self.total, self.count) if self.count else None


@dataclass
class Sums:
    """Of the auctions that have one key."""

    auctions: int = 0
    means: defaultdict[str, Mean] = field(default_factory=lambda: defaultdict(Mean))

    def add(self, other: "Sums") -> None:
        self.auctions += other.auctions
        for name, mean in other.means.items():
            self.means[name].add(mean)


@dataclass(frozen=True)
class Counting:
    """The job of `stats`."""

    selection: Selection
    key: str

    @classmethod
    def of(cls, selection: Selection, by: str) -> "Counting":
        if (key := str(by).replace("-", "_")) not in KEYS:
            raise AuctionError(f"cannot count by {quoted(by)}: use {', '.join(KEYS)}")
        return cls(selection, key)

    @property
    def _keying(self) -> Keying:
        return KEYS[self.key]

    @property
    def needs(self) -> frozenset[AnyField]:
        return self.selection.needs | ({TRICKS, LEAD} if self._keying.is_of_caller else {TRICKS})

    @property
    def fields(self) -> tuple[str, ...]:
        of_hands = ("hands", *MEANS) if self.key == "call" else ()
        return self.key, "auctions", "share", *of_hands, "results", "score", "made"

    def __call__(self, batch: Batch, tally: Tally) -> dict[Key, Sums]:
        batch = self.selection.apply(batch, tally, uses=self.needs)
        if not len(batch):
            return {}
        callers = self.selection.callers(batch)
        keys = self._keying.keys(batch, callers)
        sums = [Sums(count) for count in np.bincount(keys.codes).tolist()]

        def average(name: str, numbers: NDArray[np.integer | np.bool_], known: Flags) -> None:
            counts = np.bincount(keys.codes[known], minlength=len(sums)).tolist()
            # Sums this small are exact as floats.
            totals = np.bincount(keys.codes[known], numbers[known], len(sums)).tolist()
            for one, count, total in zip(sums, counts, totals, strict=True):
                one.means[name] = Mean(count, int(total))

        if self.key == "call" and DEAL in batch.stated:
            known, *facts = hand_facts(batch.holders, callers.seats).T
            for name, numbers in zip(MEANS, facts, strict=True):
                average(name, numbers, callers.found & (known == 1))
        results = results_of(batch)
        average("score", results.scores_for(callers.seats), results.scored)
        played = results.tricks != UNKNOWN
        if self._keying.is_of_caller:
            played &= batch.outcomes.declarers % 2 == callers.seats % 2
        average("made", results.made, played)
        return dict(zip(keys.values, sums, strict=True))

    def rows(self, results: Iterable[dict[Key, Sums]]) -> list[StatsRow]:
        sums: defaultdict[Key, Sums] = defaultdict(Sums)
        for result in results:
            for key, more in result.items():
                sums[key].add(more)
        total = sum(one.auctions for one in sums.values())
        rows = []
        for key in sorted(sums, key=lambda key: (-sums[key].auctions, key)):
            auctions, means = sums[key].auctions, sums[key].means
            row: StatsRow = {
                self.key: self._keying.spell(*key) if key else None,
                "auctions": auctions,
            }
            row["share"] = Fraction(auctions, total)
            if self.key == "call":
                row["hands"] = means["hcp"].count
                row |= {name: means[name].value for name in MEANS}
            row["results"] = means["score"].count
            rows.append(row | {"score": means["score"].value, "made": means["made"].value})
        return rows
