"""The principal axes of the points on the canvas."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated

import numpy as np
from msgspec import Meta

from algorithms.arrays import Floats
from algorithms.geometry.lines import line_along, visible_part
from gui.core.analysis.analysis import Analysis
from gui.core.document.card_state import CardState, Coordinate

from ..palette import CROSS
from ..picture import Label, Lines, Mark, Markers, Symbol, thinning
from ..text import number, plain
from .context import CanvasContext, across, named_arrow, scatter_of, segments
from .layer import Layer, always

MOST_DRAWN = 500


@dataclass(frozen=True)
class PrincipalSteps(CardState, key="pca"):
    step: Annotated[int, Meta(ge=0, le=3)] = 0
    reference: Coordinate = 0.0  # an angle that the first principal axis stays near


def principal_axes(analysis: Analysis, reference: float) -> tuple[Floats, Floats, Floats]:
    """Return the covariance, the variances along the two principal axes, and those axes.

    The first is within 90° of the reference angle, so that it keeps its sign while points move.
    """
    covariance = analysis.scatter.total / (len(analysis.sample.training.y) - 1)
    variances, vectors = np.linalg.eigh(covariance)
    first = vectors[:, 1]
    if first @ [np.cos(reference), np.sin(reference)] < 0:
        first = -first
    noise = 1e-13 * (np.sqrt(np.diag(covariance)) @ np.abs(vectors)) ** 2
    variances = np.where(variances > noise, variances, 0)
    return covariance, variances[::-1], np.array([first, across(first)])


def principal_marks(context: CanvasContext) -> Iterator[Mark]:
    analysis, frame = context.analysis, context.frame
    X = analysis.sample.training.X
    if len(X) < 2:
        return
    mean = analysis.scatter.centre
    _, variances, axes = principal_axes(analysis, context.scene.state(PrincipalSteps).reference)
    few = X[thinning(len(X), MOST_DRAWN)]
    yield Lines(
        segments(few, mean + np.outer((few - mean) @ axes[0], axes[0])),
        "muted",
        1,
        0.5,
        meaning="drop onto PC 1",
    )
    if (ends := visible_part(line_along(axes[0], mean), frame.extent)) is not None:
        yield Lines(ends, "alert", 1.4)
    for index, (variance, axis) in enumerate(zip(variances, axes, strict=True), start=1):
        name = plain(f"PC {index}: variance {number(variance)}", "alert", True)
        yield from named_arrow(mean, 2 * np.sqrt(variance) * axis, name, frame, "alert")
    yield Markers(mean[None], (Symbol("alert", 8, CROSS),))
    yield Label(mean, plain("mean", "alert"), (1, 0), (-10, 8), boxed=True)


PRINCIPAL = Layer(
    "principal",
    "Principal axes",
    "Shift+A",
    "PCA of the points on the canvas",
    on=False,
    applies=always,
    is_implied=lambda scene: scene.panel.name == "pca",
    compute=scatter_of,
    depth=50,
    marks=principal_marks,
)
