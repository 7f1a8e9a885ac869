"""Error curves, and the classifiers whose regions have no shortcut."""

import time

import numpy as np
from sklearn.neighbors import KNeighborsClassifier

from algorithms import knn_error_rates
from gui.core.analysis.analyser import Analyser
from gui.core.analysis.pipeline import fit
from gui.core.analysis.sample import Sample
from gui.core.document import edits
from gui.core.pictures.layers import LAYERS
from tests.benchmarks.timing import header, line, median, seconds
from tests.benchmarks.window import Stopwatch, drag_path
from tests.driver import dataset, scene_of
from tests.samples import KINDS, overlapping


def rates(n, make, seed):
    (X, y), (Q, truth) = make(n, seed=seed), make(n, seed=seed + 1)
    ours = median(lambda: knn_error_rates(X, y, Q, truth, 51), 5)
    theirs = seconds(
        lambda: [KNeighborsClassifier(k).fit(X, y).score(Q, truth) for k in range(1, 52, 2)]
    )
    return f"{ours * 1000:.1f} (**{theirs / ours:.0f}×**)"


def unpaused_drag(watch, X, y, panel):
    """Each move follows the last paint at once, so that the panel's work overlaps the canvas's."""
    watch.driver.load(edits.open_panel(scene_of(dataset(X, y), k=15), panel))
    start, path = drag_path(X, y, 200)
    watch.driver.press(start)
    times = [watch.time(lambda point=point: watch.driver.move(point), rest=False) for point in path]
    watch.driver.release(path[-1])
    return np.mean(times)


def first_and_exact(classifier, n, seed):
    scene = scene_of(dataset(*overlapping(n, seed=seed)), classifier)
    fitting = median(lambda: fit(Sample.of(scene.dataset, (0, 1)), scene.spec), 3)
    start = time.perf_counter()
    first, *later = (
        time.perf_counter() - start
        for _ in Analyser(LAYERS).analyse(scene, scene.view.frame(676, 640))
    )
    return " / ".join(
        f"{max(t, 0) * 1000:.0f}" for t in (fitting, first - fitting, [first, *later][-1] - fitting)
    )


def main(options):
    header("`knn_error_rates` to k = 51, ms (times sooner)", *KINDS)
    for n in (200, 20_000):
        line(f"{n:,} points", *(rates(n, make, options.seed) for make in KINDS.values()))

    header("ms to fit / then to the boundary / to every pixel", "200 points", "2,000 points")
    for classifier in (
        "qda",
        "nearest-mean",
        "logistic",
        "svm",
        "tree",
        "forest",
        "adaboost",
        "naive-bayes",
        "mlp",
    ):
        line(classifier, *(first_and_exact(classifier, n, options.seed) for n in (200, 2000)))

    watch, (X, y) = Stopwatch(), overlapping(2000, seed=options.seed)
    without, with_curve = (unpaused_drag(watch, X, y, panel) for panel in ("explain", "errors"))
    header("Mean drag step, 2,000 points, k = 15", "With the error curve open", "Ratio")
    line(
        f"{without * 1000:.1f} ms",
        f"{with_curve * 1000:.1f} ms",
        f"**{with_curve / without:.2f}×**",
    )
    watch.driver.close()
