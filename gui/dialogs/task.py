"""Runs slow work off the GUI thread, with a progress dialog and Cancel for long work."""

from collections.abc import Callable, Iterator
from typing import TypeVar

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtWidgets import QProgressDialog, QWidget

from algorithms.progress import Cancelled
from gui.widgets.basic import label
from gui.worker import Worker

T = TypeVar("T")

_DIALOG_DELAY = 300  # ms before the dialog appears; input waits that long


class _TaskWorker(Worker):
    """The worker of one `run_task`."""


def has_task(window: QWidget) -> bool:
    """Return whether `run_task` is at work for this window."""
    return any(worker.busy for worker in window.findChildren(_TaskWorker))


def run_task(parent: QWidget, text: str, work: Callable[[], T]) -> T:
    """Run `work` on a background thread and return its result, while the window keeps painting.

    An error of the work is raised here, and so is Cancelled if the user cancels.
    """
    results: list[T] = []
    errors: list[BaseException] = []

    def job() -> Iterator[None]:
        results.append(work())
        yield

    worker, loop = _TaskWorker(parent), QEventLoop()
    worker.failed.connect(errors.append)
    worker.settled.connect(loop.quit)
    worker.submit(job)
    delay = QTimer(singleShot=True, interval=_DIALOG_DELAY)
    delay.timeout.connect(loop.quit)
    delay.start()
    loop.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
    delay.stop()
    if worker.busy:
        dialog, ticker = _progress_dialog(parent, text, worker), QTimer(interval=100)
        ticker.timeout.connect(lambda: _show_progress(dialog, worker))
        ticker.start()
        loop.exec()
        ticker.stop()  # a new value would show the dialog again
        dialog.reset()  # or its own timer would show it again
        dialog.hide()
        dialog.deleteLater()
    worker.deleteLater()
    if results:
        return results[0]
    raise errors[0] if errors else Cancelled


def _progress_dialog(parent: QWidget, text: str, worker: Worker) -> QProgressDialog:
    dialog = QProgressDialog(parent, autoClose=False, autoReset=False, maximum=0)
    dialog.setLabel(label(text))
    dialog.setMinimumWidth(340)
    dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
    dialog.canceled.connect(worker.discard)
    dialog.show()
    return dialog


def _show_progress(dialog: QProgressDialog, worker: Worker) -> None:
    if worker.progress is not None and not dialog.wasCanceled():
        dialog.setMaximum(100)
        dialog.setValue(int(99 * worker.progress))
