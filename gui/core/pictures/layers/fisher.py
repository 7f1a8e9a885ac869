"""The class means, their ellipses, and a projection axis that can be turned."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats
from algorithms.geometry.lines import line_along, visible_part
from algorithms.models.abilities import Projects
from algorithms.models.linear import LinearClassifier
from gui.core.analysis.axis_projection import AxisProjection
from gui.core.document import edits
from gui.core.document.scene import Scene

from ..picture import Area, Label, Lines, Mark, Markers, Symbol, thinning
from ..text import plain
from .context import CanvasContext, Handle, across, scatter_of, segments, step_along
from .gaussians import ellipses, mean_marks
from .layer import Layer, model_can

_MOST_DROPS = 400
_HISTOGRAM_HEIGHT = 0.13  # of the frame's height


def _ellipses(context: CanvasContext) -> Iterator[Mark]:
    if not context.can(Projects):
        return
    scatter, classes = context.analysis.scatter, context.fitted.model.classes.tolist()
    for c, size, mean, own in zip(classes, scatter.sizes, scatter.means, scatter.each, strict=True):
        yield from ellipses(mean, own / max(size - 1, 1), c)


def _means_and_axis(context: CanvasContext) -> Iterator[Mark]:
    if not context.can(Projects):
        return
    scatter, classes = context.analysis.scatter, context.fitted.model.classes.tolist()
    if ends := _axis(context):
        projection, line = ends
        if context.scene.overlays.direction is None:
            yield Lines(line, "accent", 1.6, dashed=True, meaning="projection axis")
        else:
            yield from _projected(projection, context)
            yield Lines(line, "accent", 2.2, meaning="projection axis")
        if len(classes) == 2 and context.frame.height > 400:  # else there are labels enough
            yield Label(
                line[0] + 0.08 * (line[1] - line[0]), plain("projection axis", "accent"), boxed=True
            )
    if MEANS.is_on(context.scene):
        for mean, c in zip(scatter.means, classes, strict=True):
            yield from mean_marks(mean, c)


def _axis(context: CanvasContext) -> tuple[AxisProjection, Floats] | None:
    """Return the projection on show, and the two ends of its axis in the frame."""
    if not context.can(Projects):
        return None
    projection = AxisProjection.chosen(context.scene, context.analysis)
    centre = context.analysis.scatter.centre
    ends = visible_part(line_along(projection.direction, centre), context.frame.extent)
    return None if ends is None else (projection, ends[np.argsort(ends @ projection.direction)])


def _projected(projection: AxisProjection, context: CanvasContext) -> Iterator[Mark]:
    training, w = context.analysis.sample.training, projection.direction
    centre, frame = context.analysis.scatter.centre, context.frame
    few = thinning(len(training.y), _MOST_DROPS)
    feet, y = centre + np.outer(projection.places[few], w), training.y[few]
    for c in training.classes.tolist():
        yield Lines(
            segments(training.X[few][y == c], feet[y == c]), c, 1, 0.3, meaning="projection"
        )
        yield Markers(feet[y == c], (Symbol(c, 3, c),), meaning="projected point")
    if isinstance(model := projection.model, LinearClassifier) and len(model.classes) == 2:
        cut = centre - w * model.weights[1] / model.weights[0]
        if (ends := visible_part(line_along(across(w), cut), frame.extent)) is not None:
            yield Lines(ends, "accent", 1.6, dashed=True, meaning="its threshold")
            yield Label(
                ends[0] + 0.1 * (ends[1] - ends[0]), plain("its threshold", "accent"), boxed=True
            )


def _histograms(context: CanvasContext) -> Iterator[Mark]:
    """Draw the histograms on one side of the axis, so that classes which mix overlap."""
    if found := _axis(context):
        (edges, counts), w, frame = found[0].histograms(), found[0].direction, context.frame
        up = across(w) if w[0] >= 0 else -across(w)
        rise = step_along(up, _HISTOGRAM_HEIGHT * frame.height, frame) / counts.max()
        for c, own in zip(context.analysis.sample.training.classes.tolist(), counts, strict=True):
            outline = steps_of(edges, own) @ np.array([w, rise])
            yield from histogram(context.analysis.scatter.centre + outline, c)


def steps_of(edges: Floats, counts: Floats) -> Floats:
    return np.column_stack([edges.repeat(2), np.r_[0, counts.repeat(2), 0]])


def histogram(outline: Floats, class_number: int) -> Iterator[Mark]:
    yield Area(outline, class_number, 0.4, meaning="their histogram")
    yield Lines(outline, class_number, 1.3)


def axis_handles(context: CanvasContext) -> Iterator[Handle]:
    if axis := _axis(context):
        centre, (start, end) = context.analysis.scatter.centre, axis[1]

        def turn(scene: Scene, place: Floats) -> Scene:
            x, y = place - centre
            return edits.set_overlays(scene, direction=float(np.degrees(np.arctan2(y, x))))

        yield Handle(start + 0.92 * (end - start), turn)


MEANS = Layer(
    "means",
    "Means and axis",
    "N",
    "The class means and the projection axis",
    applies=model_can(Projects, with_terms=False),
    is_implied=lambda scene: scene.overlays.direction is not None,
    compute=scatter_of,
    depth=61,
    marks=_means_and_axis,
    handles=axis_handles,
)
HISTOGRAMS = Layer(
    "histograms",
    "Histograms",
    help="Each class's histogram on the projection axis",
    applies=lambda scene: MEANS.applies(scene) and scene.overlays.direction is not None,
    compute=scatter_of,
    depth=59,
    marks=_histograms,
)
ELLIPSES = Layer(
    "ellipses",
    "Covariance ellipses",
    "J",
    "At one and two deviations",
    on=False,
    applies=MEANS.applies,
    compute=scatter_of,
    depth=60,
    marks=_ellipses,
)
