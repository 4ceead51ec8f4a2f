"""Restrictions applied to the records of files, a batch at a time, each by its own dealer."""

import warnings
from collections.abc import Callable, Iterator
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from ..automata.trackers import NO_LABEL, Tracker
from ..errors import AuctionError, Option, quoted, worded
from ..laws.seats import SEATS, Seat
from ..reading.entry import ReadOptions
from ..spaces.restrictions import RESTRICTIONS, Question, parse_question
from ..spaces.space import Space, question_of
from .archive import Archive, Job, Result, Tally, read_options
from .batch import Batch, worth_numpy

if TYPE_CHECKING:
    from ..batches.walker import TrackerWalker

OUTSIDE = "outside the restrictions"
_HAS_LABEL = bytes(label != NO_LABEL for label in range(256))


class Labeller:
    """Gives each row of a batch a byte: the `number` of a tracker's label, or `NO_LABEL`."""

    def __init__(self, track: Callable[[Seat], Tracker], number: Callable[[Any], int]) -> None:
        def numbered(tracker: Tracker) -> Tracker:
            label = tracker.label
            return tracker._replace(label=lambda s: None if label(s) is None else number(label(s)))

        self._trackers = [numbered(track(dealer)) for dealer in SEATS]

    def labels(self, batch: Batch) -> bytes:
        if worth_numpy(len(batch), counted=False):
            return self._walker.labels(batch.runs, batch.dealers)
        rows = zip(batch.calls, batch.dealers, strict=True)
        found = (self._trackers[dealer].label_of(calls) for calls, dealer in rows)
        return bytes(NO_LABEL if label is None else label for label in found)

    @cached_property
    def _walker(self) -> "TrackerWalker":
        from ..batches.walker import TrackerWalker

        return TrackerWalker(self._trackers)


@lru_cache(maxsize=len(RESTRICTIONS))
def _labeller(name: str, value: Any) -> Labeller:
    return Labeller(lambda dealer: RESTRICTIONS[name].track(value, dealer), lambda _: True)


class Selection(NamedTuple):
    """The records that `extract` writes, and that `stats`, `explore` and `arrays.read` use."""

    question: Question
    statuses: frozenset[str]

    @classmethod
    def of(
        cls, question: Question, with_mismatches: bool = False, partial: bool = False
    ) -> "Selection":
        for name, _ in question if partial else ():
            if not RESTRICTIONS[name].by_calls_so_far:
                template = (
                    "{} needs the whole auction, so it cannot go with {}. "
                    "Only {}, {} and {} go by the calls so far"
                )
                others = map(Option, ["prefix", "sequence", "opener"])
                raise AuctionError(worded(template, Option(name), Option("partial", True), *others))
        wanted = {"complete": True, "mismatch": with_mismatches, "incomplete": partial}
        return cls(question, frozenset(status for status in wanted if wanted[status]))

    def flags(self, batch: Batch, tally: Tally) -> bytes:
        """For each row, whether it is kept. The tally gets the others."""
        keep = bytearray([True]) * len(batch)
        for row, record in batch.records.items():
            if record.status not in self.statuses:
                keep[row] = False
                tally.left_out[record.status] += 1
        flags = bytes(keep)
        for name, value in self.question:
            fits = _labeller(name, value).labels(batch).translate(_HAS_LABEL)
            flags = (int.from_bytes(flags) & int.from_bytes(fits)).to_bytes(len(batch))
        if outside := keep.count(True) - flags.count(True):
            tally.left_out[OUTSIDE] += outside
        return flags

    def apply(self, batch: Batch, tally: Tally) -> Batch:
        keep = self.flags(batch, tally)
        return batch.select(keep) if False in keep else batch


def run_and_warn(archive: Archive, job: Job[Result]) -> Iterator[Result]:
    """For Python callers, who get no summary: a warning at the end says what was not read."""
    yield from archive.run(job)
    tally = archive.tally
    faulty = [f"{n:,} {status}" for status, n in tally.left_out.most_common() if status != OUTSIDE]
    lines = [f"Left out these records: {', '.join(faulty)}."] if faulty else []
    if tally.left_out["mismatch"]:
        lines.append("`with_mismatches=True` keeps the mismatches.")
    if not tally.statuses.total():
        lines.append("No auction was found. If the input has some, name its format with `format=`.")
    if lines:
        warnings.warn(" ".join(lines + tally.format_hints), stacklevel=3)


def question_and_options(
    space: Space | None, keywords: dict[str, Any]
) -> tuple[Question, ReadOptions]:
    """For a function that takes a space or its keywords, and the options of `read`."""
    if space is not None and not isinstance(space, Space):
        advice = "For a sequence, use `sequence=`"
        raise AuctionError(f"`space=` takes a Space, not {quoted(space)}. {advice}")
    question = parse_question({name: keywords.pop(name, None) for name in RESTRICTIONS})
    if space is not None and question:
        raise TypeError("give a Space or the keywords of one, not both")
    for name in keywords.keys() - (read_options.__kwdefaults__ or {}).keys():
        raise TypeError(f"{name!r} is neither an option of read nor a keyword of Space")
    return question if space is None else question_of(space), read_options(**keywords)
