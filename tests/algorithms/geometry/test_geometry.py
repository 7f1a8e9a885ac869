from itertools import permutations

import numpy as np
import pytest
from scipy.optimize import linprog
from scipy.spatial import ConvexHull
from sklearn.datasets import load_iris

from algorithms import separability
from algorithms.geometry.hulls import convex_hull, overlap
from algorithms.geometry.lines import linear_boundary


def hull(points):
    return sorted(map(tuple, convex_hull(np.array(points, float)).tolist()))


def test_flat_hulls():
    assert hull([[1, 2]]) == hull([[1, 2]] * 3) == [(1, 2)]
    assert hull([[0, 1], [0.25, 0.75], [0.5, 0.5]]) == [(0, 1), (0.5, 0.5)]


def test_a_point_on_an_edge_is_no_corner_in_any_order():
    for points in permutations([(0, 0), (5939, 5939), (0, 12000), (0, 6000)]):
        assert hull(points) == [(0, 0), (0, 12000), (5939, 5939)]


@pytest.mark.parametrize("seed", range(5))
def test_hulls_agree_with_qhull(seed):
    X = np.random.default_rng(seed).normal(size=(200, 2))
    assert hull(X) == sorted(map(tuple, X[ConvexHull(X).vertices].tolist()))


def test_xor_hulls_cross_in_the_middle():
    a, b = np.array([[0.0, 0], [1, 1]]), np.array([[0.0, 1], [1, 0]])
    assert overlap(a, b).tolist() == [[0.5, 0.5]]
    assert separability([*a, *b], [0, 0, 1, 1]).separable is False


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


def moved_boundary(W, offset, unit):
    """Return the boundary of the same model on x·unit + offset, moved back."""
    w = W[:, :2] / unit
    W = np.column_stack([w, W[:, 2] - w @ offset])
    extent = np.multiply([-2, 3, -2, 2], np.repeat(unit, 2)) + np.repeat(offset, 2)
    return [(line - offset) / unit for line in linear_boundary(W[:, None] - W[None], extent)]


PLACES = pytest.mark.parametrize(
    ("offset", "unit"), [((0, 0), (1, 1)), ((1.7e12, 0), (30, 1)), ((0, 0), (1e-15, 1e15))]
)


@PLACES
def test_a_class_that_only_ties_along_a_boundary_has_none_of_its_own(offset, unit):
    W = np.array([[-0.3, 0.7, -0.1], [0.3, -0.7, 0.1], [0, 0, 0]])
    (line,) = moved_boundary(W, offset, unit)
    assert sorted(line[:, 0]) == pytest.approx([-2, 3], abs=1e-3)


@PLACES
def test_three_boundaries_meet_in_a_point_wherever_the_data_lies(offset, unit):
    lines = moved_boundary(np.array([[1.0, 0, 0], [0, 1, 0], [0, -1, 0]]), offset, unit)
    ends = [sorted(line.round(3).tolist()) for line in lines]
    assert ends == [[[0, 0], [2, 2]], [[0, 0], [2, -2]], [[-2, 0], [0, 0]]]
