"""Many files as one archive: judged in batches, counted, and handed to a job."""

import os
import stat
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import TYPE_CHECKING, Any, TypeVar

from ..errors import AuctionError, quoted
from ..formats import READABLE, searched_extensions
from ..laws.seats import Seat
from ..reading.entry import Entries, Note, ReadOptions, Skimmed
from ..reading.files import files_in, read_file
from ..reading.source import check_encoding
from ..values.auction import Auction
from .batch import Batch, expect_many_rows
from .record import Record

if TYPE_CHECKING:
    from ..workers import Workers

Path = str | os.PathLike[str]
Example = Path | Auction | Record
Examples = Example | Iterable[Example]
Result = TypeVar("Result")

# Small files share a task and their batches. Nothing here depends on the number of workers,
# so the output does not either.
_TASK_BYTES = 1 << 20
_TASK_FILES = 200
_BATCH_ROWS = 2048


@dataclass
class Tally:
    """What has been read, and what a job has made of it."""

    statuses: Counter[str] = field(default_factory=Counter)
    mismatches: Counter[str] = field(default_factory=Counter)  # by kind
    counts: Counter[str] = field(default_factory=Counter)  # faults, without_calls, heirs
    notes: Counter[str] = field(default_factory=Counter)
    left_out: Counter[str] = field(default_factory=Counter)  # by the job, and why
    remarks: Counter[str] = field(default_factory=Counter)  # of the job
    failures: list[Exception] = field(default_factory=list)
    empty_files: list[str] = field(default_factory=list)

    @property
    def format_hints(self) -> list[str]:
        """The notes that name another format to read with."""
        return [note for note in self.notes if "--from" in note]

    def add(self, other: "Tally") -> None:
        for name, mine in vars(self).items():
            mine += getattr(other, name)


Job = Callable[[Batch, Tally], Result]


class Archive:
    def __init__(self, paths: Path | Iterable[Path], options: ReadOptions) -> None:
        self.options, self.tally = options, Tally()
        self.files: list[str] = []
        self.empty_folders: list[str] = []
        for path in [paths] if isinstance(paths, str | os.PathLike) else paths:
            found = list(files_in(os.fspath(path), searched_extensions(options.format)))
            self.tally.notes.update(item for item in found if isinstance(item, Note))
            self.files += (files := [item for item in found if not isinstance(item, Note)])
            self.empty_folders += [] if files else [os.fspath(path)]

    def run(
        self,
        job: Job[Result],
        workers: "Workers | None" = None,
        watch: Callable[[Tally], None] | None = None,
    ) -> Iterator[Result]:
        """The job's result for each batch, in order.

        `watch` sees each addition to the tally. Without it, a file that fails raises its error.
        """
        groups = list(_groups(self.files))
        large = sum(len(group) > 1 for group in groups) > 1
        task = partial(_task, os.getcwd() if workers else "", self.options, job, large)
        if workers:
            steps = workers.in_order(
                task, groups, lambda files: files == ["-"] or not os.path.isfile(files[0])
            )
        else:
            steps = chain.from_iterable(map(task, groups))
        for tally, results in steps:
            self.tally.add(tally)
            if watch:
                watch(tally)
            elif tally.failures:
                raise tally.failures[0]
            yield from results


def _groups(files: list[str]) -> Iterator[list[str]]:
    """The files of each task. A large one, or one that is not a regular file, is on its own."""
    group: list[str] = []
    total = 0
    for file in files:
        size = _TASK_BYTES + 1
        with suppress(OSError):
            if file != "-" and stat.S_ISREG((status := os.stat(file)).st_mode):
                size = status.st_size
        if group and (total + size > _TASK_BYTES or len(group) == _TASK_FILES):
            yield group
            group, total = [], 0
        group.append(file)
        total += size
    if group:
        yield group


def _task(
    folder: str, options: ReadOptions, job: Job[Result], large: bool, files: list[str]
) -> Iterator[tuple[Tally, list[Result]]]:
    """The job's results for some files, each with what it adds to the tally."""
    if large:
        expect_many_rows()
    waiting: list[Entries] = []
    rows = size = 0
    empty, notes = dict.fromkeys(files), Counter[str]()

    def judged() -> Iterator[tuple[Tally, list[Result]]]:
        nonlocal rows, size
        if waiting:
            batch = Batch.judged(Entries.joined(waiting), options)
            tally = _tally_of(batch, rows, options)
            for path in set(batch.entries["path"]) if empty else ():
                empty.pop(path, None)
            waiting.clear()
            rows = size = 0
            yield tally, [job(batch, tally)] if len(batch) else []

    for file in files:
        for item in read_file(file, folder, options):
            if isinstance(item, Note):
                notes[item] += 1
            elif isinstance(item, Exception):
                yield from judged()
                yield Tally(failures=[item]), []
                empty.pop(file, None)
            elif isinstance(item, Skimmed):
                yield Tally(Counter(complete=item)), []
                if item:
                    empty.pop(file, None)
            else:
                waiting.append(item[0])
                rows, size = rows + len(item[0]), size + item[1]
                if rows >= _BATCH_ROWS or size >= _TASK_BYTES or file == "-":
                    yield from judged()
    yield from judged()
    yield Tally(notes=notes, empty_files=list(empty)), []


def _tally_of(batch: Batch, entries: int, options: ReadOptions) -> Tally:
    records = batch.records.values()
    tally = Tally(batch.statuses(), Counter(r._mismatch for r in records if r._mismatch))
    tally.counts.update(faults=sum(r.fault for r in records), without_calls=entries - len(batch))
    if "heir" in batch.entries and not options.inherit:
        tally.counts["heirs"] = sum(batch.entries["heir"])
    return tally


def read_options(
    *,
    format: str | None = None,
    column: str | None = None,
    encoding: str = "utf-8",
    dealer: str | None = None,
    fill_passes: bool = False,
    partial: bool = False,
    inherit: bool = False,
) -> ReadOptions:
    """The options of `read`, checked."""
    if format is not None and format not in READABLE:
        raise AuctionError(f"cannot read the format {quoted(format)}: use {', '.join(READABLE)}")
    seat = None if dealer is None else Seat(dealer)
    return ReadOptions(
        format, column, check_encoding(encoding), seat, fill_passes, partial, inherit
    )


def read(
    path: Path,
    *,
    format: str | None = None,
    column: str | None = None,
    encoding: str = "utf-8",
    dealer: str | None = None,
    fill_passes: bool = False,
    partial: bool = False,
    inherit: bool = False,
) -> Iterator[Record]:
    """The judged records of a file, a folder or `-`, lazily.

    A broken record is a record like any other. A file that cannot be opened raises
    `OSError`, and one that cannot be read on raises `AuctionError`.

    >>> [(record.line, record.status) for record in read("data/match.pbn")]
    [(9, 'complete'), (21, 'mismatch'), (32, 'complete')]
    """
    options = read_options(**{name: value for name, value in locals().items() if name != "path"})
    batches: Iterator[Batch] = Archive(path, options).run(lambda batch, _: batch)
    return (record for batch in batches for record in batch)


def complete_calls(batch: Batch, _: Any = None) -> list[bytes]:
    """A job: the calls of the complete, faultless auctions."""
    others = {row for row, record in batch.records.items() if record.status != "complete"}
    return [calls for row, calls in enumerate(batch.calls) if row not in others]


def example_calls(examples: Examples) -> Iterator[bytes]:
    """The calls of the complete, faultless auctions among files, records and auctions."""
    single = isinstance(examples, str | os.PathLike | Auction | Record)
    for example in [examples] if single else examples:  # type: ignore[union-attr]
        if isinstance(example, Auction):
            if example.is_complete:
                yield bytes(example)
        elif isinstance(example, Record):
            if example.status == "complete":
                yield example._calls
        else:
            yield from chain.from_iterable(Archive(example, ReadOptions()).run(complete_calls))  # type: ignore[arg-type]
