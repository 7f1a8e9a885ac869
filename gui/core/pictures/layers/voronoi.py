"""The area that is nearest to each point."""

from algorithms.arrays import Floats
from algorithms.models.abilities import HasNeighbours
from algorithms.regions.grid import Grid
from algorithms.regions.knn.voronoi import voronoi_cells
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.region_image import in_data

from ..picture import Lines
from .layer import Layer, model_can


def _cells(analysis: Analysis) -> Floats | None:
    if (fitted := analysis.fitted) is None:
        return None
    extent, shape = analysis.frame.extent, analysis.frame.shape
    edges = voronoi_cells(fitted.model, fitted.model_grid(Grid.over(extent, shape)))
    return None if edges is None else in_data(edges, extent, shape)


VORONOI = Layer(
    "cells",
    "Voronoi cells",
    "V",
    "The area nearest to each point",
    on=False,
    applies=model_can(HasNeighbours),
    compute=_cells,
    depth=-90,
    lines=lambda points: Lines(points, "muted", 1, 0.7, meaning="Voronoi cell"),
)
