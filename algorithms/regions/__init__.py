"""A fitted model's class at every pixel, found exactly without a prediction for every pixel."""

from collections.abc import Sequence
from typing import Any

from ..arrays import Labels
from ..classifiers import Classifier
from ..errors import Refusal
from ..models.abilities import BoundsScores, ScoresGrids, VotesInRectangles
from ..models.linear import LinearClassifier
from ..models.neighbours import NeighbourClassifier
from .bounded import bounded_regions
from .estimators import estimator_regions
from .grid import Grid, Image
from .knn.subdivision import neighbour_regions
from .linear import convex_regions
from .pairwise import pairwise_regions
from .polynomials import has_polynomials, polynomial_regions
from .rectangles import rectangle_regions


def decision_regions(model: Any, extent: Sequence[float], shape: Sequence[int]) -> Image:
    """Return the class that a model predicts at the centre of every pixel of a rectangle.

    Parameters
    ----------
    model : Classifier or estimator
        A model fitted to two features: one of ours, or anything with `predict`.
    extent : sequence of float
        The rectangle, as (x0, x1, y0, y1).
    shape : sequence of int
        The number of pixels, as (height, width).

    Returns
    -------
    ndarray of shape (height, width)
        Indices into `model.classes_` or `model.classes`; for a model with neither, into the sorted
        labels that it predicts here. Row 0 is at y0.

    Examples
    --------
    >>> from algorithms import KNN
    >>> model = KNN().fit([[-1, 0], [1, 0]], ["left", "right"])
    >>> decision_regions(model, (-2, 2, -1, 1), (2, 4)).tolist()
    [[0, 0, 1, 1], [0, 0, 1, 1]]
    """
    require_two_features(model)
    return classes_on(model, Grid.over(extent, shape))[0]


def require_two_features(model: Any) -> None:
    if isinstance(model, Classifier):
        model.require_fitted()
    elif not hasattr(model, "predict"):
        raise Refusal(f"Regions need a model with predict, and {type(model).__name__} has none.")
    if (count := getattr(model, "n_features_in_", 2)) != 2:
        raise Refusal(f"Regions need a model of two features, not {count}.")


def classes_on(model: Any, grid: Grid, is_even: bool = True) -> tuple[Image, Labels]:
    """Return any model's class numbers on a grid, evenly spaced or not, and its classes."""
    if not isinstance(model, Classifier):
        return estimator_regions(model, grid)
    image = regions_on(model, grid) if is_even else grid.ask_everywhere(model)
    return image, model.classes


def has_fast_regions(model: Classifier) -> bool:
    """Return whether a model's exact regions can be found without predicting every pixel."""
    return has_polynomials(model) or isinstance(
        model, NeighbourClassifier | BoundsScores | ScoresGrids | VotesInRectangles
    )


def regions_on(model: Classifier, grid: Grid) -> Image:
    """Return a model's class at every pixel of a grid, by the quickest exact method."""
    if isinstance(model, NeighbourClassifier):
        return neighbour_regions(model, grid)[0]
    if isinstance(model, LinearClassifier):
        return convex_regions(model, grid)
    if has_polynomials(model):
        return polynomial_regions(model, grid)
    if isinstance(model, ScoresGrids):
        return pairwise_regions(model, grid)
    if isinstance(model, BoundsScores):
        return bounded_regions(model, grid)
    if isinstance(model, VotesInRectangles):
        return rectangle_regions(model, grid)
    return grid.ask_everywhere(model)


def vote_shades_on(model: Classifier, grid: Grid) -> Image | None:
    """Return the size of the winner's lead at each pixel, or None if the model has no votes."""
    if isinstance(model, NeighbourClassifier):
        return neighbour_regions(model, grid, shades=True)[1]
    return None
