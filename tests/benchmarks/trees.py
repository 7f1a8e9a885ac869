"""A step of playback and of a drag, for the models made of trees, with their cards open."""

from tests.benchmarks.timing import header, line, spread
from tests.benchmarks.window import Stopwatch, drag_path
from tests.driver import dataset, scene_of
from tests.samples import overlapping

STEPS = 28


def main(options):
    watch, (X, y) = Stopwatch(), overlapping(500, seed=options.seed)
    driver, (start, path) = watch.driver, drag_path(X, y, STEPS)
    header("500 points; median / 95th percentile in ms", "playback", "drag")
    for name, settings in (("tree", {"depth": 6}), ("forest", {}), ("adaboost", {})):
        driver.load(scene_of(dataset(X, y), name, **settings))
        forward = driver.window.commands["forward"].trigger
        steps = [watch.time(forward, rest=False) for _ in range(STEPS)]
        driver.load(scene_of(dataset(X, y), name, **settings))
        driver.press(start)
        moves = [watch.time(lambda to=to: driver.move(to), rest=False) for to in path]
        driver.release(path[-1])
        line(name, spread(steps), spread(moves))
    driver.close()
