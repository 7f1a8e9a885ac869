"""The other things that a hand does, each timed until its exact picture is on screen."""

from tests.benchmarks.timing import header, line, spread
from tests.benchmarks.window import Stopwatch
from tests.driver import MIDDLE, dataset, scene_of
from tests.samples import overlapping

STEPS = 20


def slider(driver, timed, steps):
    bar = driver.window.sidebar.controls["knn"]["k"].slider
    return [timed(lambda k=k: bar.setValue(k)) for k in range(1, steps + 1)]


def brush(driver, timed, steps):
    driver.session.tool.choose("brush")
    driver.press((-2, 0))
    times = [timed(lambda i=i: driver.move((-1.7 + 0.25 * i, 0))) for i in range(steps)]
    driver.release((0, 0))
    driver.session.tool.choose("add")
    return times


def zoom(driver, timed, steps):
    return [timed(lambda i=i: driver.wheel((1, 1), (-1) ** i)) for i in range(steps)]


def pan(driver, timed, steps):
    driver.press((0, 0), MIDDLE)
    times = [timed(lambda i=i: driver.move((0.2 * (-1) ** i, 0))) for i in range(steps)]
    driver.release((0, 0))
    return times


def resize(driver, timed, steps):
    window = driver.window
    return [timed(lambda i=i: window.resize(1270 + i % 2 * 10, 800)) for i in range(steps)]


def playback(driver, timed, steps):
    return [timed(driver.window.commands["forward"].trigger) for _ in range(steps)]


def main(options):
    watch, sizes = Stopwatch(), options.points or (200, 2000, 20_000)
    header("Median / 95th percentile in ms", *(f"{n:,} points" for n in sizes))
    for gesture in (slider, brush, zoom, pan, resize, playback):
        cells = []
        for n in sizes:
            data = dataset(*overlapping(n, seed=options.seed))
            is_run = gesture is playback
            watch.driver.load(
                scene_of(data, "perceptron", passes=5) if is_run else scene_of(data, k=5)
            )
            cells.append(spread(gesture(watch.driver, watch.time, STEPS)))
        line(gesture.__name__, *cells)
    watch.driver.close()
