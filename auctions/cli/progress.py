"""A progress bar that appears only on a terminal, and only when a run is long."""

import sys
from time import monotonic
from typing import TYPE_CHECKING, Self

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_SECONDS_BEFORE_SHOWING = 0.7
_SECONDS_BETWEEN_FRAMES = 0.1


class Progress:
    def __init__(self, total: int | None, results_to_stdout: bool, noun: str = "auctions") -> None:
        self._noun = noun
        self._total = total if total is not None and total < 10**15 else None  # else: never
        self._done = 0
        self._wanted = sys.stderr.isatty()
        self._shares_screen = results_to_stdout and sys.stdout.isatty()
        self._next_frame = monotonic() + _SECONDS_BEFORE_SHOWING
        self._bar: Bar | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.hide()

    def advance(self, auctions: int) -> None:
        self._done += auctions
        if self._wanted and monotonic() >= self._next_frame:
            bar = self._bar = self._bar or self._start_bar()
            bar.update(bar.task_ids[0], completed=self._done, refresh=True)
            self._next_frame = monotonic() + _SECONDS_BETWEEN_FRAMES

    def make_way(self) -> None:
        """Call before writing results, which must not mix with the bar on one screen."""
        if self._shares_screen:
            self.hide()

    def hide(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None
        self._next_frame = monotonic() + _SECONDS_BEFORE_SHOWING

    def writing(self, auctions: int) -> None:
        """So many auctions are about to be written."""
        self.make_way()
        self.advance(auctions)

    def _start_bar(self) -> "Bar":
        from rich import console, progress

        bar = progress.Progress(
            progress.BarColumn(),
            progress.TaskProgressColumn(),
            progress.TextColumn("{task.completed:,} " + self._noun),
            progress.TimeRemainingColumn(),
            console=console.Console(stderr=True),
            auto_refresh=False,
            transient=True,
            redirect_stdout=False,
            redirect_stderr=False,
        )
        bar.add_task("", total=self._total, completed=self._done)
        bar.start()
        return bar
