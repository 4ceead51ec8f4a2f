"""Reading the files that a command is given, and counting what is in them."""

import os
import stat
import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import wraps
from typing import IO, Any

import click

from ..errors import AuctionError
from ..formats import READABLE
from ..reading.archive import files_in, scan
from ..reading.record import ReadOptions, Record
from ..reading.source import check_encoding
from ..writing.rows import printable
from . import options
from .console import REFUSED, describe_error, plural, say
from .progress import Progress


def reading_options(command: options.Command) -> options.Command:
    """Adds the paths and the options that say how to read them, which the command gets as `how`."""

    @wraps(command)
    def gather(source_format: str | None, **given: Any) -> None:
        chosen = {name: given.pop(name) for name in ("column", "encoding", "dealer", "fill_passes")}
        command(how=ReadOptions(source_format, **chosen), **given)

    return options.combined(
        click.argument("paths", metavar="PATH...", nargs=-1, required=True),
        click.option(
            "--from",
            "source_format",
            type=options.choice(*READABLE),
            help="The input's format, whatever its name.",
        ),
        click.option("--column", metavar="NAME", help="The column or field with the auction."),
        click.option(
            "--encoding",
            metavar="NAME",
            default="utf-8",
            callback=options.checked_by(check_encoding),
            help="Such as cp1252, where a file is not UTF-8 and has no byte-order mark.",
        ),
        options.fill_passes,
        options.record_dealer,
    )(gather)


class Inputs:
    """The records of some paths. A file that fails is reported, and the others are still read."""

    def __init__(self, paths: Sequence[str], how: ReadOptions, output: str) -> None:
        found = {path: list(files_in(path)) for path in paths}
        self._files = [file for path in paths for file in found[path]]
        self._how = how
        self.statuses: Counter[str] = Counter()
        self.mismatches: Counter[str] = Counter()
        self.without_calls = self.failures = self.faults = 0
        _refuse_if_input(output, self._files)
        for path in paths:
            if not found[path]:
                say(f"{printable(path)}: the folder has no .txt, .csv, .tsv, .jsonl, .pbn or .lin")

    def records(self, progress: Progress) -> Iterator[Record]:
        for file in self._files:
            before = self.statuses.total()
            try:
                yield from self._records_of(file, progress)
            except (AuctionError, OSError) as error:
                self.failures += 1
                progress.hide()
                say(f"Error: {printable(describe_error(error))}")
            else:
                if self.statuses.total() == before and len(self._files) > 1:
                    progress.hide()
                    say(f"{printable(file)}: no auction in this file")

    def require_auctions(self) -> None:
        if not self.statuses.total():
            if self.failures == len(self._files) > 0:
                sys.exit(REFUSED)  # each failure has been reported
            message = "no auction was found"
            if self.without_calls:
                message += f", only {plural(self.without_calls, 'record')} with no calls"
            elif self._files:
                message += ". If the input has some, name its format with --from, or --encoding"
            raise AuctionError(message)

    def notes(self) -> list[str]:
        """What a summary should add about the reading itself."""
        notes = []
        if self.without_calls:
            notes.append(f"{plural(self.without_calls, 'record')} had no calls.")
        if self.failures:
            notes.append(f"{plural(self.failures, 'file')} could not be read.")
        unreadable = self.statuses["unreadable"]
        if unreadable > 2 and unreadable > self.statuses.total() / 2:
            notes.append("Most is unreadable. If it is in another format, name that with --from.")
        return notes

    def _records_of(self, file: str, progress: Progress) -> Iterator[Record]:
        for item in scan(file, self._how):
            if isinstance(item, Record):
                self.statuses[item.status] += 1
                self.faults += item.fault
                if item._mismatch:
                    self.mismatches[item._mismatch] += 1
                progress.advance(1)
                yield item
            else:
                self.statuses["complete"] += item.complete
                self.without_calls += item.without_calls
                progress.advance(item.complete)


def _refuse_if_input(output: str, files: list[str]) -> None:
    written = _identity(output, sys.stdout)
    for file in files:
        if written and written == _identity(file, sys.stdin):
            raise AuctionError(
                f"{printable(file)} is both an input and the output: write elsewhere"
            )


def _identity(path: str, standard: IO[str]) -> tuple[int, int] | None:
    """What tells a regular file from all others, under any of its names."""
    with suppress(OSError):
        status = os.fstat(standard.fileno()) if path == "-" else os.stat(path)
        if stat.S_ISREG(status.st_mode):
            return status.st_dev, status.st_ino
    return None
