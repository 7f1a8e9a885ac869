import numpy as np
import pytest
from sklearn.datasets import load_iris
from sklearn.neighbors import KNeighborsClassifier

from algorithms import KNN, decision_regions
from tests.samples import overlapping


def test_rounding_settles_no_tie_on_iris():
    X, y = load_iris(return_X_y=True)
    answers = [KNN(5).fit(s * X[:, :2], y).predict(s * X[:, :2]) for s in (1, 10)]
    assert np.array_equal(*answers)


@pytest.mark.parametrize("features", [2, 12])
@pytest.mark.parametrize("k", [1, 5])
def test_one_huge_cell_makes_no_other_distances_equal(features, k):
    random = np.random.default_rng(0)
    X, Q, y = *random.normal(size=(2, 60, features)), random.integers(0, 3, 60) % 2
    expected = KNeighborsClassifier(k).fit(X[1:], y[1:]).predict(Q)
    X[0, 0] = 1e20
    assert np.array_equal(KNN(k).fit(X, y).predict(Q), expected)
    assert np.array_equal(KNN().fit(X, y).predict(X), y)


def test_regions_beside_a_huge_cell_are_those_without_it():
    X, y = overlapping(500)
    expected = decision_regions(KNN(3).fit(X[1:], y[1:]), (-3, 3, -3, 3), (70, 90))
    X[0, 1] = -1e20
    assert np.array_equal(decision_regions(KNN(3).fit(X, y), (-3, 3, -3, 3), (70, 90)), expected)


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize(("start", "step"), [(1e20, 0), (1.7e15, 1), (1.7e12 + 0.1, 1000)])
def test_a_huge_column_makes_no_other_distances_equal(metric, start, step):
    random = np.random.default_rng(0)
    points = np.column_stack([random.integers(0, 9, 600) * step, random.normal(0, 3, 600)])
    y, (X, Q) = random.integers(0, 2, 300), np.split(points, 2)
    expected = KNeighborsClassifier(3, metric=metric).fit(X, y).predict(Q)
    shift = np.array([start, 0])
    assert np.array_equal(KNN(3, metric).fit(X + shift, y).predict(Q + shift), expected)


def test_standardising_settles_no_tie_on_iris():
    X, y = load_iris(return_X_y=True)
    X, Z = X[:, :2], (X[:, :2] - X[:, :2].mean(axis=0)) / 0.7
    assert np.array_equal(KNN(5).fit(Z, y).predict(Z), KNN(5).fit(X, y).predict(X))
