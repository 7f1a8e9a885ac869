"""An epoch of the network against scikit-learn's, and the pace of playback."""

import time

from sklearn.neural_network import MLPClassifier

from algorithms import MLP
from tests.benchmarks.timing import header, line, median
from tests.benchmarks.window import Stopwatch
from tests.driver import dataset, scene_of, wait_until
from tests.samples import spirals


def epoch(X, y, batch):
    ours = MLP(layers=2, batch=batch, epochs=1).fit(X, y).run
    theirs = MLPClassifier((12, 12), "tanh", batch_size=batch).partial_fit(X, y, classes=[0, 1])
    own, peer = median(ours.advanced, 60), median(lambda: theirs.partial_fit(X, y), 60)
    return f"{own * 1000:.2f} (**{peer / own:.1f}×**)"


def pictures_a_second(driver):
    """Count the different steps that the canvas paints while the run plays, for up to 3 s."""
    painted, viewport = set(), driver.canvas.plot
    paint = viewport._fill_items

    def note(picture):
        painted.add(driver.session.analysis.position)
        paint(picture)

    viewport._fill_items, start = note, time.perf_counter()
    driver.window.timeline.play.click()
    wait_until(lambda: driver.session.scene.step is None or time.perf_counter() > start + 3)
    seconds = time.perf_counter() - start
    del viewport._fill_items
    driver.window.timeline.playback.pause()
    return len(painted) / seconds


def main(options):
    X, y = spirals(500, options.seed)
    batches = (10, 100, 500)
    header("500 points, two layers of 12", *(f"batches of {batch}" for batch in batches))
    line("ms an epoch (times sooner than `partial_fit`)", *(epoch(X, y, it) for it in batches))
    watch = Stopwatch()
    header("Playback at 500 points, with the cards open", "Pictures a second")
    for id, speed, settings in (
        ("mlp", 1, {"layers": 2, "decay": 0.002}),
        ("descent", 100, {"rate": 0.001, "limit": 10_000}),
        ("adaboost", 100, {"rounds": 300}),
    ):
        watch.driver.load(scene_of(dataset(X, y), id, **settings))
        watch.driver.window.playback.speed = speed
        line(f"{id}, at {speed}×", f"{pictures_a_second(watch.driver):.0f}")
    watch.driver.close()
