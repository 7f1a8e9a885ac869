"""`plot` and a PNG under every classifier, against scikit-learn's coarse display."""

import io
import warnings
from functools import partial

import numpy as np
from matplotlib.figure import Figure
from sklearn.inspection import DecisionBoundaryDisplay

from algorithms.catalogue import MODELS
from algorithms.errors import Refusal
from gui.api import plot
from tests.benchmarks.commands import lopsided
from tests.benchmarks.models import PEERS, every_classifier
from tests.benchmarks.timing import header, line, median


def ours(id, X, y):
    plot(X, y, classifier=id, ax=Figure().add_subplot()).figure.savefig(io.BytesIO())


def theirs(id, X, y):
    axes, model = Figure().add_subplot(), PEERS[id](MODELS[id].create({})).fit(X, y)
    DecisionBoundaryDisplay.from_estimator(model, X, ax=axes, response_method="predict")
    axes.scatter(*X.T, c=y)
    axes.figure.savefig(io.BytesIO())


def many_classes(n, seed):
    random = np.random.default_rng(seed)
    y = np.arange(n) % 64
    return random.normal(size=(n, 2)) + 3 * random.normal(size=(64, 2))[y], y


def main(options):
    warnings.simplefilter("ignore")
    samples = {}
    for n in options.points or (2000, 20_000):
        data = lopsided(n, options.seed)
        samples[f"{n:,} points"] = data.X[:, :2], data.y
    samples["2,000 points, 64 classes"] = many_classes(2000, options.seed)
    header("Seconds (times sooner)", *samples)
    for id in options.models or every_classifier():
        cells = []
        for X, y in samples.values():
            try:
                own, peer = (median(partial(it, id, X, y), 3) for it in (ours, theirs))
                cells.append(f"{own:.2f} (**{peer / own:.1f}×**)")
            except Refusal:
                cells.append("past its limit")
        line(MODELS[id].factory.title, *cells)
