"""A pool of processes that can be stopped at any moment, and needs nothing of `__main__`.

The standard library's pool has one pipe for all results, and waits for ever if a worker dies
halfway through a message. Here each worker has two pipes of its own, so that the death of either
side is the end of a file to the other.
"""

import os
import pickle
import signal
import subprocess
import sys
import traceback
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from threading import Thread
from typing import IO, NamedTuple, NoReturn, ParamSpec, Protocol, TypeVar, cast

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")

_FRESH_WORKER = f"""
import sys
sys.path[:] = sys.argv[1:]
sys.modules["interegular"] = None  # with it, Lark spends half a second checking its own terminals
from {__name__} import serve_standard_streams
serve_standard_streams()
"""


class _Process(Protocol):
    def kill(self) -> None: ...
    def wait(self) -> object: ...


class _Worker(NamedTuple):
    process: _Process
    tasks: IO[bytes]
    answers: IO[bytes]


class _Submitted(NamedTuple):
    call: Callable[[], object]
    future: Future[object]


class _Answer(NamedTuple):
    result: object = None
    error: BaseException | None = None
    traceback: str = ""


class ProcessPool(Executor):
    """Runs tasks on the workers of `start`. Shutting it down ends them, even in mid-task."""

    def __init__(self) -> None:
        self._workers: list[_Worker] = []
        self._tasks: SimpleQueue[_Submitted | None] = SimpleQueue()
        self._has_lost_one = False

    def start(self, count: int, forked: bool) -> None:
        """Forked workers begin sooner, but are safe only in a process with no other threads."""
        for _ in range(count):
            self._workers.append(_fork() if forked else _spawn())
        # Nobody waits for these threads: Ctrl-C can leave the lock of one of their futures held.
        for worker in self._workers:
            Thread(target=self._feed, args=[worker], daemon=True).start()

    def submit(
        self, fn: Callable[Arguments, Result], /, *args: Arguments.args, **kwargs: Arguments.kwargs
    ) -> Future[Result]:
        task = _Submitted(partial(fn, *args, **kwargs), Future())
        self._tasks.put(task)
        return cast(Future[Result], task.future)

    def check(self) -> None:
        """Raise if a worker was lost, so that nobody waits for the tasks of the others."""
        if self._has_lost_one:
            raise BrokenExecutor

    def shutdown(self, wait: bool = True, *, cancel_futures: bool = False) -> None:
        for worker in self._workers:
            worker.process.kill()
        while self._workers:
            self._workers.pop().process.wait()
            self._tasks.put(None)

    def _feed(self, worker: _Worker) -> None:
        with suppress(OSError), worker.tasks, worker.answers:
            while task := self._tasks.get():
                if task.future.set_running_or_notify_cancel():
                    try:
                        task.future.set_result(_ask(worker, task.call))
                    except BaseException as error:
                        if isinstance(error, BrokenExecutor):
                            self._has_lost_one = True
                        task.future.set_exception(error)


def _ask(worker: _Worker, call: Callable[[], object]) -> object:
    question = pickle.dumps(call)
    try:
        _send(question, worker.tasks)
        message = _receive(worker.answers)
    except (OSError, EOFError, pickle.UnpicklingError):
        raise BrokenExecutor from None
    answer: _Answer = pickle.loads(message)
    if answer.error is not None:
        raise answer.error from RuntimeError(f"in a worker:\n{answer.traceback}")
    return answer.result


def _send(message: bytes, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)  # which says how long it is
    pipe.flush()


def _receive(pipe: IO[bytes]) -> bytes:
    message: bytes = pickle.load(pipe)
    return message


def _spawn() -> _Worker:
    command = [sys.executable, "-c", _FRESH_WORKER, *map(str, sys.path)]
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    assert process.stdin and process.stdout
    return _Worker(process, process.stdin, process.stdout)


class _Fork(NamedTuple):
    pid: int

    def kill(self) -> None:
        with suppress(ProcessLookupError):  # where SIGCHLD is ignored, nothing stays of the dead
            os.kill(self.pid, signal.SIGKILL)

    def wait(self) -> None:
        with suppress(ChildProcessError):
            os.waitpid(self.pid, 0)


def _fork() -> _Worker:
    (their_tasks, our_tasks), (our_answers, their_answers) = os.pipe(), os.pipe()
    # Until the worker has handlers of its own, a signal would make it run our clean-up.
    mask = signal.pthread_sigmask(signal.SIG_BLOCK, signal.valid_signals())
    try:
        pid = os.fork()
        if pid == 0:
            try:
                _leave_signals_to_parent()
                signal.pthread_sigmask(signal.SIG_SETMASK, mask)
                os.close(our_tasks)
                os.close(our_answers)
                _serve(their_tasks, their_answers)
            finally:
                os._exit(1)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, mask)
        os.close(their_tasks)
        os.close(their_answers)
    return _Worker(_Fork(pid), os.fdopen(our_tasks, "wb"), os.fdopen(our_answers, "rb"))


def serve_standard_streams() -> NoReturn:
    """The life of a fresh worker. Its tasks must not read or write the pipes by mistake."""
    _leave_signals_to_parent()
    tasks, answers, nothing = os.dup(0), os.dup(1), os.open(os.devnull, os.O_RDWR)
    os.dup2(nothing, 0)
    os.dup2(nothing, 1)
    _serve(tasks, answers)


def _leave_signals_to_parent() -> None:
    """Ctrl-C reaches the whole group, and the parent answers it. Other signals just kill."""
    for number in signal.valid_signals():
        if callable(signal.getsignal(number)):
            signal.signal(number, signal.SIG_DFL)
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _serve(tasks: int, answers: int) -> NoReturn:
    questions: SimpleQueue[bytes] = SimpleQueue()

    def listen() -> None:
        """In a thread, so that we end with the parent even in mid-task, and after `kill -9`."""
        try:
            with open(tasks, "rb") as pipe:
                while True:
                    questions.put(_receive(pipe))
        finally:
            os._exit(1)

    Thread(target=listen, daemon=True).start()
    with suppress(OSError), open(answers, "wb") as pipe:
        while True:
            _send(_answer(questions.get()), pipe)
    os._exit(1)


def _answer(question: bytes) -> bytes:
    try:
        return pickle.dumps(_Answer(pickle.loads(question)()))
    except Exception as error:
        return pickle.dumps(_Answer(error=error, traceback=traceback.format_exc()))
