import numpy as np
import pytest

from algorithms import KNN
from tests.algorithms.regions.exact import assert_exact
from tests.samples import overlapping


@pytest.mark.parametrize(("classes", "k"), [(2, 1), (2, 7), (2, 4), (3, 1), (5, 6)])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_dense_points_with_some_duplicates_equal_brute_force(classes, k, metric):
    X, y = overlapping(6000, classes)
    assert_exact(KNN(k, metric).fit(X.round(2), y), (-2.005, 0.995, -1.005, 0.995), (200, 300))


@pytest.mark.parametrize("classes", [2, 40])
@pytest.mark.parametrize("k", [1, 15])
def test_a_dense_core_with_heavy_tails_equals_brute_force(classes, k):
    X, y = overlapping(6000, classes)
    assert_exact(KNN(k).fit(np.sinh(X), y), (-200, 200, -150, 150), (90, 120))
