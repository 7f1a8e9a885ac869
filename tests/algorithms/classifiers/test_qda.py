import numpy as np
from sklearn.discriminant_analysis import QuadraticDiscriminantAnalysis

from algorithms.classifiers import CLASSIFIERS
from algorithms.classifiers.qda import QDA
from tests.samples import overlapping


def test_agrees_with_scikit_learn():
    (X, y), Q = overlapping(1000, 3), overlapping(500, seed=1)[0]
    X[y == 1] *= [2, 0.5]
    ours, theirs = QDA().fit(X, y), QuadraticDiscriminantAnalysis().fit(X, y)
    assert np.mean(ours.predict(Q) == theirs.predict(Q)) > 0.99


def test_a_class_on_a_line_keeps_its_points_under_qda():
    X = np.vstack([overlapping(30)[0], np.outer([0.1, 0.5, -0.3, 0.9], [1, 3])])
    y = np.repeat([0, 1], [30, 4])
    assert np.array_equal(CLASSIFIERS["qda"]().fit(X, y).predict(X), y)
