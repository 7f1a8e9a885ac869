"""The other things that a hand does, each timed until its exact picture is on screen."""

from tests.benchmarks.timing import header, line, spread
from tests.benchmarks.window import Stopwatch
from tests.driver import MIDDLE, dataset, scene_of
from tests.samples import overlapping

STEPS = 20


def slider(watch):
    bar = watch.driver.window.sidebar.controls["knn"]["k"].slider
    return [watch.time(lambda k=k: bar.setValue(k)) for k in range(1, STEPS + 1)]


def brush(watch):
    driver = watch.driver
    driver.session.choose_tool("brush")
    driver.press((-2, 0))
    times = [watch.time(lambda i=i: driver.move((-1.7 + 0.25 * i, 0))) for i in range(STEPS)]
    driver.release((0, 0))
    driver.session.choose_tool("add")
    return times


def zoom(watch):
    return [watch.time(lambda i=i: watch.driver.wheel((1, 1), (-1) ** i)) for i in range(STEPS)]


def pan(watch):
    watch.driver.press((0, 0), MIDDLE)
    times = [watch.time(lambda i=i: watch.driver.move((0.2 * (-1) ** i, 0))) for i in range(STEPS)]
    watch.driver.release((0, 0))
    return times


def resize(watch):
    window = watch.driver.window
    return [watch.time(lambda i=i: window.resize(1270 + i % 2 * 10, 800)) for i in range(STEPS)]


def playback(watch):
    return [watch.time(watch.driver.window.commands["forward"].trigger) for _ in range(STEPS)]


def main(options):
    watch, sizes = Stopwatch(), (200, 2000, 20_000)
    header("Median / 95th percentile in ms", *(f"{n:,} points" for n in sizes))
    for gesture in (slider, brush, zoom, pan, resize, playback):
        cells = []
        for n in sizes:
            data = dataset(*overlapping(n, seed=options.seed))
            is_run = gesture is playback
            watch.driver.load(
                scene_of(data, "perceptron", passes=5) if is_run else scene_of(data, k=5)
            )
            cells.append(spread(gesture(watch)))
        line(gesture.__name__, *cells)
    watch.driver.close()
