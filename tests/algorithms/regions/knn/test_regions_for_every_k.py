import numpy as np
import pytest

from algorithms import KNN
from algorithms.regions.grid import Grid
from algorithms.regions.knn import every_k
from algorithms.regions.knn.every_k import RegionsForEveryK
from tests.samples import clustered, lattice, overlapping

EXTENT = np.array([-4.1, 3.9, -3.0, 3.3])
GRID = Grid.over(EXTENT, (43, 52))


def answered(X, y, grid, **settings):
    """Hold each picture that the table gives equal to brute force, and count them."""
    table, count = RegionsForEveryK(KNN(**settings).fit(X, y), grid), 0
    table.fill()
    for k in (1, 2, 3, 4, 9, 20, 50, 51, 52):
        model = KNN(k, **settings).fit(X, y)
        assert table.is_for(model, grid)
        if (image := table.regions(model)) is not None:
            assert np.array_equal(image, grid.ask_everywhere(model))
            count += 1
    return count


@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
@pytest.mark.parametrize("classes", [2, 3, 8])
def test_every_k_equals_brute_force(classes, metric):
    grid = Grid.over(EXTENT / 8, GRID.shape)
    X, y = overlapping(300, classes)
    assert answered(X, y, grid, metric=metric, feature_weights=(1.0, 2.5)) == 8


def test_the_first_table_for_small_k_equals_brute_force(monkeypatch):
    monkeypatch.setattr(every_k, "_LISTED", dict([min(every_k._LISTED.items())]))
    assert answered(*overlapping(300, 3), Grid.over(EXTENT / 8, GRID.shape)) == 5


@pytest.mark.parametrize(("scale", "offset"), [(1e-9, 0), (1e12, 0), (1, 1e6), (1e-3, -1e3)])
def test_awkward_scales_and_offsets_equal_brute_force(scale, offset):
    X, y = overlapping(200, 3)
    grid = Grid.over(EXTENT / 8 * scale + offset, GRID.shape)
    assert answered(X * scale + offset, y, grid) > 0


@pytest.mark.parametrize("zoom", [0.01, 0.3, 1, 30])
@pytest.mark.parametrize("kind", [overlapping, clustered, lattice])
def test_ties_and_unlisted_points_go_to_the_model(kind, zoom):
    X, y = kind(400, 3)
    grid = Grid.over(EXTENT * zoom, GRID.shape)
    counts = [answered(points, y, grid) for points in (X, X.round(2))]
    assert min(counts) > 0 or zoom >= 1 or kind is lattice


def test_a_table_is_made_only_when_nothing_but_k_has_changed():
    X, y = overlapping(200)
    old = KNN(3).fit(X, y)
    table = RegionsForEveryK.between(old, new := KNN(4).fit(X, y), GRID)
    assert table.regions(new) is None
    assert not table.is_for(new, Grid(GRID.xs + 0.1, GRID.ys))
    for other in old, KNN(4, "manhattan").fit(X, y), KNN(4).fit(X + 1, y), KNN(4).fit(X, 1 - y):
        assert RegionsForEveryK.between(old, other, GRID) is None
