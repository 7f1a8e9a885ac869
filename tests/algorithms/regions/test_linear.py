import numpy as np
import pytest

from algorithms import Fisher, Perceptron
from algorithms.regions.grid import Grid
from algorithms.regions.linear import bands
from tests.algorithms.regions.exact import assert_exact
from tests.samples import overlapping


@pytest.mark.parametrize("seed", range(20))
def test_linear_regions_equal_brute_force(seed):
    X, y = overlapping(60, [2, 3, 11][seed % 3], seed)
    assert_exact(Fisher().fit(X, y), (-6, 5, -4, 9), (57, 131))
    assert_exact(Perceptron(passes=3).fit(X.round(), y), (-8.25, 8.25, -8.25, 8.25), (33, 33))


@pytest.mark.parametrize("line", [(1, 2, 0.3), (-0.7, 0.2, 0), (0, -1, 0.1), (3, 0, 1), (0, 0, 1)])
@pytest.mark.parametrize(("scale", "offset"), [(1, 0), (1e-40, 0), (1e-3, 1e5), (1e60, -1e61)])
def test_bands_equal_the_score_at_each_pixel(line, scale, offset):
    grid = Grid.over(np.array([-3.1, 2.9, -2.2, 2.3]) * scale + offset, (37, 53))
    w, levels = np.array(line[:2]) / scale, np.array([0.11, 0.52, 0.53, 2.07])
    b = line[2] - offset * w.sum()
    expected = levels.searchsorted(np.abs(grid.centres() @ w + b))
    assert np.array_equal(bands(np.r_[w, b], levels, grid).ravel(), expected)
