"""The executors of `--jobs` and `--scheduler`: a pool of processes, or a Dask cluster."""

import io
import logging
import multiprocessing
import os
import pickle
import signal
import sys
import tempfile
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import (
    FIRST_COMPLETED,
    BrokenExecutor,
    CancelledError,
    Executor,
    Future,
    ProcessPoolExecutor,
    wait,
)
from contextlib import contextmanager, suppress
from time import monotonic
from types import ModuleType
from typing import IO, Any, TypeVar

from .errors import AuctionError, needs_extra, quoted

_CONNECT_SECONDS = 10
_SECONDS_WITHOUT_WORKERS = 20  # a cluster may be about to start or replace one
_MOST_ON_WINDOWS = 61
_TASKS_AHEAD = 4  # for each worker, of the task whose results are due
_RESULT_BYTES = 1 << 21  # more than this waits on disk

Argument = TypeVar("Argument")
Result = TypeVar("Result")


class WorkersLostError(AuctionError):
    """The work cannot go on."""


class Workers:
    """An executor with `count` workers. `check` raises if waiting for it has become hopeless."""

    def __init__(
        self, executor: Executor, count: int = 1, check: Callable[[], None] = lambda: None
    ) -> None:
        self.executor, self._count, self._check = executor, count, check

    def finished(self, futures: Iterable[Future[Result]]) -> Iterator[Future[Result]]:
        pending = set(futures)
        while pending:
            done, pending = wait(pending, timeout=1, return_when=FIRST_COMPLETED)
            if not done:
                self._check()
            yield from done

    def in_order(
        self,
        task: Callable[[Argument], Iterator[Result]],
        arguments: Iterable[Argument],
        only_here: Callable[[Argument], bool],
    ) -> Iterator[Result]:
        """All that each task yields, in order. A slow task holds up the rest, not the memory."""
        ahead: deque[tuple[Argument, Future[bytes | str | None] | None]] = deque()

        def oldest() -> Iterator[Result]:
            argument, future = ahead.popleft()
            stored = next(self.finished([future])).result() if future else None
            return task(argument) if stored is None else _load(stored)

        with tempfile.TemporaryDirectory(prefix="auctions-", ignore_cleanup_errors=True) as spool:
            for argument in arguments:
                here = only_here(argument)
                future = None if here else self.executor.submit(_store, task, argument, spool)
                ahead.append((argument, future))
                if len(ahead) > _TASKS_AHEAD * self._count:
                    yield from oldest()
            while ahead:
                yield from oldest()


def _store(task: Callable[[Any], Iterator[Any]], argument: Any, spool: str) -> bytes | str | None:
    """A task's results or, if they are large, a file with them. None if there is no room."""
    memory, results = io.BytesIO(), task(argument)
    for result in results:
        pickle.dump(result, memory)
        if memory.tell() > _RESULT_BYTES:
            break
    else:
        return memory.getvalue()
    try:
        descriptor, name = tempfile.mkstemp(dir=spool)  # a cluster's worker may not see it
    except OSError:
        return None
    try:
        with open(descriptor, "wb") as file:
            file.write(memory.getvalue())
            for result in results:
                pickle.dump(result, file)
    except OSError:
        with suppress(OSError):
            os.unlink(name)
        return None
    return name


def _load(stored: bytes | str) -> Iterator[Any]:
    file: IO[bytes]
    with open(stored, "rb") if isinstance(stored, str) else io.BytesIO(stored) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(0)
        while file.tell() < size:
            yield pickle.load(file)
    if isinstance(stored, str):
        os.unlink(stored)


class _Pool(ProcessPoolExecutor):
    def submit(self, /, *arguments: Any, **keywords: Any) -> Future[Any]:
        # A spawned worker would first run the user's script again, and our tasks need none of it.
        main, sys.modules["__main__"] = sys.modules["__main__"], ModuleType("__main__")
        try:
            return super().submit(*arguments, **keywords)
        finally:
            sys.modules["__main__"] = main


@contextmanager
def pool(processes: int) -> Iterator[Workers]:
    processes = min(processes, _MOST_ON_WINDOWS) if sys.platform == "win32" else processes
    others = set(multiprocessing.active_children())
    with _Pool(processes, initializer=_serve_parent) as executor:
        try:
            yield Workers(executor, processes)
        except BaseException as error:
            for worker in set(multiprocessing.active_children()) - others:
                worker.terminate()  # else we would wait for its task
            if isinstance(error, BrokenExecutor):
                raise WorkersLostError("a worker was lost") from None
            raise


def _serve_parent() -> None:
    """Leave the signals to the parent, and end when it does, even by `kill -9`."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    for stop in signal.Signals:
        if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) != signal.SIG_IGN:
            signal.signal(stop, signal.SIG_DFL)

    def end_with_parent() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def cluster(address: str, say: Callable[[str], None]) -> Iterator[Workers]:
    try:
        from distributed import Client, KilledWorker
    except ImportError:
        raise needs_extra("a Dask cluster", "dask") from None
    logging.disable(logging.CRITICAL)  # Dask logs a traceback for each lost connection
    try:
        try:
            client = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError) as error:
            where = quoted(address, 80)
            raise AuctionError(f"no Dask scheduler answers at {where}: {error}") from None
        watch = _Watch(client, say)
        try:
            yield Workers(client.get_executor(pure=False), watch.threads() or 1, watch.check)
        except ImportError as error:
            raise AuctionError(f"the cluster needs bridge-auctions installed: {error}") from None
        except Exception as error:
            watch.threads()  # whatever Dask raised, the cause may be that the scheduler is gone
            if isinstance(error, KilledWorker | CancelledError):
                raise WorkersLostError("a worker was lost") from None
            raise
        finally:
            with suppress(Exception):
                client.close(timeout=2)
    finally:
        logging.disable(logging.NOTSET)


class _Watch:
    def __init__(self, client: Any, say: Callable[[str], None]) -> None:
        self._client, self._say = client, say
        self._deadline: float | None = None

    def threads(self) -> int:
        with suppress(Exception):  # Dask has many kinds for a connection that has ended
            if self._client.status == "running":
                return sum(self._client.nthreads(callback_timeout=_CONNECT_SECONDS).values())
        raise WorkersLostError("the Dask scheduler was lost")

    def check(self) -> None:
        if self.threads():
            self._deadline = None
        elif self._deadline is None:
            self._deadline = monotonic() + _SECONDS_WITHOUT_WORKERS
            self._say(f"The cluster has no worker. Waiting {_SECONDS_WITHOUT_WORKERS} s for one.")
        elif monotonic() > self._deadline:
            raise WorkersLostError("the Dask cluster has no worker")
