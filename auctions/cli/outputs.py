"""What the commands that write auctions share."""

import sys
from contextlib import suppress

from ..errors import AuctionError
from ..formats import format_of
from ..writing.outlets import choose_format
from .console import say


def output_format(path: str, format: str | None) -> str:
    chosen = choose_format(path, format)
    if chosen == "npy" and path == "-" and sys.stdout.isatty():
        raise AuctionError("npy is binary: write it to a file with -o, or to a pipe")
    if format is None and format_of(path) not in (None, chosen):
        say(f"We read {format_of(path)} but do not write it: the output is text.")
    return chosen


def widen_pipe() -> None:
    """A block is larger than Linux's usual pipe, and would wait on the reader several times."""
    if sys.platform == "linux":
        import fcntl

        with suppress(OSError):  # standard output may be no pipe
            fcntl.fcntl(sys.stdout, fcntl.F_SETPIPE_SZ, 1 << 20)
