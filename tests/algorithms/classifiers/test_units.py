"""Classifiers whose answers do not depend on the units of the features."""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.naive_bayes import GaussianNB
from sklearn.tree import DecisionTreeClassifier

from algorithms.classifiers import CLASSIFIERS
from tests.samples import marks, separate


@pytest.mark.parametrize("name", ["nearest-mean", "qda", "svm", "tree", "forest", "naive-bayes"])
@pytest.mark.parametrize(("scale", "shift"), [(1e-12, 0), (1e4, 0), (1e60, 0), (1, 1e8)])
def test_models_without_a_penalty_in_units_work_at_any_scale(name, scale, shift):
    X, y = separate(12)
    assert np.array_equal(
        CLASSIFIERS[name]().fit(X * scale + shift, y).predict(X * scale + shift), y
    )


@pytest.mark.parametrize(
    ("name", "peer"),
    [
        ("tree", DecisionTreeClassifier(max_depth=4, random_state=0)),
        ("forest", RandomForestClassifier(30, max_depth=8, random_state=0)),
        ("naive-bayes", GaussianNB()),
    ],
)
@pytest.mark.parametrize(
    ("units", "shift"), [(1, 0), ([1e12, 1], 0), ([1, 1e-12], 0), (1, [1.7e12, 0]), (1e80, 0)]
)
def test_models_that_ignore_units_are_scikit_learns_in_any(name, peer, units, shift):
    (X, y), Q = marks(150, 3), marks(1000, seed=1)[0]
    ours = CLASSIFIERS[name]().fit(X * units + shift, y).predict(Q * units + shift)
    assert np.mean(ours == peer.fit(X, y).predict(Q)) >= (
        0.99 if np.any(shift) or units != 1 else 1
    )


@pytest.mark.parametrize("cell", [999_999, 999_999_999, -1e11])
@pytest.mark.parametrize("name", ["nearest-mean", "qda"])
def test_a_huge_cell_in_one_class_does_not_blur_the_others(name, cell):
    y = np.arange(90) % 3
    X = np.random.default_rng(0).normal(size=(90, 2)) + np.outer(y, [3, 0])
    X[0, 0] = cell
    Q = X[y > 0]
    expected = CLASSIFIERS[name]().fit(Q, y[y > 0]).predict(Q)
    assert set(expected) == {1, 2}
    assert np.array_equal(CLASSIFIERS[name]().fit(X, y).predict(Q), expected)
