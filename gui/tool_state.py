"""The tool in hand, its options and the selected points. None of this is saved or undone."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from algorithms.arrays import Indices

NO_ROWS: Indices = np.empty(0, np.intp)


class ToolState(QObject):
    changed = Signal()  # anything here
    chosen = Signal()  # a tool

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.name = "add"
        self.usual = "add"  # the tool that each scene starts with
        self.current_class = 0
        self.snap = False
        self.draws_test_points = False
        self.selection = NO_ROWS

    def choose(self, name: str) -> None:
        self.name = name
        self.select(self.selection if name == "select" else NO_ROWS)
        self.chosen.emit()

    def choose_class(self, class_number: int) -> None:
        self.current_class = class_number
        self.changed.emit()

    def set_snap(self, on: bool) -> None:
        self.snap = on
        self.changed.emit()

    def set_draws_test_points(self, on: bool) -> None:
        self.draws_test_points = on
        self.changed.emit()

    def select(self, rows: Indices) -> None:
        self.selection = rows
        self.changed.emit()
