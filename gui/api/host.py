"""Runs windows inside a caller's process, and leaves that process as it was."""

import gc
import os
import signal
import subprocess
import sys
import threading
import warnings
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from importlib import import_module
from typing import TYPE_CHECKING, Any

from gui import app as startup

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from gui.window import Window

_windows: list["Window"] = []  # the open ones, which live on even if the caller keeps no name
_undo = ExitStack()  # of all that the first of them changed


@contextmanager
def settings_kept() -> Iterator[None]:
    """Undo what libraries do to the environment and the warning filters as they are imported."""
    environment = dict(os.environ)
    try:
        with warnings.catch_warnings():
            yield
    finally:
        for name in os.environ.keys() - environment.keys():
            del os.environ[name]
        os.environ.update({n: v for n, v in environment.items() if os.environ.get(n) != v})


def new_window(closed: Callable[[], object]) -> "Window":
    """Return a window that is deleted when it closes; `closed` is called after that."""
    app = _application()
    from PySide6.QtCore import Qt, QTimer

    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
    from gui.window import Window

    for library in ("scipy.spatial", "scipy.sparse.csgraph", "sklearn.base"):
        import_module(library)  # on a worker, it would change the caller's settings for good
    if not _windows:
        _undo.enter_context(startup.borrowed(app))
        # The atexit module's turn comes only after the workers' jobs, which may never end.
        threading._register_atexit(_delete_windows)  # type: ignore[attr-defined]

    def forget() -> None:
        _windows[:] = [it for it in _windows if id(it) != identity]
        if not _windows:
            gc.collect()  # here, or the widgets' remains could be collected on any thread
            _undo.close()
        closed()

    _windows.append(window := Window())
    identity = id(window)
    window.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    window.destroyed.connect(lambda: QTimer.singleShot(0, forget))
    return window


def _delete_windows() -> None:
    """Delete the open windows while Python is whole. Unsaved work stays in the recovery file."""
    from PySide6.QtCore import QCoreApplication, QEvent

    while _windows:
        window = _windows.pop()
        window.shut_down()
        window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def runs_in_background() -> bool:
    """Return whether Qt's events are handled after the caller returns; arrange it in IPython."""
    from PySide6.QtCore import QThread

    shell: Any = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if shell is None or not getattr(shell.parent, "interact", True):
        return QThread.currentThread().loopLevel() > 0
    if not shell.active_eventloop:
        shell.enable_gui("qt")
    return str(shell.active_eventloop).startswith("qt")


def wait(is_closed: Callable[[], bool], close: Callable[[], object]) -> None:
    """Handle Qt's events until the window has closed. Ctrl+C closes it, and is then raised."""
    from PySide6.QtCore import QEventLoop, QTimer

    loop, timer, interrupts = QEventLoop(), QTimer(interval=50), []

    def interrupt(*_: object) -> None:
        interrupts.append(True)
        QTimer.singleShot(0, close)

    timer.timeout.connect(lambda: loop.quit() if is_closed() else None)
    timer.start()
    with ExitStack() as stack:
        stack.callback(timer.stop)
        if signal.getsignal(signal.SIGINT) is signal.default_int_handler:  # a slot would swallow it
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, interrupt))
        loop.exec()
    if interrupts:
        raise KeyboardInterrupt


def _application() -> "QApplication":
    if threading.current_thread() is not threading.main_thread():
        raise RuntimeError("Qt opens windows only on the main thread; call show from there.")
    try:
        from PySide6.QtWidgets import QApplication
    except ImportError as error:
        raise RuntimeError(startup.missing_library(str(error))) from None
    if (app := QApplication.instance()) is None:
        _require_display()
        app = QApplication(sys.argv[:1])
        app.setApplicationDisplayName("Boundary Lab")
    if not isinstance(app, QApplication):
        raise RuntimeError("This program's Qt application has no widgets; make a QApplication.")
    return app


def _require_display() -> None:
    """Start Qt in another process first, since Qt ends a process in which it cannot start."""
    code = f"import sys; sys.path[:] = sys.argv[1:]; import {startup.__name__} as a; a.start_qt()"
    command = [sys.executable, "-P", "-c", code, *map(str, sys.path)]
    trial = subprocess.run(command, capture_output=True, text=True, stdin=subprocess.DEVNULL)
    if trial.returncode:
        reason = trial.stderr.strip().removesuffix(startup.NO_DISPLAY_NEEDED)
        raise RuntimeError(f"{reason.strip()} boundarylab.plot needs no display.")
