"""The longest that the GUI thread is kept from taking input, under heavy work."""

import time

import numpy as np
from PySide6.QtCore import Qt, QTimer

from tests.benchmarks.timing import header, line, seconds
from tests.benchmarks.window import Stopwatch, drag_path
from tests.driver import MIDDLE, dataset, scene_of, wait_until
from tests.samples import overlapping

CASES = {
    "100,000 points, kNN, k = 1": (100_000, "knn", {"k": 1}),
    "100,000 points, kNN, k = 15": (100_000, "knn", {"k": 15}),
    "100,000 points, Fisher": (100_000, "fisher", {}),
    "100,000 points, perceptron, 10 passes": (100_000, "perceptron", {"passes": 10}),
    "5,000 points, kNN, k = 301": (5000, "knn", {"k": 301}),
    "100,000 points, kNN, k = 301": (100_000, "knn", {"k": 301}),
    "2,000 points, perceptron": (2000, "perceptron", {}),
}


def longest_gap(driver, acts):
    """Does the acts 20 ms apart, as a hand would, while a 1 ms timer notes when it gets a turn."""
    beats = [time.perf_counter()]
    pulse = QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    pulse.timeout.connect(lambda: beats.append(time.perf_counter()))
    pulse.start()
    for act in acts:
        act()
        wait_until(lambda due=beats[-1] + 0.02: beats[-1] > due)
    driver.settle()
    return f"{np.diff([*beats, time.perf_counter()]).max() * 1000:.0f}"


def exercise(driver, X, y):
    start, path = drag_path(X, y, 30)
    moves = [lambda point=point: driver.move(point) for point in path]
    return [
        longest_gap(
            driver, [lambda: driver.press(start), *moves, lambda: driver.release(path[-1])]
        ),
        longest_gap(driver, [lambda i=i: driver.wheel((0, 0), (-1) ** i) for i in range(10)]),
        longest_gap(
            driver, [lambda: driver.press(start, MIDDLE), *moves, lambda: driver.release(start)]
        ),
        longest_gap(driver, [driver.session.undo]),
    ]


def main(options):
    driver = Stopwatch().driver
    header("Longest wait in ms", "Drag", "Zoom", "Pan", "Undo", "Seconds until all is exact")
    for title, (n, classifier, settings) in CASES.items():
        X, y = overlapping(n, seed=options.seed)
        scene = scene_of(dataset(X, y), classifier, **settings)
        exact = seconds(lambda scene=scene: driver.load(scene))
        line(title, *exercise(driver, X, y), f"{exact:.2f}")
    driver.close()
