"""Class scores that are polynomials of the two axes, so that a grid of them is a matrix product.

A Gaussian's log density is a quadratic, and a linear model's score is a polynomial in its terms.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import LARGEST_VALUE, Floats
from ..basis import Terms
from ..classifiers import Classifier
from ..models.bayes_rule import GaussianClassifier
from ..models.linear import LinearClassifier
from ..models.pipeline import Pipeline
from ..models.thresholded import Thresholded
from ..progress import batches
from ..standardise import Scaling
from .grid import Grid, Image, image_type

_ROUNDING = 1e-13  # as a share of the numbers that are added up, here or by the model
_MOST_SCORES = 60_000  # held at a time: few enough to stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Polynomials:
    """Each class's score on a grid, less the first class's, which leaves the first at zero."""

    up: Floats  # other classes × rows × powers of x
    across: Floats  # powers of x × columns
    rounding: float  # the most by which a lead may differ from the model's own

    def strips(self) -> Iterator[tuple[slice, Floats]]:
        """Yield some rows at a time, with their scores as other classes × rows × columns."""
        others, height, _ = self.up.shape
        for rows in batches(height, _MOST_SCORES // (others * self.across.shape[1])):
            yield rows, self.up[:, rows] @ self.across


def has_polynomials(model: Classifier) -> bool:
    """Return whether the model's scores are polynomials of its features."""
    if isinstance(model, GaussianClassifier | LinearClassifier):
        return True
    if isinstance(model, Thresholded):  # nearer to 0 or 1, a probability has too few digits left
        is_moderate = len(model.classes) == 2 and 1e-3 <= model.threshold <= 1 - 1e-3
        return is_moderate and isinstance(model.model, GaussianClassifier)
    if not isinstance(model, Pipeline):
        return False
    kinds = [type(stage) for stage in model.stages]
    return kinds in ([Terms], [Terms, Scaling]) and isinstance(model.last, LinearClassifier)


def polynomials_on(model: Classifier, grid: Grid) -> Polynomials | None:
    """Return the model's scores, or None if they are no polynomials or could overflow."""
    if not has_polynomials(model) or len(model.classes) < 2:
        return None
    moved = None
    if isinstance(model, Thresholded):
        moved, model = model, model.model
    with np.errstate(over="ignore", invalid="ignore"):
        if isinstance(model, GaussianClassifier):
            (tables, sizes), scaling = _quadratics(model), model.scaling
        else:
            (tables, sizes), scaling = _sums_of_terms(model), Scaling.none(2)
        across, up = (
            np.vander((axis - mean) / unit, len(sizes), increasing=True)
            for axis, mean, unit in zip(
                (grid.xs, grid.ys), scaling.mean, scaling.deviation, strict=True
            )
        )
        largest = np.outer(np.abs(up).max(axis=0), np.abs(across).max(axis=0))
        size = float(np.sum(largest * sizes))
    if not (size < LARGEST_VALUE and largest.max() < LARGEST_VALUE):  # the models clip there
        return None
    if moved:
        positive = model.classes.tolist().index(moved.positive)
        tables[positive, 0, 0] -= np.log(moved.threshold / (1 - moved.threshold))
    return Polynomials(up @ (tables[1:] - tables[0]), across.T.copy(), _ROUNDING * size)


def polynomial_regions(model: Classifier, grid: Grid) -> Image:
    """Return the class with the highest score at each pixel; the model settles close calls."""
    if (scores := polynomials_on(model, grid)) is None:
        return grid.ask_everywhere(model)
    image = np.zeros(grid.shape, image_type(model))
    for rows, f in scores.strips():
        if len(f) == 1:
            image[rows] = f[0] > 0
            is_close = np.abs(f[0], out=f[0]) <= scores.rounding
        else:
            near_top = f.max(axis=0, initial=0) - scores.rounding
            is_taken, is_close = near_top <= 0, np.zeros(near_top.shape, bool)
            for c, is_near in enumerate(f >= near_top, start=1):
                image[rows] += is_near * image.dtype.type(c)
                is_close |= is_taken & is_near
                is_taken |= is_near
        if is_close.any():
            image[rows][is_close] = Grid(grid.xs, grid.ys[rows]).ask(model, *np.nonzero(is_close))
    return image


def _quadratics(model: GaussianClassifier) -> tuple[Floats, Floats]:
    """Return each class's weight for yⁱ·xʲ, and the sizes of the numbers behind each weight."""
    means, precisions = model.standardised_gaussians()
    at_origin = model.scores(model.scaling.mean[None])[0]
    slopes = np.einsum("cij,cj->ci", precisions, means)
    tables = np.zeros((len(means), 3, 3))
    tables[:, 0, 0], tables[:, 0, 1], tables[:, 1, 0] = at_origin, slopes[:, 0], slopes[:, 1]
    tables[:, 0, 2], tables[:, 2, 0] = -precisions[:, 0, 0] / 2, -precisions[:, 1, 1] / 2
    tables[:, 1, 1] = -precisions[:, 0, 1]
    sizes, steepest = np.zeros((3, 3)), np.abs(precisions).max()
    sizes[0, 0] = steepest * np.square(means).max() + np.abs(at_origin).max() + 1000  # logarithms
    sizes[0, 2] = sizes[2, 0] = steepest
    return tables, sizes


def _sums_of_terms(model: Classifier) -> tuple[Floats, Floats]:
    """Return the polynomials of a linear model, alone or behind basis functions."""
    lifting, *scalings = model.stages if isinstance(model, Pipeline) else [Terms([(0,), (1,)])]
    linear = model.last if isinstance(model, Pipeline) else model
    assert isinstance(lifting, Terms) and isinstance(linear, LinearClassifier)
    W, largest = linear.discriminants, np.abs(linear.discriminants).max(axis=0)
    for scaling in scalings:
        assert isinstance(scaling, Scaling)
        W = scaling.raw_weights(W)
        largest = Scaling(-np.abs(scaling.mean), scaling.deviation).raw_weights(largest)
    i, j = np.array([(term.count(1), term.count(0)) for term in (*lifting.terms, ())]).T
    tables, sizes = np.zeros((len(W), i.max() + 1, j.max() + 1)), np.zeros((i.max() + 1,) * 2)
    tables[:, i, j], sizes[i, j] = W, largest
    return tables, sizes
