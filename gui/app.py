"""Starts Qt, or says in a sentence why it cannot start."""

import builtins
import ctypes
import gc
import os
import re
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from gui.application import Application
    from gui.core.document.scene import Scene

_DEBIAN_PACKAGES = (
    "libegl1 libgl1 libglib2.0-0 libfontconfig1 libdbus-1-3 libxkbcommon-x11-0 libxcb-cursor0 "
    "libxcb-icccm4 libxcb-keysyms1 libxcb-shape0"
)
NO_DISPLAY_NEEDED = "The commands info, evaluate, figure and convert need no display."


def open_window(file: Path | None, choose: "Callable[[Scene], Scene] | None" = None) -> int:
    """Run the application, with the file and the choice of model, and return the exit code."""
    os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
    gc.disable()  # `prepare` puts it on a timer; until then it would only slow the imports
    try:
        app = start_qt()
    except ImportError as error:
        _say(missing_library(str(error)))
        return 1
    prepare(app)
    from PySide6.QtCore import QTimer

    from gui.window import Window

    window = Window()
    sys.excepthook = lambda kind, error, trace: window.session.report(error)
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # unsaved work is in the recovery file
    # Modules last for ever, and a collection that went through them all would stall the window.
    window.preloader.produced.connect(lambda _: gc.freeze())
    window.show()

    def begin() -> None:
        window.begin(file, choose)
        app.open_files_with(window.open_files)

    QTimer.singleShot(0, begin)
    return app.exec()


def prepare(app: "QApplication") -> None:
    """Set the application's name, theme and thread settings, before any window is shown."""
    # PySide inspects each later import, for a switch of naming style that we never use.
    builtins.__import__ = getattr(builtins, "__orig_import__", builtins.__import__)
    app.setOrganizationName("boundarylab")
    app.setApplicationName("boundarylab")
    app.setApplicationDisplayName("Boundary Lab")
    _take_over(app)


@contextmanager
def borrowed(app: "QApplication") -> Iterator[None]:
    """Prepare an application in someone else's process, and put everything back afterwards."""
    with ExitStack() as undo:
        undo.callback(gc.enable if gc.isenabled() else gc.disable)
        undo.callback(sys.setswitchinterval, sys.getswitchinterval())
        undo.callback(app.setWindowIcon, app.windowIcon())
        undo.callback(app.setFont, app.font())
        undo.callback(app.setPalette, app.palette())
        undo.callback(app.setStyle, app.style().name())
        undo.callback(app.setProperty, "collector", app.property("collector"))
        _take_over(app)
        undo.callback(app.property("collector").timer.stop)
        yield


def _take_over(app: "QApplication") -> None:
    from pyqtgraph.util.garbage_collector import GarbageCollector
    from PySide6.QtGui import QIcon

    from gui import theme

    app.setWindowIcon(QIcon(str(Path(__file__).parents[1] / "resources/icon.svg")))
    theme.apply(app)
    # Python's collector, if a worker ran it, would destroy widgets on the wrong thread.
    app.setProperty("collector", GarbageCollector(interval=2))
    # Each Qt call gives the interpreter away, and by default waits up to 5 ms to get it back.
    sys.setswitchinterval(0.0002)


def _say(failure: str) -> None:
    """Show why Qt cannot start: on the console, or under pythonw in a box of Windows' own."""
    print(failure, file=sys.stderr, flush=True)
    if sys.platform == "win32" and sys.__stderr__ is None:
        ctypes.windll.user32.MessageBoxW(None, failure, "Boundary Lab", 0)


def missing_library(failure: str) -> str:
    if not (library := re.search(r"(\S+\.so[.\d]*): cannot open", failure)):
        return f"Boundary Lab cannot load Qt: {failure}"
    return (
        f"Boundary Lab needs the system library {library[1]}. Install the package that has it; on "
        f"Debian or Ubuntu: sudo apt install {_DEBIAN_PACKAGES}"
    )


def start_qt() -> "Application":
    """Return a new application, or end the process with a sentence on why there can be none."""
    from PySide6.QtCore import QMessageLogContext, QtMsgType, qInstallMessageHandler

    from gui.application import Application

    def explain(kind: QtMsgType, context: QMessageLogContext, message: str) -> None:
        if kind == QtMsgType.QtFatalMsg:  # Qt would abort next, and blame the wrong library
            _say(_why_no_window(message))
            os._exit(1)

    qInstallMessageHandler(explain)
    app = Application(sys.argv[:1])
    qInstallMessageHandler(None)
    return app


def _why_no_window(message: str) -> str:
    from PySide6.QtCore import QLibraryInfo

    if sys.platform != "linux":
        return f"Boundary Lab cannot open a window: {message}"
    if not (display := os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return (
            "There is no display: DISPLAY and WAYLAND_DISPLAY are unset. Run Boundary Lab on a "
            f"desktop, or through ssh -X. {NO_DISPLAY_NEEDED}"
        )
    try:
        plugins = QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath)
        ctypes.CDLL(f"{plugins}/platforms/libqxcb.so")
    except OSError as error:
        return missing_library(str(error))
    return (
        f"The display {display} does not answer; check DISPLAY and QT_QPA_PLATFORM. "
        f"{NO_DISPLAY_NEEDED}"
    )
