import numpy as np
import pytest
import shapely
from scipy.spatial import KDTree

from algorithms import KNN, Fisher, Perceptron, decision_regions
from algorithms.regions.boundary import trace_boundary
from algorithms.regions.grid import Grid
from algorithms.rows import unchanged_rows
from tests.samples import KINDS, overlapping


def assert_exact(model, extent, shape):
    brute_force = Grid.over(extent, shape).ask_everywhere(model)
    assert np.array_equal(decision_regions(model, extent, shape), brute_force)


@pytest.mark.parametrize("seed", range(120))
def test_knn_regions_equal_brute_force(seed):
    random = np.random.default_rng(seed)
    make = list(KINDS.values())[seed % 4]
    X, y = make(random.choice([3, 12, 60, 500, 3000]), random.choice([2, 2, 3, 5, 11]), seed)
    model = KNN(
        random.choice([1, 1, 2, 3, 4, 5, 15, 40]),
        ["euclidean", "manhattan"][seed % 3 == 0],
        [(), (), (1, 4), (0, 1)][random.integers(4)],
    )
    scale, shift = [(1, 0), (1, 0), (0.01, 1e6), (1e30, 0), (1e-30, 0)][seed % 5]
    extent = np.array([-5, 5, -4, 4]) * random.choice([0.01, 0.5, 1, 30], p=[0.1, 0.3, 0.5, 0.1])
    assert_exact(
        model.fit(X * scale + shift, y), extent * scale + shift, random.integers(1, 140, 2)
    )


@pytest.mark.parametrize(("classes", "k"), [(2, 1), (2, 7), (2, 4), (3, 1), (5, 6)])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_crowds_with_some_duplicates_equal_brute_force(classes, k, metric):
    X, y = overlapping(6000, classes)
    assert_exact(KNN(k, metric).fit(X.round(2), y), (-2.005, 0.995, -1.005, 0.995), (200, 300))


@pytest.mark.parametrize("classes", [2, 40])
@pytest.mark.parametrize("k", [1, 15])
def test_a_dense_core_with_heavy_tails_equals_brute_force(classes, k):
    X, y = overlapping(6000, classes)
    assert_exact(KNN(k).fit(np.sinh(X), y), (-200, 200, -150, 150), (90, 120))


@pytest.mark.parametrize("k", [1, 2, 5, 8])
@pytest.mark.parametrize("metric", ["euclidean", "manhattan"])
def test_pixels_that_lie_exactly_on_ties(k, metric):
    X, y = KINDS["lattice"](150, 3)
    assert_exact(KNN(k, metric).fit(X, y), (-5.0625, 5.0625, -5.0625, 5.0625), (81, 81))


@pytest.mark.parametrize("seed", range(20))
def test_linear_regions_equal_brute_force(seed):
    X, y = overlapping(60, [2, 3, 11][seed % 3], seed)
    assert_exact(Fisher().fit(X, y), (-6, 5, -4, 9), (57, 131))
    assert_exact(Perceptron(passes=3).fit(X.round(), y), (-8.25, 8.25, -8.25, 8.25), (33, 33))


def test_row_zero_is_at_y0():
    model = KNN().fit([[0, -1], [0, 1]], ["low", "high"])
    assert model.classes[decision_regions(model, (-1, 1, -1, 1), (2, 1))].tolist() == [
        ["low"],
        ["high"],
    ]


@pytest.mark.parametrize(
    ("extent", "shape", "cause"),
    [
        ((1, 0, 0, 1), (2, 2), "x0 < x1"),
        ((0, np.nan, 0, 1), (2, 2), "finite"),
        ((0, 1, 0, 1), (0, 2), "positive"),
        ((0, 1, 0, 1), (2.5, 2), "whole"),
        ((0, 1, 0, 1), (10**6, 10**6), "more than"),
    ],
)
def test_bad_grids_are_named(extent, shape, cause):
    with pytest.raises(ValueError, match=cause):
        decision_regions(KNN().fit([[0, 0]], [0]), extent, shape)


@pytest.mark.parametrize(("classes", "k"), [(2, 1), (2, 9), (4, 1), (3, 4)])
def test_the_traced_boundary_is_within_a_pixel_of_the_true_one(classes, k):
    model, extent, fine = KNN(k).fit(*overlapping(60, classes)), (-4, 4, -3, 3), 8
    points = trace_boundary(decision_regions(model, extent, (300, 400)))
    is_gap = np.isnan(points[:, 0])
    lines = shapely.linestrings(points[~is_gap], indices=is_gap.cumsum()[~is_gap])
    traced = shapely.get_coordinates(shapely.segmentize(lines, 0.1))

    image = decision_regions(model, extent, (300 * fine, 400 * fine))
    upright = np.argwhere(image[:, 1:] != image[:, :-1])[:, ::-1] + [1, 0.5]
    level = np.argwhere(image[1:] != image[:-1])[:, ::-1] + [0.5, 1]
    true = np.concatenate([upright, level]) / fine
    assert KDTree(true).query(traced)[0].max() <= 1
    # Only the tips of wedges thinner than a pixel go undrawn.
    assert np.mean(KDTree(traced).query(true)[0] <= 1) > 0.97


def test_a_straight_boundary_is_traced_as_a_few_segments():
    model = KNN().fit([[0, 0], [1, 0.37]], [0, 1])
    assert len(trace_boundary(decision_regions(model, (-4, 4, -3, 3), (600, 800)))) <= 6


@pytest.mark.parametrize("seed", range(20))
def test_unchanged_rows_really_match(seed):
    random = np.random.default_rng(seed)
    old = random.integers(0, 3 if seed % 2 else 10**6, (50, 2)).astype(float)
    old[7, 1] = np.nan
    new = np.delete(old, random.choice(50, 5, replace=False), axis=0)
    in_old, in_new = unchanged_rows([old], [new])
    assert np.array_equal(old[in_old], new[in_new], equal_nan=True)
    assert seed % 2 or in_new.all()
