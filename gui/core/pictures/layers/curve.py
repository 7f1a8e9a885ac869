"""A fitted curve and its residuals."""

from collections.abc import Iterator

import numpy as np

from algorithms.models.abilities import FitsCurve
from gui.core.analysis.region_image import outline

from ..picture import Lines, Mark
from .context import CanvasContext, segments
from .layer import Layer, model_can

_MOST_RESIDUALS = 2000


def _curve(context: CanvasContext) -> Iterator[Mark]:
    if curve := context.analysis.curve:
        yield Lines(outline(curve, context.frame), "ink", 2.6, meaning="fitted curve")


def _residuals(context: CanvasContext) -> Iterator[Mark]:
    if curve := context.analysis.curve:
        points = context.analysis.sample.training.X[:_MOST_RESIDUALS]
        on_curve = np.column_stack([points[:, 0], curve.heights(points[:, 0])])
        yield Lines(segments(points, on_curve), "alert", 1.4, 0.7, meaning="residual")


CURVE = Layer(applies=model_can(FitsCurve), depth=-20, marks=_curve)
RESIDUALS = Layer(
    "residuals",
    "Residuals",
    "Shift+R",
    "From each point to the curve",
    applies=model_can(FitsCurve),
    depth=-30,
    marks=_residuals,
)
