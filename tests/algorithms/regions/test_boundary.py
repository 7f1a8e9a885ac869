import numpy as np
import pytest
import shapely
from scipy.spatial import KDTree

from algorithms import KNN, decision_regions
from algorithms.regions.boundary import trace_boundary
from tests.samples import overlapping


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
