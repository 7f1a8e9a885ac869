import numpy as np
import pytest
from scipy.spatial import KDTree

from algorithms import KNN
from algorithms.regions.grid import Grid
from algorithms.regions.knn.voronoi import voronoi_cells
from tests.samples import overlapping


@pytest.mark.parametrize(("metric", "p"), [("euclidean", 2), ("manhattan", 1)])
@pytest.mark.parametrize("n", [2, 25])
def test_voronoi_edges_are_as_near_to_two_points(metric, p, n):
    X, y = overlapping(n)
    model = KNN(3, metric, (4, 1)).fit(X, y)
    corners = voronoi_cells(model, Grid.over((-5, 5, -5, 5), (500, 500))) / 50 - 5
    corners = corners[~np.isnan(corners[:, 0])]
    distances = KDTree(X * model.scales).query(corners * model.scales, 2, p=p)[0]
    assert len(corners) >= n and np.ptp(distances, axis=1).max() < (1e-9 if p == 2 else 0.2)
