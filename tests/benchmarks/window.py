"""A real window, and the time from an event until its exact result has been painted."""

import time

import numpy as np
from PySide6.QtCore import QEvent, QObject
from PySide6.QtWidgets import QApplication

from gui.app import prepare
from tests.driver import Driver, wait_until


class Stopwatch(QObject):
    stops_at_first_picture = False

    def __init__(self):
        self.app = QApplication.instance() or QApplication([])
        super().__init__()
        prepare(self.app)
        self.driver = Driver()
        self._is_final, self._painted_at = False, None
        self.driver.window.installEventFilter(self)
        self._frame_before, self._followed_at = None, None
        for pane_analyser in self.driver.session.pane_analysers:
            pane_analyser.analysed.connect(self._await_paint)

    def _await_paint(self):
        session = self.driver.session
        shown = session.analysis
        has_picture = shown and shown.region_image and shown.source.dataset is self.driver.data
        self._is_final = has_picture if self.stops_at_first_picture else session.up_to_date

    def eventFilter(self, window, event):
        if event.type() != QEvent.Type.UpdateRequest:
            return False
        window.event(event)  # paints every widget that changed, and flushes them to the screen
        plot = self.driver.canvas.plot
        if plot.picture and plot.picture.frame != self._frame_before:
            self._followed_at = self._followed_at or time.perf_counter()
        if self._is_final and not plot.unfinished:
            self._painted_at = self._painted_at or time.perf_counter()
        return True

    def time(self, act, rest=True):
        self._is_final, self._painted_at = False, None
        start = time.perf_counter()
        act()
        wait_until(lambda: self._painted_at)
        if rest and not self.stops_at_first_picture:
            self.driver.settle()
        return self._painted_at - start

    def time_to_follow(self, act):
        """The time until a change of view is first painted, exact or not."""
        self._frame_before, self._followed_at = self.driver.session.frame, None
        start = time.perf_counter()
        act()
        wait_until(lambda: self._followed_at)
        self.driver.settle()
        return self._followed_at - start


def drag_path(X, y, steps):
    """Round a point of the first class that lies towards the others, some 8 pixels a step."""
    own = X[y == 0]
    start = own[np.argsort(np.hypot(*(own - X.mean(axis=0)).T))[len(own) // 10]]
    angles = np.arange(1, steps + 1) * 0.3
    return start, start + 0.4 * np.column_stack([np.cos(angles) - 1, np.sin(angles)])
