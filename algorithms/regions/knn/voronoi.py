"""Voronoi cells: the areas that are nearest to each training point, as kNN measures."""

import numpy as np

from ...arrays import Floats
from ...classifiers import KNN, Classifier
from ...errors import NoModel
from ...geometry.lines import joined_by
from ..boundary import trace_boundary
from ..grid import Grid
from .subdivision import neighbour_regions

_MOST_SITES = {"euclidean": 5000, "manhattan": 200}


def voronoi_cells(model: Classifier, grid: Grid) -> Floats | None:
    """Their edges, as lines in the grid's pixels, if the model has neighbours."""
    import shapely  # slow to import, so not at launch

    if not isinstance(model, KNN):
        return None
    sites, (height, width) = model.sites.positions, grid.shape
    if len(sites) > (most := _MOST_SITES[model.metric]):
        raise NoModel(
            f"{model.metric.capitalize()} Voronoi cells are drawn for up to {most:,} points."
        )
    if model.metric == "manhattan" or not model.stretch.all():
        if len(sites) > _MOST_SITES["manhattan"]:
            raise NoModel("Voronoi cells need a weight above zero for both features.")
        return _traced_cells(model, grid)
    low, high = np.column_stack([grid.xs[[0, -1]], grid.ys[[0, -1]]]) * model.stretch
    size = (high - low) / (unit := np.max(high - low))
    points, box = shapely.multipoints((sites - low) / unit), shapely.box(0, 0, *size)
    lines = shapely.get_parts(shapely.voronoi_polygons(points, extend_to=box, only_edges=True))
    corners = joined_by(*shapely.get_coordinates(lines, return_index=True))
    return np.asarray(corners / size * [width - 1, height - 1] + 0.5)


def _traced_cells(model: KNN, grid: Grid) -> Floats | None:
    """The boundary of 1-NN, with each site in a class of its own."""
    sites = model.sites.positions / np.where(model.stretch, model.stretch, 1)
    own_class = KNN(1, model.metric, model.feature_weights).fit(sites, np.arange(len(sites)))
    return trace_boundary(neighbour_regions(own_class, grid))
