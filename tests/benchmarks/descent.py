"""Gradient descent with its cards open: playing a run, and dragging a point."""

import time

from tests.benchmarks.drag import drag_times
from tests.benchmarks.timing import header, line, spread
from tests.benchmarks.window import Stopwatch
from tests.driver import dataset, scene_of, wait_until
from tests.samples import overlapping, separate

CASES = {
    "logistic, overlapping": (overlapping, {}),
    "logistic, separate": (separate, {}),
    "hinge, stochastic": (overlapping, {"loss": "hinge", "method": "stochastic"}),
}


def pictures_a_second(driver, seconds=3):
    playback, shown = driver.window.playback, set()

    def note():
        shown.add(driver.session.analysis.position)

    driver.session.analysed.connect(note)
    playback.speed = 100
    playback.toggle()
    start = time.perf_counter()
    wait_until(lambda: time.perf_counter() > start + seconds or not playback.playing)
    rate = len(shown) / (time.perf_counter() - start)
    playback.pause()
    driver.session.analysed.disconnect(note)
    return rate


def main(options):
    watch = Stopwatch()
    header("Run", "Pictures a second, 500 points", "Drag, 300 (ms)", "Drag, 2,000 (ms)")
    for title, (make, settings) in CASES.items():
        data = dataset(*make(500, seed=options.seed))
        watch.driver.load(scene_of(data, "descent", **settings, rate=0.001, limit=10_000))
        cells = [f"{pictures_a_second(watch.driver):.0f}"]
        for n in (300, 2000):
            X, y = make(n, seed=options.seed)
            watch.driver.load(scene_of(dataset(X, y), "descent", **settings))
            cells.append(spread(drag_times(watch, X, y, 12)))
        line(title, *cells)
    watch.driver.close()
