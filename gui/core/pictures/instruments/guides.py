"""Margins, splits, the truth, resamples, a fitted curve, and the points of one confusion."""

from collections.abc import Iterator

import numpy as np

from algorithms.models.abilities import HasMargins
from gui.core.analysis.region_image import curve_line

from ..picture import Lines, Mark, Markers, Symbol
from .context import CanvasContext, segments

_MOST_RESIDUALS = 2000


def guide_marks(context: CanvasContext) -> Iterator[Mark]:
    """These go under the points."""
    guides, analysis = context.analysis.guides, context.analysis
    for name, style in (("cells", ("muted", 1, 0.7)), ("splits", ("muted", 1, 0.8))):
        if name in guides and context.shows(name):
            yield Lines(guides[name], *style)  # type: ignore[arg-type]
    if "resamples" in guides and context.scene.resample is not None:
        yield Lines(guides["resamples"], "accent", 1, 0.45)
    if "margins" in guides and context.shows("margins"):
        yield Lines(guides["margins"], "ink", 1.3, dashed=True)
    if "truth" in guides and context.shows("truth"):
        yield Lines(guides["truth"], "good", 2.4, dashed=True)
    if analysis.curve:
        if context.shows("residuals"):
            points = analysis.sample.training.X[:_MOST_RESIDUALS]
            on_curve = np.column_stack([points[:, 0], analysis.curve.predict(points[:, 0])])
            yield Lines(segments(points, on_curve), "alert", 1.4, 0.7)
        yield Lines(curve_line(analysis.curve, context.frame), "ink", 2.6)


def chosen_point_marks(context: CanvasContext) -> Iterator[Mark]:
    analysis, sample = context.analysis, context.analysis.sample
    if (
        analysis.fitted
        and context.shows("margins")
        and isinstance(core := analysis.fitted.core, HasMargins)
    ):
        points = sample.training.X[core.support()]
        yield Markers(
            points, (Symbol("accent", 7.5 if len(sample.y) < 500 else 4, hollow=True, line=1.8),)
        )
    if context.scene.highlight and analysis.predicted is not None:
        true, predicted = context.scene.highlight
        rows = (
            (sample.y == true)
            & (analysis.predicted == predicted)
            & (sample.test == sample.test.any())
        )
        radius = 12 if rows.sum() < 300 else 4
        yield Markers(
            sample.X[rows], (Symbol("accent", radius, hollow=True, line=radius / 3.5),), name="cell"
        )
