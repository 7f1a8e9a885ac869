import numpy as np
from sklearn.neighbors import NearestCentroid

from algorithms import Fisher
from algorithms.classifiers import CLASSIFIERS
from algorithms.classifiers.nearest_mean import NearestMean
from algorithms.generators import GENERATORS, TwoClasses
from tests.samples import overlapping

CLASSES = {name: kind for name, kind in GENERATORS.items() if issubclass(kind, TwoClasses)}


def test_agrees_with_scikit_learn():
    (X, y), Q = overlapping(1000, 3), overlapping(500, seed=1)[0]
    X[y == 1] *= [2, 0.5]
    ours, theirs = NearestMean().fit(X, y), NearestCentroid().fit(X, y)
    assert np.mean(ours.predict(Q) == theirs.predict(Q)) > 0.99


def test_the_line_between_the_means_fails_on_the_tilted_pair():
    X, y = CLASSES["tilted"]().sample(400, 0)
    assert np.mean(CLASSIFIERS["nearest-mean"]().fit(X, y).predict(X) != y) > 0.15
    assert np.mean(Fisher().fit(X, y).predict(X) != y) < 0.03
