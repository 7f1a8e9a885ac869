"""Every command that needs no answer, on usual data and on ten times as much."""

import time
from dataclasses import replace

import numpy as np

from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.layers import SWITCHES
from tests.benchmarks.stalls import longest_gap
from tests.benchmarks.timing import header, line
from tests.benchmarks.window import Stopwatch
from tests.driver import dataset, scene_of, wait_until

SIZES = (2000, 20_000)
_GROUPS = {
    "Another classifier": "classifier:",
    "A layer": "layer:",
    "A panel, every card unfolded": "panel:",
    "A projection": "project:",
}
_OTHERS = {
    "A comparison, resamples": ("compare", "resample"),
    "Presenting, turning a scene": ("present", "next scene", "duplicate scene"),
    "Selecting, fitting the view, zooming": ("select all", "fit", "zoom in"),
    "Copying the figure or the data": ("copy figure", "copy data"),
}


def lopsided(n, seed):
    """Unlike the other benchmarks' data: three unequal classes, heavy tails, twelve features."""
    random = np.random.default_rng(seed)
    y = random.choice(3, n, p=[0.6, 0.3, 0.1])
    X = random.standard_t(5, (n, 12)) + random.normal(size=(3, 12))[y] * 1.5
    names = tuple(f"f{j}" for j in range(12))
    return dataset((X * random.uniform(0.5, 2, 12)).round(3), y, features=names)


def timed(driver, scene, name):
    """Seconds until nothing is left to do, and the longest wait of the GUI thread in ms."""
    if name.startswith("layer:") and not SWITCHES[name[6:]].applies(scene):
        scene = edits.choose_classifier(scene, "fisher")
    if name.startswith("panel:"):
        for card in (card for card, topic in CARD_TYPES.items() if not topic.open):
            scene = edits.fold_card(scene, card)
    document = Document.lesson([scene, edits.choose_classifier(scene, "fisher")])
    driver.session.load(document if "scene" in name else Document((scene,)), "Test", None)
    driver.settle()
    start = time.perf_counter()
    wait = float(longest_gap(driver, [driver.window.commands[name].trigger]))
    taken = time.perf_counter() - start
    if driver.window.presenting.is_on:
        driver.window.presenting.toggle()
        driver.window.resize(1280, 800)
    return taken, wait, name


def main(options):
    driver = Stopwatch().driver
    driver.window.preloader.start()
    wait_until(lambda: driver.window.preloader.busy)
    driver.settle()
    groups = {
        title: [name for name in driver.window.commands if name.startswith(prefix)]
        for title, prefix in _GROUPS.items()
    }
    header("Median / slowest in s; longest wait in ms", *(f"{n:,} points" for n in SIZES))
    for title, names in (groups | _OTHERS).items():
        cells = []
        for n in SIZES:
            data = lopsided(n, options.seed)
            scene = edits.use_dataset(scene_of(data, k=5), data)
            limited = {**scene.pane.settings, "perceptron": {"passes": 10}}
            scene = replace(scene, panes=(replace(scene.pane, settings=limited),))
            times = [timed(driver, scene, name) for name in names]
            if options.verbose:
                print(
                    n,
                    *(f"{name} {taken:.2f} s {wait:.0f} ms" for taken, wait, name in times),
                    sep="; ",
                )
            (slowest, _, name), typical = max(times), np.median([it[0] for it in times])
            wait = max(it[1] for it in times)
            cells.append(f"{typical:.2f} / {slowest:.2f} ({name.split(':')[-1]}); {wait:.0f}")
        line(title, *cells)
    driver.close()
