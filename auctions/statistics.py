"""`stats`: what the auctions of an archive do, and with which hands."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import compress, repeat
from operator import add
from typing import Any

from .laws.calls import NAMES, NON_BIDS
from .laws.seats import NO_SEAT, SEATS
from .reading.archive import Archive, Path, Tally, read_options
from .reading.batch import Batch
from .spaces.features import with_seat
from .spaces.restrictions import RESTRICTIONS, Question, called, parse_question, tally_key
from .spaces.selection import Labeller, Selection
from .spaces.space import Space, question_of
from .values.contract import Contract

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
    """The rows of `auctions stats`, the commonest first. Shares and means are exact fractions.

    It takes the options of `read`, and a `Space` or the keywords of one.

    >>> row = stats("data/ordinary.txt", sequence="1NT-?")[0]
    >>> row["call"], row["auctions"], row["share"]
    ('2C', 3, Fraction(3, 7))
    """
    keywords = {name: options.pop(name, None) for name in RESTRICTIONS}
    question = parse_question(keywords)
    if space is not None and question:
        raise TypeError("give a Space or the keywords of one, not both")
    question = question if space is None else question_of(space)
    counting = Counting.of(Selection.of(question, with_mismatches), by)
    return counting.rows(Archive(paths, read_options(**options)).run(counting))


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
        values: Iterable[Any]
        match self.key:
            case "call":
                return _by_call(batch, keep, self.selection.question)
            case "length":
                values = map(len, batch.calls)
            case "bid_count":
                values = map(len, map(bytes.translate, batch.calls, repeat(None), repeat(NON_BIDS)))
            case _:
                values = batch.column(self.key)
        return {value: [count] for value, count in Counter(compress(values, keep)).items()}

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

    def track(dealer: Any) -> Any:
        tracker = with_seat(called(question), dealer)

        def number(state: Any) -> int | None:
            found = tracker.label(state)
            return found and found[0] * len(SEATS) + SEATS.index(found[1])  # type: ignore[no-any-return]

        return tracker._replace(label=number)

    return Labeller(track)


def _by_call(batch: Batch, keep: bytes, question: Question) -> Sums:
    labels = _callers(question).labels(batch)
    sums: Sums = defaultdict(lambda: [0] * (2 + len(MEANS)))
    for label, count in Counter(compress(labels, keep)).items():
        sums[None if label is None else NAMES[label // len(SEATS)]][0] += count
    if "deal" in batch.entries or any(record.deal for record in batch.records.values()):
        import numpy as np

        from .batches.cards import hand_facts, holders_of

        numbers = np.array([NO_SEAT if n is None else n for n in compress(labels, keep)], np.intp)
        facts = hand_facts(holders_of(batch.select(keep).column("deal")), numbers % len(SEATS))
        for call in {label // len(SEATS) for label in set(numbers.tolist()) - {NO_SEAT}}:
            sums[NAMES[call]][1:] = facts[numbers // len(SEATS) == call].sum(axis=0).tolist()
    return dict(sums)
