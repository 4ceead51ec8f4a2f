"""`stats`: what the auctions of an archive do, and with which hands."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from ..batches.cards import hand_facts
from ..batches.columns import Column
from ..laws.calls import BIDS, CALLS, NAMES
from ..laws.seats import SEATS
from ..reading.fields import DEAL, LEAD, AnyField
from ..records.archive import Archive, Path
from ..records.batch import UNKNOWN, Batch
from ..records.filters import FILTERS
from ..records.read import read_options
from ..records.selection import Selection
from ..records.tally import Tally
from ..spaces.restrictions import RESTRICTIONS, called, tally_key
from ..spaces.space import Space
from ..values.contract import numbered_contracts

MEANS = ("hcp", "spades", "hearts", "diamonds", "clubs")

Row = dict[str, str | int | Fraction | None]
Key = int | None  # a number that sorts as its value does; None where there is no value


def stats(
    paths: Path | Iterable[Path],
    space: Space | None = None,
    *,
    by: str = "call",
    with_mismatches: bool = False,
    **options: object,
) -> list[dict[str, Any]]:
    """The rows of `auctions stats`, the commonest first. Each is a dict, as in its JSON.

    It takes the options of `read`, and a `Space` or the keywords of one.

    >>> row = stats("data/ordinary.txt", sequence="1NT-?")[0]
    >>> row["call"], row["auctions"], round(row["share"], 2)
    ('2C', 3, 0.43)
    """
    counting = Counting.of(Selection.of_keywords(space, options, with_mismatches), by)
    archive = Archive(paths, read_options(options, [*RESTRICTIONS, *FILTERS]))
    return list(map(with_floats, counting.rows(archive.run_and_warn(counting))))


def with_floats(row: Row) -> dict[str, str | int | float | None]:
    return {name: float(v) if isinstance(v, Fraction) else v for name, v in row.items()}


@dataclass
class Sums:
    """Of the auctions that have one key."""

    auctions: int = 0
    hands: int = 0  # that are known
    totals: list[int] = field(default_factory=lambda: [0] * len(MEANS))

    def add(self, other: "Sums") -> None:
        self.auctions += other.auctions
        self.hands += other.hands
        self.totals = [one + more for one, more in zip(self.totals, other.totals, strict=True)]


@dataclass(frozen=True)
class Counting:
    """The job of `stats`."""

    selection: Selection
    key: str

    @classmethod
    def of(cls, selection: Selection, by: str) -> "Counting":
        if (key := tally_key(by)) == "call":
            called(selection.question)  # refuses, before any file is read, what has no last call
        return cls(selection, key)

    @property
    def needs(self) -> frozenset[AnyField]:
        return self.selection.needs | {LEAD}

    @property
    def fields(self) -> tuple[str, ...]:
        if self.key == "call":
            return self.key, "auctions", "share", "hands", *MEANS
        return self.key, "auctions", "share"

    def __call__(self, batch: Batch, tally: Tally) -> dict[Key, Sums]:
        batch = self.selection.apply(batch, tally, uses_hands=self.key == "call")
        if self.key != "call":
            return {key: Sums(count) for key, count in self._keys(batch).counts().items()}
        callers = self.selection.callers(batch)
        keys = Column.of_numbers(callers.calls).map(_unless_unknown)
        sums = [Sums(count) for count in np.bincount(keys.codes).tolist()]
        if DEAL in batch.stated:
            facts = hand_facts(batch.holders, callers.seats) * (callers.seats != UNKNOWN)[:, None]
            # Sums this small are exact as floats.
            totals = np.array([np.bincount(keys.codes, fact) for fact in facts.T], np.int64)
            for one, (hands, *others) in zip(sums, totals.T.tolist(), strict=True):
                one.hands, one.totals = hands, others
        return dict(zip(keys.values, sums, strict=True))

    def _keys(self, batch: Batch) -> Column[Key]:
        if self.key == "contract":
            return Column.of_numbers(batch.outcomes.contracts)
        if self.key == "declarer":
            return Column.of_numbers(batch.outcomes.declarers).map(_unless_unknown)
        return Column.of_numbers(batch.runs.counts(CALLS if self.key == "length" else BIDS))

    def _name(self, key: Key) -> str | int | None:
        if key is None:
            return None
        if self.key == "call":
            return NAMES[key]
        if self.key == "contract":
            return str(numbered_contracts()[key])
        return SEATS[key].value if self.key == "declarer" else key

    def rows(self, results: Iterable[dict[Key, Sums]]) -> list[Row]:
        sums: defaultdict[Key, Sums] = defaultdict(Sums)
        for result in results:
            for key, more in result.items():
                sums[key].add(more)
        total = sum(one.auctions for one in sums.values())
        rows = []
        for key in sorted(sums, key=lambda key: (-sums[key].auctions, -1 if key is None else key)):
            one = sums[key]
            row: Row = {self.key: self._name(key), "auctions": one.auctions}
            row["share"] = Fraction(one.auctions, total)
            if self.key == "call":
                row["hands"] = one.hands
                for name, amount in zip(MEANS, one.totals, strict=True):
                    row[name] = Fraction(amount, one.hands) if one.hands else None
            rows.append(row)
        return rows


def _unless_unknown(number: int) -> Key:
    return None if number == UNKNOWN else number
