import numpy as np
import pytest

from algorithms import KNN
from algorithms.models.thresholded import Thresholded
from algorithms.regions import has_fast_regions
from algorithms.regions.grid import Grid
from algorithms.regions.knn.incremental import PointChanges
from algorithms.regions.knn.subdivision import neighbour_regions
from tests.algorithms.regions.exact import assert_votes_exact
from tests.samples import KINDS, overlapping


@pytest.mark.parametrize("seed", range(80))
def test_a_moved_threshold_and_its_shades_equal_brute_force_as_a_point_moves(seed):
    random = np.random.default_rng(seed)
    classes, k = random.choice([2, 2, 3, 5, 18]), random.choice([1, 2, 4, 5, 10, 15])
    X, y = list(KINDS.values())[seed % 4](random.choice([20, 90, 900]), classes, seed)
    scale, offset = [(1, 0), (1, 0), (0.01, 1e6), (1e30, 0), (1e-30, 0)][seed % 5]
    grid = Grid.over(np.array([-4.0625, 4.0625] * 2) * scale + offset, (65, 65))
    threshold = random.choice([0, 0.1, 0.2, 0.3, 0.4, 0.5, 2 / 3, 0.8, 1, 1.5])

    def fitted():
        model = KNN(k, ["euclidean", "manhattan"][seed % 3 == 0]).fit(X * scale + offset, y)
        return Thresholded(model, seed // 4 % classes, threshold)

    old = fitted()
    assert has_fast_regions(old.simplest())
    found = neighbour_regions(old.simplest(), grid, shades=seed % 7 < 3)
    assert_votes_exact(found, old, grid)
    X[0] += 0.5
    new = fitted()
    change = PointChanges.between(old.simplest(), new.simplest())
    assert_votes_exact(change.regions(grid, *found), new, grid)


@pytest.mark.parametrize("threshold", [0, 0.1, 0.5, 0.75, 1, 2])
@pytest.mark.parametrize(("k", "positive"), [(1, 0), (4, 0), (4, 1), (9, 1)])
def test_a_moved_threshold_where_two_classes_mingle_densely(k, positive, threshold):
    model = Thresholded(KNN(k).fit(*overlapping(2000)), positive, threshold)
    grid = Grid.over((-0.9, 0.9, -0.7, 0.7), (90, 110))
    assert_votes_exact(neighbour_regions(model.simplest(), grid), model, grid)


def test_nothing_is_reused_once_the_threshold_has_moved():
    model = KNN(5).fit(*overlapping(50))
    low, high = (Thresholded(model, 1, it).simplest() for it in (0.2, 0.8))
    assert PointChanges.between(low, high) is None and PointChanges.between(model, low) is None
