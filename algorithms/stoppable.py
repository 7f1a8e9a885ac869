"""Runs library calls that never reach a checkpoint in a child process, which can be ended."""

import atexit
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from contextlib import suppress
from importlib import import_module
from typing import Any, BinaryIO, TypeVar

from .progress import checkpoint, is_watched

T = TypeVar("T")

QUICK = 3e8  # operations, or about a third of a second
_MOST_IDLE = 2
_LIBRARIES = ("scipy.optimize", "sklearn.base")  # a child imports them before it is needed


class ChildDied(MemoryError):
    """The system ended the child process, which it does when memory runs out."""


def stoppable(call: Callable[[], T], cost: float) -> T:
    """Return `call()`, in such a way that a watcher can cancel it.

    `cost` is roughly the most arithmetic operations that the call may take. A quick call, and one
    that nobody watches, runs right here. Any other must pickle, and so must its result.
    """
    if cost <= QUICK or not is_watched():
        return call()
    child = _take_child()
    try:
        _wait_for(child.started)
        child.answer = _in_thread(lambda: child.ask(call))
        result, error = _wait_for(child.answer)
    finally:
        _give_back(child)
    if error is not None:
        raise error
    return result  # type: ignore[no-any-return]


class _Child:
    def __init__(self) -> None:
        # Unlike multiprocessing, this does not run the user's script a second time.
        code = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-c", code, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
        )
        self.answer: Future[Any] | None = None
        self.started = _in_thread(lambda: self.ask(None))

    def ask(self, call: Callable[[], Any] | None) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            _send(call, self.process.stdin)  # type: ignore[arg-type]
            return pickle.load(self.process.stdout)
        except (OSError, EOFError, pickle.UnpicklingError) as error:
            raise ChildDied from error

    @property
    def is_free(self) -> bool:
        answer = self.answer
        return self.process.poll() is None and (
            not answer or (answer.done() and not answer.exception())
        )

    def end(self) -> None:
        self.process.kill()
        with suppress(OSError), self.process:  # closes the pipes, and waits
            pass


_idle: list[_Child] = []
_lock = threading.Lock()


def _take_child() -> _Child:
    """Return the child that has been ready for longest, and keep a spare one warm."""
    with _lock:
        _idle[:] = [child for child in _idle if child.is_free]
        while len(_idle) < _MOST_IDLE:
            _idle.append(_Child())
        return _idle.pop(0)


def _give_back(child: _Child) -> None:
    with _lock:
        if child.is_free:
            _idle.insert(0, child)
        unwanted = _idle[_MOST_IDLE:] if child in _idle else [child]
        del _idle[_MOST_IDLE:]
    for each in unwanted:
        each.end()


@atexit.register
def _end_children() -> None:
    while _idle:
        _idle.pop().end()


def _in_thread(call: Callable[[], T]) -> Future[T]:
    def run() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    future: Future[T] = Future()
    threading.Thread(target=run, daemon=True).start()  # an executor's would hold up the exit
    return future


def _wait_for(future: Future[T]) -> T:
    while not wait([future], timeout=0.02).done:
        checkpoint()
    return future.result()


def _send(message: object, stream: BinaryIO) -> None:
    pickle.dump(message, stream, protocol=5)
    stream.flush()


def serve() -> None:
    """Answer the parent's calls one by one, as the child's main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    answers = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # whatever a library prints stays out of the answers
    calls: queue.SimpleQueue[Callable[[], Any] | None] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                calls.put(pickle.load(sys.stdin.buffer))
        finally:  # the parent has gone, however it went
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    for library in _LIBRARIES:
        import_module(library)
    while True:
        _send(_outcome(calls.get()), answers)


def _outcome(call: Callable[[], Any] | None) -> tuple[Any, Exception | None]:
    try:
        return call and call(), None
    except Exception as error:
        return None, error
