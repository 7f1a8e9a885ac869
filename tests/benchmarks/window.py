"""A real window, and the time from an event until its exact result has been painted."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from gui.app import prepare
from tests.driver import Driver, wait_until


class Stopwatch(QObject):
    def __init__(self):
        self.app = QApplication.instance() or QApplication([])
        super().__init__()
        prepare(self.app)
        self.driver = Driver()
        self.painted = False
        self.driver.canvas.plot.installEventFilter(self)
        self.driver.session.analysed.connect(self._await_paint)
        self._is_final = False

    def _await_paint(self):
        self._is_final = self.driver.session.up_to_date

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint and self._is_final:
            self.painted = True
        return False

    def time(self, act):
        """The wait ends after the event that paints the window and flushes it to the screen."""
        self.painted = self._is_final = False
        start = time.perf_counter()
        act()
        wait_until(lambda: self.painted)
        elapsed = time.perf_counter() - start
        self.driver.settle()
        return elapsed


def drag_path(X, y, steps):
    """Round a point of the first class that lies towards the others, some 8 pixels a step."""
    own = X[y == 0]
    start = own[np.argsort(np.hypot(*(own - X.mean(axis=0)).T))[len(own) // 10]]
    angles = np.arange(1, steps + 1) * 0.3
    return start, start + 0.4 * np.column_stack([np.cos(angles) - 1, np.sin(angles)])
