"""Resident memory while dragging, and the processor time of an idle window. Linux only."""

import time
from pathlib import Path

from PySide6.QtCore import QEventLoop, QTimer

from tests.benchmarks.timing import header, line
from tests.benchmarks.window import Stopwatch, drag_path
from tests.driver import dataset, scene_of
from tests.samples import overlapping


def megabytes(field):
    status = dict(
        row.split(":") for row in Path("/proc/self/status").read_text("utf-8").splitlines()
    )
    return f"{int(status[field].split()[0]) / 1000:.0f}"


def drag_for(driver, seconds):
    """Drags of five turns round a circle, each move waiting for its picture."""
    end, drags = time.monotonic() + seconds, 0
    while time.monotonic() < end:
        start, path = drag_path(driver.data.X, driver.data.y, 104)
        driver.press(start)
        for point in path:
            driver.move(point)
            driver.settle()
        driver.release(path[-1])
        drags += 1
    return drags


def main(options):
    driver = Stopwatch().driver
    header("Points", "MB after 5 s", f"MB after {options.minutes:g} min more", "Peak MB", "Drags")
    for n in options.points or (2000, 100_000):
        driver.load(scene_of(dataset(*overlapping(n, seed=options.seed)), k=15))
        drag_for(driver, 5)
        before, drags = megabytes("VmRSS"), drag_for(driver, 60 * options.minutes)
        line(f"{n:,}", before, megabytes("VmRSS"), megabytes("VmHWM"), f"{drags:,}")
    for _ in range(2):  # the first spell lets the autosave finish
        loop, used = QEventLoop(), time.process_time()
        QTimer.singleShot(5000, loop.quit)
        loop.exec()
    print(f"\nIdle for 5 s: {(time.process_time() - used) * 1000:.1f} ms of processor time.")
    driver.close()
