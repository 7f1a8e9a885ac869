"""What an open panel, shading, a slice or three more canvases add to the time of a drag."""

import time
from collections import defaultdict
from dataclasses import replace

import numpy as np
from sklearn.datasets import make_moons

from gui.core.document import edits
from gui.core.document.feature_edits import set_fit_on
from gui.core.pictures.layers import LAYERS
from gui.panels.results import PANELS
from tests.benchmarks.timing import header, line, spread
from tests.benchmarks.window import Stopwatch, drag_path
from tests.driver import dataset, scene_of, wait_until

COMPARED = ("knn", "fisher", "logistic", "qda")


def paced_drag(watch, X, y):
    """A move each sixtieth of a second, so that a panel's work can get in the next one's way."""
    start, path = drag_path(X, y, 60)
    watch.driver.press(start)
    times = []
    for point in path:
        due = time.perf_counter() + 1 / 60
        times.append(watch.time(lambda point=point: watch.driver.move(point), rest=False))
        wait_until(lambda due=due: time.perf_counter() > due)
    watch.driver.release(path[-1])
    watch.driver.settle()
    return times


def with_shading(scene):
    layer = next(it for it in LAYERS if it.shade and it.applies(scene))
    return layer.switched(scene, True)


def with_features(scene, count):
    X, y = scene.dataset.X, scene.dataset.y
    noise = np.random.default_rng(0).normal(0, 0.3, (len(X), count - 2))
    data = dataset(np.hstack([X, noise]), y, features=tuple(f"x{n}" for n in range(count)))
    return set_fit_on(replace(scene, dataset=data), "all")


def main(options):
    watch, sizes = Stopwatch(), options.points or (300, 2000)
    driver, samples = (
        watch.driver,
        [make_moons(n, noise=0.3, random_state=options.seed) for n in sizes],
    )

    def drag(X, y, scene, panel):
        driver.load(scene)
        driver.window.commands[f"panel:{panel}"].trigger()
        driver.settle()
        return paced_drag(watch, X, y)

    for id in options.models or ("knn", "fisher"):
        header(f"{id}: median / 95th percentile in ms", *(f"{n:,} points" for n in sizes))
        cells = defaultdict(list)
        for X, y in samples:
            scene = scene_of(dataset(X, y), id)
            cases = {it.title: (scene, name) for name, it in PANELS.items() if not it.is_wide}
            cases["Shading"] = with_shading(scene), "generator"
            cases["A slice of 30 features"] = with_features(scene, 30), "generator"
            for name, case in cases.items():
                # Each time anew, since a machine's pace drifts. A drag leaves this panel alone.
                plain = np.median(drag(X, y, scene, "generator"))
                times = drag(X, y, *case)
                cells[name].append(f"{spread(times)} ({np.median(times) / plain - 1:+.0%})")
        for name, row in cells.items():
            line(name, *row)
    header("Until all are exact, in ms", *(f"{n:,} points" for n in sizes))
    row = []
    for X, y in samples:
        scene = scene_of(dataset(X, y))
        panes = tuple(edits.choose_classifier(scene, id).pane for id in COMPARED)
        row.append(spread(drag(X, y, replace(scene, panes=panes), "explain")))
    line(f"Four canvases: {', '.join(COMPARED)}", *row)
    driver.close()
