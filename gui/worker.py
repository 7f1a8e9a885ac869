"""Runs jobs on a background thread, where a newer job supersedes an older one.

A job is a function that returns an iterable of results, usually a generator. The contract:

Threads
    Call a worker's methods on the GUI thread only; its signals arrive there too. Each worker runs
    its jobs one at a time on a thread of its own. A job must touch no widget, and should read only
    data that nobody changes, such as a frozen Document.
Stopping
    A job is never interrupted. It can be stopped only where it yields a result or calls
    `algorithms.progress.checkpoint`, which then raises `Cancelled`.
Giving way
    While the GUI thread is within `jobs_held`, a job waits at its checkpoints, for 25 ms at a time.
Superseding
    After `submit`, an older job that has not started never runs. A running one stops at its next
    result, which is still delivered, or at its next checkpoint. Until its first result, though, it
    passes all checkpoints in its first 0.4 seconds. Results arrive in order, so an old job's
    result never follows a newer job's; whether one is still of use is for the receiver to check.
Cancelling
    After `discard`, no result or error of an earlier job is delivered, even one already on its
    way, and a running job stops at its next checkpoint. `finish` also waits for that.
Deleting
    A deleted worker delivers nothing and starts no waiting job. Its running job is not stopped,
    unless `discard` came first.
"""

import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, Signal

from algorithms.progress import Cancelled, watching

Job = Callable[[], Iterable[Any]]

# A job that has shown nothing yet keeps going for this long when a newer one waits. Otherwise a
# drag could cancel every job before it shows anything.
_GRACE_SECONDS = 0.4
_PAUSE_AFTER = 0.03  # seconds after which a job starts to pause for the GUI thread
_LONGEST_HOLD, _SHORTEST_RUN = 0.025, 0.005  # seconds, so that a long paint starves no job

_NOT_HELD = threading.Event()
_NOT_HELD.set()


@contextmanager
def jobs_held() -> Iterator[None]:
    """Keep the interpreter for the GUI thread: beside a job, a paint takes three times as long."""
    is_outermost = _NOT_HELD.is_set()
    _NOT_HELD.clear()
    try:
        yield
    finally:
        if is_outermost:
            _NOT_HELD.set()


class _Relay(QObject):
    """Carries events from the background threads to the GUI thread.

    The relay is never deleted. A worker can be, and a thread that was then still emitting one of
    the worker's own signals would crash.
    """

    sent = Signal(object, int, object, object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._deliver)

    def _deliver(self, worker: "Worker", job_id: int, event: str, value: object) -> None:
        if shiboken6.isValid(worker):
            worker.receive(job_id, event, value)


_RELAY = _Relay()


class Worker(QObject):
    """A background thread with one running job and one replaceable waiting job.

    Attributes
    ----------
    produced : Signal
        Carries each result of a job.
    failed : Signal
        Carries the exception that ended a job, unless that was `Cancelled`.
    settled : Signal
        Emitted when the newest job has ended, in whatever way.
    progress : float or None
        The share done, from 0 to 1, if the running job has reported one.
    """

    produced = Signal(object)
    failed = Signal(object)
    settled = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.progress: float | None = None
        self._pool = pool = ThreadPoolExecutor(1)
        self.destroyed.connect(lambda: pool.shutdown(wait=False, cancel_futures=True))
        self._newest = self._done = self._oldest_wanted = 0

    @property
    def busy(self) -> bool:
        """Whether a job has been submitted since `settled` was last emitted."""
        return self._done < self._newest

    def submit(self, job: Job) -> None:
        """Run the job next, in place of any that is waiting."""
        self._newest += 1
        self._pool.submit(self._run, self._newest, job)

    def discard(self) -> None:
        """Stop the jobs submitted so far, and drop whatever they still send."""
        self._oldest_wanted = self._newest + 1

    def finish(self) -> None:
        """Discard the jobs, and wait until the running one has stopped."""
        self.discard()
        self._pool.submit(lambda: None).result()

    def _run(self, job_id: int, job: Job) -> None:
        stoppable_at, pause_at = time.monotonic() + _GRACE_SECONDS, time.monotonic() + _PAUSE_AFTER
        hold_at = 0.0

        def watch(progress: float | None) -> None:
            nonlocal pause_at, hold_at
            if not _NOT_HELD.is_set() and time.monotonic() >= hold_at:
                is_released = _NOT_HELD.wait(_LONGEST_HOLD)
                hold_at = 0 if is_released else time.monotonic() + _SHORTEST_RUN
            if time.monotonic() >= pause_at:  # many tiny NumPy calls can starve the GUI thread
                time.sleep(0.0002)
                pause_at = time.monotonic() + 0.003
            superseded = job_id < self._newest and time.monotonic() >= stoppable_at
            if superseded or job_id < self._oldest_wanted:
                raise Cancelled
            if progress is not None:
                self.progress = progress

        try:
            if job_id == self._newest >= self._oldest_wanted:
                self.progress = None
                with watching(watch):
                    for result in job():
                        _RELAY.sent.emit(self, job_id, "produced", result)
                        stoppable_at = 0
                        watch(None)
        except Cancelled:
            pass
        except Exception as error:
            _RELAY.sent.emit(self, job_id, "failed", error)
        _RELAY.sent.emit(self, job_id, "done", None)

    def receive(self, job_id: int, event: str, value: object) -> None:
        if event == "done":
            self._done = job_id
            if not self.busy:
                self.settled.emit()
        elif job_id >= self._oldest_wanted:
            (self.produced if event == "produced" else self.failed).emit(value)
