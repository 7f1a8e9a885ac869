"""Voronoi cells: the areas that are nearest to each training point, as kNN measures."""

import numpy as np

from ...arrays import Floats
from ...classifiers import KNN, Classifier
from ...errors import NoModel
from ...geometry.lines import joined_by
from ..boundary import trace_boundary
from ..grid import Grid
from .subdivision import neighbour_regions

_MOST_POINTS = {"euclidean": 5000, "manhattan": 200}


def voronoi_cells(model: Classifier, grid: Grid) -> Floats | None:
    """Return the edges of a kNN model's Voronoi cells in pixels, or None for other models."""
    import shapely  # slow to import, so not at launch

    if not isinstance(model, KNN):
        return None
    positions, (height, width) = model.distinct.positions, grid.shape
    if len(positions) > (most := _MOST_POINTS[model.metric]):
        raise NoModel(
            f"{model.metric.capitalize()} Voronoi cells are drawn for up to {most:,} points."
        )
    if model.metric == "manhattan" or not model.scales.all():
        if len(positions) > _MOST_POINTS["manhattan"]:
            raise NoModel("Voronoi cells need a weight above zero for both features.")
        return _traced_cells(model, grid)
    low, high = np.column_stack([grid.xs[[0, -1]], grid.ys[[0, -1]]]) * model.scales
    size = (high - low) / (unit := np.max(high - low))
    points, box = shapely.multipoints((positions - low) / unit), shapely.box(0, 0, *size)
    lines = shapely.get_parts(shapely.voronoi_polygons(points, extend_to=box, only_edges=True))
    corners = joined_by(*shapely.get_coordinates(lines, return_index=True))
    return np.asarray(corners / size * [width - 1, height - 1] + 0.5)


def _traced_cells(model: KNN, grid: Grid) -> Floats | None:
    """Return the boundary of 1-NN, with each position in a class of its own."""
    positions = model.distinct.positions / np.where(model.scales, model.scales, 1)
    own_class = KNN(1, model.metric, model.feature_weights).fit(
        positions, np.arange(len(positions))
    )
    return trace_boundary(neighbour_regions(own_class, grid)[0])
