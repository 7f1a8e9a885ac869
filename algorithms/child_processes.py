"""Child processes that are kept warm, run one call at a time, and can be ended at any moment."""

import atexit
import os
import pickle
import queue
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from functools import partial
from importlib import import_module
from typing import IO, Any, TypeVar

from .progress import checkpoint, is_watched

T = TypeVar("T")

_MOST_IDLE = 2
_GRACE = 0.15  # seconds that a cancelled call may take to end, which spares starting a new child


class ChildDied(MemoryError):
    """The child process ended in a call. For a library's, that means that memory ran out."""


class Pool:
    """Children that import these libraries before they are needed. One spare is kept."""

    def __init__(self, libraries: Sequence[str]) -> None:
        self._libraries = libraries
        self._idle: list[_Child] = []
        self._lock = threading.Lock()
        atexit.register(self._end_idle, 0)

    def run(self, call: Callable[[], T], guard: Callable[[int], None] | None = None) -> T:
        """Return or raise what `call()` does in a child. Both must pickle.

        While it runs, `guard` is called often with the child's process id, and may raise to end it.
        """
        child = self._take()
        try:
            pid, _ = _wait_for(child.started, checkpoint)
            child.answer = _in_thread(partial(child.ask, call))

            def check() -> None:
                checkpoint()
                if guard:
                    guard(pid or child.process.pid)

            result, error = _wait_for(child.answer, check)
        finally:
            self._give_back(child)
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]

    def _take(self) -> "_Child":
        with self._lock:
            for dead in [child for child in self._idle if not child.is_free]:
                self._idle.remove(dead)
                dead.end()
            # Only a watched call can be cancelled, and so leave the next in need of a spare.
            while len(self._idle) < (_MOST_IDLE if is_watched() else 1):
                self._idle.append(_Child(self._libraries))
            return self._idle.pop(0)

    def _give_back(self, child: "_Child") -> None:
        if child.answer:
            wait([child.answer], timeout=_GRACE)
        if not child.is_free:
            child.end()
            return
        with self._lock:
            self._idle.insert(0, child)
        self._end_idle(keep=_MOST_IDLE + 1)

    def _end_idle(self, keep: int) -> None:
        with self._lock:
            self._idle, unwanted = self._idle[:keep], self._idle[keep:]
        for child in unwanted:
            child.end()


class _Child:
    def __init__(self, libraries: Sequence[str]) -> None:
        # Unlike multiprocessing, this does not run the user's script a second time.
        code = f"import sys; sys.path[:] = sys.argv[1:]; from {__name__} import serve; serve()"
        has_console = sys.__stderr__ is not None  # pythonw has none
        self._group_leader = _start_group()
        self.process = subprocess.Popen(
            [sys.executable, "-I" if sys.flags.isolated else "-P", "-c", code, *map(str, sys.path)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=None if has_console else subprocess.DEVNULL,
            creationflags=0 if has_console else getattr(subprocess, "CREATE_NO_WINDOW", 0),
            process_group=self._group_leader.pid if self._group_leader else None,
        )
        self.answer: Future[Any] | None = None
        self.started = _in_thread(partial(self.ask, partial(_start, libraries)))

    def ask(self, call: Callable[[], Any]) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            _send(call, self.process.stdin)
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
        if self._group_leader:
            with self._group_leader:
                pass


def _start_group() -> "subprocess.Popen[bytes] | None":
    """Start a shell that ends its process group once its input closes, as when we are killed.

    A child cannot end itself while a call such as 9**9**9 holds its interpreter, and it may have
    started processes of its own. Windows has no such groups.
    """
    if os.name != "posix":
        return None
    command = ["/bin/sh", "-c", "read line; kill 0"]
    return subprocess.Popen(command, stdin=subprocess.PIPE, process_group=0)


def _in_thread(call: Callable[[], T]) -> Future[T]:
    def run() -> None:
        try:
            future.set_result(call())
        except Exception as error:
            future.set_exception(error)

    future: Future[T] = Future()
    threading.Thread(target=run, daemon=True).start()  # an executor's would hold up the exit
    return future


def _wait_for(future: Future[T], check: Callable[[], None]) -> T:
    while not wait([future], timeout=0.02).done:
        check()
    return future.result()


def _send(message: object, stream: IO[bytes]) -> None:
    pickle.dump(message, stream, protocol=5)
    stream.flush()


def serve() -> None:
    """Answer the parent's calls one by one, as the child's main loop."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is for the parent
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # `input()` must not read the calls
    os.dup2(2, 1)  # whatever a library prints stays out of the answers
    calls: queue.SimpleQueue[Callable[[], Any]] = queue.SimpleQueue()

    def listen() -> None:
        try:
            while True:
                calls.put(pickle.load(requests))
        finally:  # the parent has gone, however it went
            os._exit(0)

    threading.Thread(target=listen, daemon=True).start()
    while True:
        _send(_outcome(calls.get()), answers)


def _outcome(call: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        return call(), None
    except Exception as error:
        return None, error


def _start(libraries: Sequence[str]) -> int:
    """Import the libraries and return the process id. On Windows, Popen's may be a launcher's."""
    for library in libraries:
        import_module(library)
    return os.getpid()
