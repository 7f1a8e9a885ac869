import pytest

from algorithms import Fisher, Perceptron
from tests.algorithms.regions.exact import assert_exact
from tests.samples import overlapping


@pytest.mark.parametrize("seed", range(20))
def test_linear_regions_equal_brute_force(seed):
    X, y = overlapping(60, [2, 3, 11][seed % 3], seed)
    assert_exact(Fisher().fit(X, y), (-6, 5, -4, 9), (57, 131))
    assert_exact(Perceptron(passes=3).fit(X.round(), y), (-8.25, 8.25, -8.25, 8.25), (33, 33))
