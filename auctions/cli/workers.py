"""The executors of `list --parts`: a process pool, or a Dask cluster."""

import multiprocessing
import os
import signal
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, ProcessPoolExecutor
from contextlib import contextmanager

from ..errors import AuctionError, quoted
from ..writing.parts import Parts
from .console import STOP_SIGNALS, plural, say
from .options import needs_extra
from .progress import Progress

_CONNECT_SECONDS = 10
_GO_ON = "The finished parts are kept, and the same command writes the rest."


def write_parts(job: Parts, parts: int, jobs: int | None, scheduler: str | None) -> None:
    processes = min(jobs or os.cpu_count() or 1, len(job.missing) or 1)
    try:
        with (
            _cluster(scheduler) if scheduler else _pool(processes) as executor,
            Progress(job.auctions_missing, results_to_stdout=False) as progress,
        ):
            job.write(executor, progress.advance)
    except KeyboardInterrupt:
        say(f"Stopped. {_GO_ON}")
        raise
    except (BrokenExecutor, CancelledError):
        raise AuctionError(f"a worker was lost. {_GO_ON}") from None
    finally:
        job.remove_unfinished()
    there = parts - len(job.missing)
    say(
        f"Wrote {plural(len(job.missing), 'part')} with {plural(job.auctions_missing, 'auction')}"
        + (f"; {there:,} were already in {job.folder}." if there else f" to {job.folder}.")
    )


@contextmanager
def _pool(processes: int) -> Iterator[Executor]:
    with ProcessPoolExecutor(processes, initializer=_leave_signals_to_parent) as pool:
        try:
            yield pool
        except BaseException:
            for worker in multiprocessing.active_children():  # else we would wait for their parts
                worker.terminate()
            raise


def _leave_signals_to_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stop in STOP_SIGNALS:
        if signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.SIG_DFL)


@contextmanager
def _cluster(address: str) -> Iterator[Executor]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise AuctionError(needs_extra("--scheduler", "dask")) from None
    try:
        client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AuctionError(f"no Dask scheduler answers at {quoted(address, 80)}: {error}") from None
    with client:
        try:
            yield client.get_executor(pure=False)
        except KilledWorker:
            raise BrokenExecutor from None
        except ImportError as error:
            raise AuctionError(f"the cluster needs bridge-auctions installed: {error}") from None
