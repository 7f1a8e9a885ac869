from itertools import permutations

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from algorithms import separability
from algorithms.geometry.hulls import convex_hull, overlap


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
