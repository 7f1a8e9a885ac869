"""Reading a large CSV against NumPy, and the time and size of vector figures."""

import tempfile
from functools import partial
from pathlib import Path

import numpy as np

from gui.core.io.datasets import load_dataset, write_dataset
from gui.core.io.figures.export import write_figure
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.page import PageBuilder
from tests.benchmarks.timing import header, line, median, seconds
from tests.driver import dataset, scene_of
from tests.samples import overlapping


def reading(folder, seed):
    header("CSV with 20 features", "ms", "numpy.loadtxt", "Ratio")
    for rows in (10_000, 100_000):
        random, path = np.random.default_rng(seed), folder / "large.csv"
        table = np.column_stack([random.normal(size=(rows, 20)), random.integers(3, size=rows)])
        np.savetxt(path, table, "%.6g", ",")
        ours = median(lambda path=path: load_dataset(path), 3)
        theirs = median(lambda path=path: np.loadtxt(path, delimiter=","), 3)
        ratio = f"**{ours / theirs:.1f}×** its time"
        line(f"{rows:,} rows", f"{ours * 1000:.0f}", f"{theirs * 1000:.0f}", ratio)


def writing(folder):
    data = load_dataset(folder / "large.csv").dataset
    header(f"Writing {len(data):,} rows", "Seconds")
    for kind in ("csv", "xlsx"):
        line(kind, f"{seconds(partial(write_dataset, data, folder / f'out.{kind}')):.1f}")


def figure(scene, path):
    style = STYLES["page"]

    def export():
        write_figure(PageBuilder(style.width, style.height).page(scene), style, path)

    return f"{median(export, 3):.2f} s, {path.stat().st_size / 1000:.0f} kB"


def main(options):
    with tempfile.TemporaryDirectory() as name:
        folder, data = Path(name), dataset(*overlapping(2000, seed=options.seed))
        reading(folder, options.seed)
        writing(folder)
        header("Figure of 2,000 overlapping points", "PDF", "SVG")
        for title, scene in {
            "kNN, k = 1": scene_of(data),
            "kNN, k = 15": scene_of(data, k=15),
            "Perceptron": scene_of(data, "perceptron"),
            "Fisher": scene_of(data, "fisher"),
        }.items():
            line(title, *(figure(scene, folder / f"figure.{kind}") for kind in ("pdf", "svg")))
