"""From a fitted model to its class at every pixel, exactly, without asking about every pixel."""

from collections.abc import Sequence

from ..classifiers import KNN, Classifier
from ..errors import Refusal
from ..models.abilities import ScoresGrids
from ..models.linear import LinearClassifier
from .grid import Grid, Image
from .knn.subdivision import neighbour_regions
from .linear import convex_regions
from .pairwise import duel_regions


def decision_regions(model: Classifier, extent: Sequence[float], shape: Sequence[int]) -> Image:
    """Indices into `model.classes` at the pixel centres of (height, width) over (x0, x1, y0, y1).

    Row 0 is at y0.
    """
    model.require_fitted()
    if model.feature_count != 2:
        raise Refusal(f"Regions need a model of two features, not {model.feature_count}.")
    return regions_on(model, Grid.over(extent, shape))


def is_certified(model: Classifier) -> bool:
    """Whether its regions can be proven without asking about every pixel."""
    return isinstance(model, KNN | LinearClassifier | ScoresGrids)


def regions_on(model: Classifier, grid: Grid) -> Image:
    if isinstance(model, KNN):
        return neighbour_regions(model, grid)
    if isinstance(model, LinearClassifier):
        return convex_regions(model, grid)
    if isinstance(model, ScoresGrids):
        return duel_regions(model, grid)
    return grid.ask_everywhere(model)


def shades_on(model: Classifier, grid: Grid) -> Image | None:
    """How clearly the winner wins at each pixel, if the model can tell."""
    return neighbour_regions(model, grid, shades=True) if isinstance(model, KNN) else None
