"""From starting Python to a painted window whose event loop runs, against an empty plot."""

import subprocess
import sys
import time

import numpy as np

from tests.benchmarks.timing import header, line

# Both programs end at the first turn of the event loop after a paint.
_END_AFTER_PAINT = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication

class Watcher(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False

def run(app, run=QApplication.exec):
    app.installEventFilter(watcher := Watcher())
    run()

QApplication.exec = run
"""
_OURS = "import main; main.main()"
_EMPTY = """
import pyqtgraph
app = QApplication([])
plot = pyqtgraph.PlotWidget()
plot.resize(1280, 800)
plot.show()
app.exec()
"""


def launch(program):
    start = time.perf_counter()
    subprocess.run(
        [sys.executable, "-c", _END_AFTER_PAINT + program], check=True, capture_output=True
    )
    return time.perf_counter() - start


def main(options):
    ours, empty = np.median([(launch(_OURS), launch(_EMPTY)) for _ in range(11)], axis=0)
    header("Launch", "An empty pyqtgraph window", "Ratio")
    line(f"{ours * 1000:.0f} ms", f"{empty * 1000:.0f} ms", f"**{ours / empty:.2f}×** its time")
