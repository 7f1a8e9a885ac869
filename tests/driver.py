"""Works a window as a person does, with real events, and reads back what it painted."""

import faulthandler
import sys
import time

import numpy as np
from PySide6.QtCore import QEvent, QEventLoop, QPoint, QPointF, Qt, QTimer
from PySide6.QtGui import QImage, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLineEdit, QProgressDialog, QPushButton

from gui.core.document import edits
from gui.core.document.dataset import Dataset
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.pictures.layers import SWITCHES
from gui.core.pictures.text import as_string
from gui.window import Window
from gui.worker import Worker

LEFT, RIGHT = Qt.MouseButton.LeftButton, Qt.MouseButton.RightButton
MIDDLE = Qt.MouseButton.MiddleButton
PLAIN = Qt.KeyboardModifier.NoModifier


def dataset(X, y, **rest):
    y = np.asarray(y, np.intp)
    classes = tuple(f"Class {c + 1}" for c in range(max(y.max(initial=0) + 1, 2)))
    rest = {"test": np.zeros(len(y), bool), "classes": classes} | rest
    return Dataset(np.array(X, float), y, **rest)


def scene_of(data, classifier="knn", **settings):
    scene = edits.choose_classifier(Scene(data), classifier)
    for name, value in settings.items():
        scene = edits.set_parameter(scene, name, value)
    return scene


def only(layers):
    """A pane's switches, with just these layers on."""
    return {id: id in layers for id in SWITCHES}


def pixels_of(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    shape = image.height(), image.width(), 4
    return np.frombuffer(image.constBits(), np.uint8).reshape(shape)[..., :3].copy()


def wait_until(condition, seconds=120):
    """Sleeps in the event loop, as the application does, so that the workers run unhindered."""
    deadline, alarm = time.monotonic() + seconds, QTimer(interval=5)
    alarm.start()
    while not condition():
        if time.monotonic() > deadline:
            faulthandler.dump_traceback(sys.__stderr__)  # of every thread
            raise AssertionError("timed out")
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)


class Driver:
    def __init__(self, size=(1280, 800)):
        self.window = Window()
        self.session, self.canvas = self.window.session, self.window.canvas
        self.window.resize(*size)
        self.window.show()
        self.window.activateWindow()
        QTest.qWaitForWindowActive(self.window)
        self._held = Qt.MouseButton.NoButton
        self.settle()

    @property
    def data(self):
        return self.session.scene.dataset

    def settle(self):
        for _ in range(3):  # a result can change the layout, or start a panel's work
            QApplication.processEvents()
            QApplication.processEvents()
            workers = self.window.findChildren(Worker)
            wait_until(lambda: not any(worker.busy for worker in workers))  # noqa: B023
        QApplication.processEvents()
        wait_until(lambda: not any(c.plot.unfinished for c in self.window.stage.canvases))

    def load(self, scene):
        self.session.load(Document((scene,)), "Test", None)
        self.settle()

    def open_lesson(self, *scenes):
        self.session.load(Document.lesson(scenes), "Test", None, saved=False)
        self.settle()

    def close(self):
        self.session.load(Document(), "Test", None)
        self.window.close()
        self.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def position(self, point):
        """Of a place in the data, in the canvas widget."""
        x, y = self.session.frame.to_pixels(np.array(point, float)) * (self.canvas.slide_zoom or 1)
        return QPointF(x + self.canvas.plot.x(), y + self.canvas.plot.y())

    def send(self, kind, position, button=Qt.MouseButton.NoButton, modifier=PLAIN, to=None):
        widget = to or self.canvas
        event = QMouseEvent(
            kind, position, widget.mapToGlobal(position), button, self._held, modifier
        )
        QApplication.sendEvent(widget, event)

    def press(self, point, button=LEFT, modifier=PLAIN):
        self._held = button
        self.send(QEvent.Type.MouseButtonPress, self.position(point), button, modifier)

    def move(self, point):
        self.send(QEvent.Type.MouseMove, self.position(point))

    def release(self, point):
        button, self._held = self._held, Qt.MouseButton.NoButton
        self.send(QEvent.Type.MouseButtonRelease, self.position(point), button)

    def click(self, point, button=LEFT):
        self.press(point, button)
        self.release(point)
        self.settle()

    def drag(self, start, end, button=LEFT, modifier=PLAIN):
        self.press(start, button, modifier)
        for point in np.linspace(start, end, 6)[1:]:
            self.move(point)
        self.release(end)
        self.settle()

    def wheel(self, point, notches):
        at, phase = self.position(point), Qt.ScrollPhase.NoScrollPhase
        turn = QPoint(0, round(120 * notches))
        event = QWheelEvent(at, at, QPoint(), turn, self._held, PLAIN, phase, False)
        QApplication.sendEvent(self.canvas, event)

    def keys(self, *keys):
        for key in keys:
            self.window.activateWindow()  # a closed dialog leaves none active
            QApplication.processEvents()
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            self.settle()

    def push(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        self.settle()

    def answer(self, *responses):
        """Each response is called with the next dialog that opens, and must close it."""
        waiting, timer = list(responses), QTimer(self.window, interval=5)

        def respond():
            dialog = QApplication.activeModalWidget()
            if dialog and not isinstance(dialog, QProgressDialog):
                timer.stop()
                try:
                    waiting.pop(0)(dialog)
                except BaseException:
                    dialog.reject()
                    raise
                if waiting:
                    timer.start()

        timer.timeout.connect(respond)
        timer.start()

    @property
    def message(self):
        banner = self.window.banner
        return banner.message.text() if banner.isVisible() else ""

    @property
    def scores(self):
        return as_string(self.window.results.scores.sheet)

    @property
    def explanation(self):
        return "\n".join(as_string(card.sheet) for card in self.panel.cards.values())

    @property
    def panel(self):
        return self.window.results.stack.currentWidget()


def type_path(path):
    """A response to a file dialog."""

    def respond(dialog):
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    return respond


def press(title):
    """A response that clicks one of a dialog's buttons."""

    def respond(dialog):
        (button,) = (
            b
            for b in dialog.findChildren(QPushButton)
            if b.isVisible() and title in b.text().replace("&", "")
        )
        QTest.mouseClick(button, LEFT)

    return respond
