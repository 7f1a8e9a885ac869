"""A pan, a zoom and a resize under every classifier: until followed, and until exact."""

from sklearn.datasets import make_moons

from tests.benchmarks.gestures import pan, resize, zoom
from tests.benchmarks.models import every_classifier
from tests.benchmarks.timing import header, line, spread
from tests.benchmarks.window import Stopwatch
from tests.driver import dataset, scene_of


def main(options):
    watch = Stopwatch()
    for n in options.points or (2000,):
        titles = "Pan followed", "Zoom followed", "Resize followed", "Pan exact"
        header(f"Median / 95th percentile in ms, {n:,} points", *titles)
        data = dataset(*make_moons(n, noise=0.3, random_state=options.seed))
        for id in options.models or every_classifier():
            watch.driver.load(scene_of(data, id))
            times = [it(watch.driver, watch.time_to_follow, 8) for it in (pan, zoom, resize)]
            line(id, *map(spread, [*times, pan(watch.driver, watch.time, 8)]))
    watch.driver.close()
