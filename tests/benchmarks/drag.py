"""Dragging a point under kNN, against refitting and redrawing with scikit-learn and matplotlib."""

import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay
from sklearn.neighbors import KNeighborsClassifier

from tests.benchmarks.timing import header, line, median, spread
from tests.benchmarks.window import Stopwatch, drag_path
from tests.driver import dataset, scene_of
from tests.samples import KINDS

CASES = {
    "kNN, k = 1": ("knn", {"k": 1}, KNeighborsClassifier(1)),
    "kNN, k = 15": ("knn", {"k": 15}, KNeighborsClassifier(15)),
}


def peer_seconds(estimator, X, y, canvas):
    size = canvas.width() / 100, canvas.height() / 100
    figure = Figure(size, dpi=100 * canvas.devicePixelRatioF())
    agg, axes = FigureCanvasAgg(figure), figure.add_subplot()

    def frame():
        axes.clear()
        model = estimator.fit(X, y)
        DecisionBoundaryDisplay.from_estimator(model, X, ax=axes, response_method="predict")
        axes.scatter(*X.T, c=y)
        agg.draw()

    return median(frame, 5)


def drag_times(watch, X, y, steps=30):
    start, path = drag_path(X, y, steps)
    watch.driver.press(start)
    times = [watch.time(lambda point=point: watch.driver.move(point)) for point in path]
    watch.driver.release(path[-1])
    return times


def main(options):
    watch = Stopwatch()
    header("Median / 95th percentile in ms (times sooner)", "Points", *KINDS)
    for title, (classifier, settings, estimator) in CASES.items():
        for n in (200, 2000, 20_000):
            cells = []
            for make in KINDS.values():
                X, y = make(n, seed=options.seed)
                watch.driver.load(scene_of(dataset(X, y), classifier, **settings))
                times = drag_times(watch, X, y)
                ratio = peer_seconds(estimator, X, y, watch.driver.canvas) / np.median(times)
                cells.append(f"{spread(times)} (**{ratio:.1f}×**)")
            line(title, f"{n:,}", *cells)
    watch.driver.close()
