"""Dragging a point among overlapping moons under every classifier, with its usual settings."""

import warnings

import numpy as np
from sklearn import (
    discriminant_analysis,
    ensemble,
    linear_model,
    naive_bayes,
    neighbors,
    neural_network,
    svm,
    tree,
)
from sklearn.datasets import make_moons
from sklearn.exceptions import ConvergenceWarning

from algorithms.catalogue import MODELS
from algorithms.models.abilities import DrawnByHand
from algorithms.models.base import Classifier
from gui.cli.options import classifier_id
from tests.benchmarks.drag import drag_times, peer_seconds
from tests.benchmarks.timing import header, line, spread
from tests.benchmarks.window import Stopwatch
from tests.driver import dataset, scene_of

SETTINGS = {"knn": {"k": 9}}
PEERS = {
    "knn": lambda ours: neighbors.KNeighborsClassifier(ours.k),
    "perceptron": lambda ours: linear_model.Perceptron(),
    "fisher": lambda ours: discriminant_analysis.LinearDiscriminantAnalysis(),
    "nearest-mean": lambda ours: neighbors.NearestCentroid(),
    "qda": lambda ours: discriminant_analysis.QuadraticDiscriminantAnalysis(),
    "logistic": lambda ours: linear_model.LogisticRegression(C=ours.c),
    "svm": lambda ours: svm.SVC(C=ours.c),
    "tree": lambda ours: tree.DecisionTreeClassifier(max_depth=ours.depth),
    "forest": lambda ours: ensemble.RandomForestClassifier(ours.trees, max_depth=ours.depth),
    "adaboost": lambda ours: ensemble.AdaBoostClassifier(n_estimators=ours.rounds),
    "naive-bayes": lambda ours: naive_bayes.GaussianNB(),
    "mlp": lambda ours: neural_network.MLPClassifier(
        [ours.units] * ours.layers,
        ours.activation,
        batch_size=ours.batch,
        learning_rate_init=ours.rate,
        max_iter=ours.epochs,
    ),
    "descent": lambda ours: linear_model.SGDClassifier("log_loss"),
    "sklearn.svm.NuSVC": lambda ours: svm.NuSVC(),
}


def every_classifier():
    return [id for id, it in MODELS.items() if it.can(Classifier) and not it.can(DrawnByHand)]


def main(options):
    watch, sizes = Stopwatch(), options.points or (300, 2000)
    header("Median / 95th percentile in ms (times sooner)", *(f"{n:,} points" for n in sizes))
    warnings.simplefilter("ignore", ConvergenceWarning)
    for id in options.models or [*every_classifier(), "sklearn.svm.NuSVC"]:
        cells, settings, id = [], SETTINGS.get(id, {}), classifier_id(id)
        watch.stops_at_first_picture = MODELS[id].factory.is_external
        for n in sizes:
            X, y = make_moons(n, noise=0.3, random_state=options.seed)
            watch.driver.load(scene_of(dataset(X, y), id, **settings))
            times, peer = drag_times(watch, X, y, 24), PEERS[id](MODELS[id].create(settings))
            ratio = peer_seconds(peer, X, y, watch.driver.canvas) / np.median(times)
            cells.append(f"{spread(times)} (**{ratio:.1f}×**)")
        line(MODELS[id].factory.title, *cells)
    watch.driver.close()
