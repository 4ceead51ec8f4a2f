"""`stats`: what the auctions of an archive do, and with which hands."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import repeat
from operator import add
from typing import Any

from ..automata.trackers import NO_LABEL
from ..laws.calls import BIDS, CALLS, NAMES
from ..laws.seats import SEATS
from ..records.archive import Archive, Path, Tally
from ..records.batch import Batch
from ..records.selection import Labeller, Selection, question_and_options, run_and_warn
from ..spaces.features import with_seat
from ..spaces.restrictions import Question, called, tally_key
from ..spaces.space import Space
from ..values.contract import Contract, contract_number, numbered_contracts

MEANS = ("hcp", "spades", "hearts", "diamonds", "clubs")

Sums = dict[Any, list[int]]  # by key: auctions, then hands and the total of each of `MEANS`


def stats(
    paths: Path | Iterable[Path],
    space: Space | None = None,
    *,
    by: str = "call",
    with_mismatches: bool = False,
    **options: Any,
) -> list[dict[str, Any]]:
    """The rows of `auctions stats`, the commonest first. Each is a dict, as in its JSON.

    It takes the options of `read`, and a `Space` or the keywords of one.

    >>> row = stats("data/ordinary.txt", sequence="1NT-?")[0]
    >>> row["call"], row["auctions"], round(row["share"], 2)
    ('2C', 3, 0.43)
    """
    question, how = question_and_options(space, options)
    counting = Counting.of(Selection.of(question, with_mismatches), by)
    return list(map(with_floats, counting.rows(run_and_warn(Archive(paths, how), counting))))


def with_floats(row: dict[str, Any]) -> dict[str, Any]:
    return {name: float(v) if isinstance(v, Fraction) else v for name, v in row.items()}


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
    def fields(self) -> tuple[str, ...]:
        return self.key, "auctions", "share", *(("hands", *MEANS) if self.key == "call" else ())

    def __call__(self, batch: Batch, tally: Tally) -> Sums:
        keep = self.selection.flags(batch, tally)
        if self.key == "call":
            return _by_call(batch, keep, self.selection.question)
        import numpy as np

        name: Callable[[int], Any] = int
        if self.key == "contract":
            numbers = contract_number(*batch.outcomes[:2])
            name = {number: str(c) for number, c in numbered_contracts().items()}.get
        elif self.key == "declarer":
            numbers, name = batch.outcomes[2], dict(enumerate(map(str, SEATS))).get
        else:
            numbers = batch.runs.counts(CALLS if self.key == "length" else BIDS)
        counts = np.bincount(numbers[np.frombuffer(keep, np.bool_)]).tolist()
        return {name(number): [count] for number, count in enumerate(counts) if count}

    def rows(self, results: Iterable[Sums]) -> list[dict[str, Any]]:
        sums: Sums = {}
        for result in results:
            for value, numbers in result.items():
                sums[value] = list(map(add, sums.get(value, repeat(0)), numbers))
        total = sum(numbers[0] for numbers in sums.values())
        rows = []
        for value in sorted(sums, key=lambda value: (-sums[value][0], self._height(value))):
            auctions, *facts = sums[value]
            means = [Fraction(fact, facts[0]) if facts[0] else None for fact in facts[1:]]
            cells = value, auctions, Fraction(auctions, total), *facts[:1], *means
            rows.append(dict(zip(self.fields, cells, strict=True)))
        return rows

    def _height(self, value: Any) -> tuple[Any, ...]:
        order: Any = {"call": NAMES.index, "contract": Contract.parse, "declarer": SEATS.index}
        return () if value is None else (order.get(self.key, int)(value),)


@lru_cache(maxsize=1)
def _callers(question: Question) -> Labeller:
    """Labels an auction with the call to go by and the caller's seat, as one number."""
    return Labeller(
        lambda dealer: with_seat(called(question), dealer),
        lambda label: int(label[0]) * len(SEATS) + SEATS.index(label[1]),
    )


def _by_call(batch: Batch, keep: bytes, question: Question) -> Sums:
    import numpy as np

    from ..batches.cards import hand_facts

    labels = np.frombuffer(_callers(question).labels(batch), np.uint8)[
        np.frombuffer(keep, np.bool_)
    ]
    calls, seats = np.divmod(labels, np.uint8(len(SEATS)))
    counts = np.bincount(calls)
    sums = np.zeros((len(counts), 2 + len(MEANS)), np.int64)
    sums[:, 0] = counts
    if "deal" in batch.entries or any(record.deal for record in batch.records.values()):
        facts = hand_facts(batch.holders(keep), seats)
        for column, fact in enumerate(facts.T, 1):  # sums this small are exact as floats
            sums[:, column] = np.bincount(calls, fact * (labels != NO_LABEL))
    names = dict(enumerate(NAMES))  # the passed-out auction has no label, and so no name
    return {names.get(call): sums[call].tolist() for call in np.flatnonzero(counts).tolist()}
