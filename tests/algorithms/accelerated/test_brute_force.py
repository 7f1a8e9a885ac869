import numpy as np
import pytest
from scipy.spatial.distance import cdist

from algorithms import KNN


@pytest.mark.parametrize(
    ("metric", "name"), [("euclidean", "euclidean"), ("manhattan", "cityblock")]
)
@pytest.mark.parametrize(
    ("n", "d", "k"), [(3, 20, 5), (300, 64, 1), (300, 64, 40), (50, 3000, 3), (50, 6000, 3)]
)
@pytest.mark.parametrize("shift", [0, 1e7])
def test_neighbours_in_many_dimensions_are_exact(metric, name, n, d, k, shift):
    random = np.random.default_rng(0)
    X = random.normal(size=(n, d)) * 1e-3 + random.integers(0, 2, (n, 1)) * 100 + shift
    Q = X[:20] + random.normal(size=(min(n, 20), d)) * 1e-3
    rows, distances = KNN(k, metric).fit(X, np.arange(n) % 2).neighbors(Q)
    everything = cdist(Q, X, name)
    assert np.array_equal(rows, everything.argsort(axis=1)[:, :k])
    votes = KNN(k, metric).fit(X, np.arange(n) % 2).count_votes(Q).votes
    assert np.array_equal(votes[:, 1], (rows % 2).sum(axis=1))
    assert distances == pytest.approx(np.sort(everything, axis=1)[:, :k], rel=1e-12)


@pytest.mark.parametrize("freedom", [0.5, 1.5])
def test_far_outliers_leave_neighbours_exact(freedom):
    X, Q = np.random.default_rng(0).standard_t(freedom, (2, 600, 20))
    distances = KNN(7).fit(X, np.arange(600) % 2).neighbors(Q)[1]
    assert distances == pytest.approx(np.sort(cdist(Q, X), axis=1)[:, :7], rel=1e-12)


def test_ties_in_many_dimensions_follow_the_same_rules():
    random = np.random.default_rng(0)
    X, Q, y = (
        random.integers(0, 3, (60, 3)),
        random.integers(0, 3, (40, 3)),
        random.integers(0, 3, 60),
    )
    wide, queries = (np.pad(points, ((0, 0), (0, 30))) for points in (X, Q))
    assert np.array_equal(KNN(4).fit(wide, y).predict(queries), KNN(4).fit(X, y).predict(Q))
