import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.datasets import load_iris

from algorithms import separability


@pytest.mark.parametrize("features", [2, 3])
@pytest.mark.parametrize("shift", [0, 1e6])
def test_touching_is_not_separable_but_a_small_gap_is(features, shift):
    for gap in (0, 1e-6):
        X = np.array([[0.1, 0.3, 0], [0.3, 0.9, 0], [0, 1, 0], [0.2 + gap, 0.6, 0], [1, 0, 0]])
        assert separability(X[:, :features] + shift, [0, 0, 0, 1, 1]).separable == (gap > 0)


@pytest.mark.parametrize("seed", range(60))
def test_agrees_with_a_search_for_a_common_point(seed):
    random = np.random.default_rng(seed)
    d = 1 + seed % 4
    X = random.integers(0, 4, (2 * d + 2, d))
    sign = np.resize([1, -1], len(X))
    equations = np.vstack([X.T * sign, sign > 0, sign < 0])
    common = linprog(np.zeros(len(X)), A_eq=equations, b_eq=[0] * d + [1, 1]).success
    assert separability(X * 0.1 + 7, sign).separable == (not common)


def test_only_setosa_is_separable_from_the_rest():
    X, y = load_iris(return_X_y=True)
    assert [separability(X, y == c).separable for c in range(3)] == [True, False, False]


def test_many_points_and_many_features():
    random = np.random.default_rng(0)
    X = random.normal(size=(20_000, 5))
    y = X @ [1, 2, 3, 4, 5] > 0.5
    assert separability(X, y).separable
    y[np.abs(X).sum(axis=1).argmin()] ^= True
    assert not separability(X, y).separable
    assert separability(random.normal(size=(40, 3000)), np.arange(40) % 2).separable


def test_needs_two_classes():
    with pytest.raises(ValueError, match="two classes, but y has 3"):
        separability([[0], [1], [2]], [0, 1, 2])
