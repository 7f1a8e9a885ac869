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
_EMPTY = f"""
import pyqtgraph
{_END_AFTER_PAINT}
app = QApplication([])
plot = pyqtgraph.PlotWidget()
plot.resize(1280, 800)
plot.show()
app.exec()
"""
# A moment after the launch, as a person might, this puts points under an SVM.
_FIRST_USE = """
import os, time
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication

def run(app):
    from tests.driver import dataset, scene_of, wait_until
    from tests.samples import overlapping
    from gui.core.document.document import Document

    session = next(it for it in app.topLevelWidgets() if hasattr(it, "preloader")).session
    wait_until(lambda: session.analysis)
    beats = [time.perf_counter()]
    pulse = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    wait_until(lambda: beats[-1] > beats[0] + 2.5)
    session.load(Document((scene_of(dataset(*overlapping(40)), "svm"),)), "Test", None)
    waits, start = [b - a for a, b in zip(beats, beats[1:])], beats[-1]
    wait_until(lambda: session.up_to_date)
    print(time.perf_counter() - start, max(waits), flush=True)
    os._exit(0)

QApplication.exec = run
"""


def first_use():
    command = [sys.executable, "-c", _FIRST_USE + _OURS]
    return np.array(subprocess.run(command, check=True, capture_output=True).stdout.split(), float)


def launch(program):
    start = time.perf_counter()
    subprocess.run([sys.executable, "-c", program], check=True, capture_output=True)
    return time.perf_counter() - start


def main(options):
    times = [(launch(_END_AFTER_PAINT + _OURS), launch(_EMPTY)) for _ in range(11)]
    ours, empty = np.median(times, axis=0)
    header("Launch", "An empty pyqtgraph window", "Ratio")
    line(f"{ours * 1000:.0f} ms", f"{empty * 1000:.0f} ms", f"**{ours / empty:.2f}×** its time")
    header("The first SVM's exact picture", "Longest wait while libraries load")
    line(*(f"{it * 1000:.0f} ms" for it in np.median([first_use() for _ in range(3)], axis=0)))
