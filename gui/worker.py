"""A background thread with one running job and one replaceable waiting job."""

import time
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import shiboken6
from PySide6.QtCore import QObject, Signal

from algorithms.progress import Cancelled, watching

Job = Callable[[], Iterable[Any]]

# A job that has shown nothing yet keeps going for this long when a newer one waits. Otherwise a
# drag could cancel every job before it shows anything.
_GRACE = 0.4
_LONG = 0.03  # seconds after which a job starts to pause for the GUI thread


class _Post(QObject):
    """Carries news from the threads to the GUI thread. It is never deleted: a worker can be, and a
    thread that was then still in one of the worker's own signals would crash."""

    sent = Signal(object, int, object, object)

    def __init__(self) -> None:
        super().__init__()
        self.sent.connect(self._deliver)

    def _deliver(self, worker: "Worker", ticket: int, event: str, value: object) -> None:
        if shiboken6.isValid(worker):
            worker.receive(ticket, event, value)


_POST = _Post()


class Worker(QObject):
    """Signals arrive on the GUI thread. A job gives way at its next `checkpoint`."""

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
        return self._done < self._newest

    def submit(self, job: Job) -> None:
        self._newest += 1
        self._pool.submit(self._run, self._newest, job)

    def discard(self) -> None:
        """Stops the jobs submitted so far, and drops whatever they still send."""
        self._oldest_wanted = self._newest + 1

    def finish(self) -> None:
        """Discards the jobs and waits for the thread to leave them."""
        self.discard()
        self._pool.submit(lambda: None).result()

    def _run(self, ticket: int, job: Job) -> None:
        give_way_at, pause_at = time.monotonic() + _GRACE, time.monotonic() + _LONG

        def watch(progress: float | None) -> None:
            nonlocal pause_at
            if time.monotonic() >= pause_at:  # many tiny NumPy calls can starve the GUI thread
                time.sleep(0.0002)
                pause_at = time.monotonic() + 0.003
            superseded = ticket < self._newest and time.monotonic() >= give_way_at
            if superseded or ticket < self._oldest_wanted:
                raise Cancelled
            if progress is not None:
                self.progress = progress

        try:
            if ticket == self._newest >= self._oldest_wanted:
                self.progress = None
                with watching(watch):
                    for result in job():
                        _POST.sent.emit(self, ticket, "produced", result)
                        give_way_at = 0
                        watch(None)
        except Cancelled:
            pass
        except Exception as error:
            _POST.sent.emit(self, ticket, "failed", error)
        _POST.sent.emit(self, ticket, "done", None)

    def receive(self, ticket: int, event: str, value: object) -> None:
        if event == "done":
            self._done = ticket
            if not self.busy:
                self.settled.emit()
        elif ticket >= self._oldest_wanted:
            (self.produced if event == "produced" else self.failed).emit(value)
