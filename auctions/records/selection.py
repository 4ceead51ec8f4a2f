"""Which records a job takes: those of some statuses that pass a list of filters."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..batches.columns import Column
from ..batches.walker import Bytes, Flags, TrackerWalker
from ..errors import AuctionError, Option, quoted, within, worded
from ..laws.seats import SEATS, Seat
from ..reading.fields import DEAL, LEAD, AnyField
from ..spaces.features import with_seat
from ..spaces.restrictions import RESTRICTIONS, Question, called, parse_question
from ..spaces.space import Space, question_of
from .batch import UNKNOWN, Batch
from .filters import FILTERS
from .tally import Excuse, Filtered, Remark, Tally


class Callers(NamedTuple):
    """For each row, the call to go by and who made it. They are `UNKNOWN` if there is none."""

    calls: Bytes
    seats: Bytes


@dataclass(frozen=True)
class Selection:
    """The records that `extract` writes, and that `stats`, `explore` and `arrays.read` use."""

    statuses: frozenset[str]
    question: Question  # the restrictions: filters that have a tracker, and can make a `Space`
    filters: tuple[tuple[str, object], ...] = ()  # the others, by name, with what is wanted

    @classmethod
    def of(
        cls,
        question: Question,
        filters: Mapping[str, object] | None = None,
        with_mismatches: bool = False,
        partial: bool = False,
    ) -> "Selection":
        statuses = {"complete"}
        if with_mismatches:
            statuses.add("mismatch")
        if partial:
            _check_partial(question)
            statuses.add("incomplete")
        return cls(frozenset(statuses), question, _parse_filters(filters or {}))

    @classmethod
    def of_keywords(
        cls, space: Space | None, keywords: Mapping[str, object], with_mismatches: bool
    ) -> "Selection":
        """For a function that takes a space or its keywords, and the filters."""
        if space is not None and not isinstance(space, Space):
            template = "{} takes a Space, not {}. For a sequence, use {}"
            raise AuctionError(worded(template, Option("space"), quoted(space), Option("sequence")))
        question = parse_question({name: keywords.get(name) for name in RESTRICTIONS})
        if space is not None and question:
            raise TypeError("give a Space or the keywords of one, not both")
        return cls.of(question if space is None else question_of(space), keywords, with_mismatches)

    @property
    def needs(self) -> frozenset[AnyField]:
        return frozenset(field for name, _ in self.filters for field in FILTERS[name].needs)

    def apply(self, batch: Batch, tally: Tally, uses_hands: bool = False) -> Batch:
        """The rows that are kept. The tally gets the others, and any hands that are not used."""
        keep = batch.verdicts.flags(lambda verdict: verdict.status in self.statuses)
        unwanted = batch.verdicts.take(np.flatnonzero(~keep))
        tally.left_out.update(verdict.status for verdict in unwanted)
        for name, value in self.question:
            labels = _restriction_walker(name, value).labels(batch.runs, batch.dealers)
            _leave_out(keep, labels.flags(lambda label: label is None), Excuse.OUTSIDE, tally)
        batch = batch.select(keep)
        if DEAL in batch.stated and (uses_hands or LEAD in self.needs):
            tally.remarks[Remark.UNTRUSTED] += int(batch.untrusted.sum())
        return batch.select(self._passing_filters(batch, tally)) if self.filters else batch

    def callers(self, batch: Batch) -> Callers:
        labels = _caller_walker(self.question).labels(batch.runs, batch.dealers)
        calls = labels.map(lambda label: label[0] if label else UNKNOWN)
        seats = labels.map(lambda label: SEATS.index(label[1]) if label else UNKNOWN)
        return Callers(calls.array(np.uint8), seats.array(np.uint8))

    def _passing_filters(self, batch: Batch, tally: Tally) -> Flags:
        keep, seats = np.ones(len(batch), np.bool_), self.callers(batch).seats
        for name, wanted in self.filters:
            _leave_out(keep, seats == UNKNOWN, Filtered(name, silent=False), tally)
            answers = _answers(name, wanted, batch, seats % len(SEATS))
            _leave_out(keep, answers.flags(lambda fits: fits is None), Filtered(name, True), tally)
            _leave_out(keep, ~answers.flags(bool), Filtered(name, silent=False), tally)
        return keep


def _answers(name: str, wanted: object, batch: Batch, seats: Bytes) -> Column[bool | None]:
    fits = FILTERS[name].fits
    facts = FILTERS[name].fact(batch, seats)
    return facts.map(lambda fact: None if fact is None else fits(wanted, fact))


def _leave_out(keep: Flags, rows: Flags, why: Excuse | Filtered, tally: Tally) -> None:
    if count := int((keep & rows).sum()):
        tally.left_out[why] += count
        keep &= ~rows


def _check_partial(question: Question) -> None:
    for name, _ in question:
        if not RESTRICTIONS[name].by_calls_so_far:
            template = (
                "{} needs the whole auction, so it cannot go with {}. "
                "Only {}, {} and {} go by the calls so far"
            )
            others = map(Option, ["prefix", "sequence", "opener"])
            raise AuctionError(worded(template, Option(name), Option("partial", True), *others))


def _parse_filters(given: Mapping[str, object]) -> tuple[tuple[str, object], ...]:
    filters = []
    for name in FILTERS:
        if (value := given.get(name)) is not None:
            try:
                filters.append((name, FILTERS[name].parse(str(value))))
            except AuctionError as error:
                raise within(Option(name), error) from None
    return tuple(filters)


@lru_cache(maxsize=2 * len(RESTRICTIONS))
def _restriction_walker(name: str, value: object) -> TrackerWalker[object]:
    return TrackerWalker([RESTRICTIONS[name].track(value, dealer) for dealer in SEATS])


@lru_cache(maxsize=4)
def _caller_walker(question: Question) -> TrackerWalker[tuple[int, Seat]]:
    return TrackerWalker([with_seat(called(question), dealer) for dealer in SEATS])
