"""Each class's mean and Gaussian, and the probe's distances to the means."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats
from algorithms.models.abilities import HasMeans
from algorithms.models.bayes_rule import GaussianClassifier
from gui.core.analysis.result import Fitted

from ..palette import CROSS
from ..picture import Label, Lines, Mark, Markers, Symbol
from ..text import maths, number, plain
from .context import CanvasContext, circle
from .layer import Layer, model_can

_ROOM_FOR_A_LABEL = 90  # pixels; the card has every distance


def mean_marks(mean: Floats, c: int) -> Iterator[Mark]:
    symbols = Symbol("paper", 10.5, CROSS), Symbol(c, 8.5, CROSS), Symbol("ink", 8.5, CROSS, True)
    yield Markers(np.array([mean] * 3), symbols, np.arange(3), meaning="class mean")
    yield Label(mean, maths(f"*m_{{{c + 1}}}"), (0, 1), (15, -9), boxed=True)


def ellipses(mean: Floats, covariance: Floats, c: int) -> Iterator[Mark]:
    """Yield the ellipses at one and two standard deviations."""
    # Through the correlations, so that a wide feature's rounding does not drown a narrow one.
    deviations = np.sqrt(np.diag(covariance))
    units = np.where(deviations > 0, deviations, 1)
    variances, axes = np.linalg.eigh(covariance / np.outer(units, units))
    outline = circle() * np.sqrt(variances.clip(min=0)) @ axes.T * units
    yield from (Lines(mean + n * outline, c, 2.4 / n, meaning="1 and 2 deviations") for n in (1, 2))


def class_gaussians(fitted: Fitted) -> Iterator[tuple[int, Floats, Floats]]:
    """Yield each class with its mean and covariance, in the axes' units."""
    model, scaling = fitted.core, fitted.scaling
    assert isinstance(model, GaussianClassifier)
    units = np.outer(scaling.deviation, scaling.deviation)
    for c, mean, covariance in zip(model.classes.tolist(), *model.gaussians(), strict=True):
        yield c, scaling.undo(mean), covariance * units


def _gaussians(context: CanvasContext) -> Iterator[Mark]:
    if context.model and isinstance(context.fitted.core, GaussianClassifier):
        for c, mean, covariance in class_gaussians(context.fitted):
            yield from ellipses(mean, covariance, c)
            yield from mean_marks(mean, c)


def _means(context: CanvasContext) -> Iterator[Mark]:
    if not context.model or context.fitted.terms:
        return
    model, scaling, probe = context.fitted.core, context.fitted.scaling, context.probe
    if not isinstance(model, HasMeans):
        return
    classes, means = model.classes.tolist(), scaling.undo(model.class_means())
    if probe is not None:
        distances = model.distances_to_means(scaling.apply(probe[None]))[0]
        for c, mean, distance in zip(classes, means, distances, strict=True):
            is_nearest = bool(distance == distances.min())
            yield Lines(
                np.array([probe, mean]),
                c,
                3 if is_nearest else 1.6,
                dashed=not is_nearest,
                meaning="distance to a mean",
            )
            if np.hypot(*((probe - mean) / context.frame.unit)) > _ROOM_FOR_A_LABEL:
                yield Label(
                    (probe + mean) / 2, plain(number(distance), bold=is_nearest), boxed=True
                )
    for c, mean in zip(classes, means, strict=True):
        yield from mean_marks(mean, c)


GAUSSIANS = Layer(
    "gaussians",
    "Gaussians",
    "Shift+G",
    "Each class's mean, and its ellipses at one and two deviations",
    applies=model_can(GaussianClassifier),
    depth=60,
    marks=_gaussians,
)
CLASS_MEANS = Layer(
    "class means",
    "Class means",
    "Shift+N",
    "The means, and the probe's distance to each",
    applies=model_can(HasMeans, with_terms=False),
    depth=60,
    marks=_means,
)
