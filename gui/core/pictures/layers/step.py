"""The last step of a training run: the points that it turned on, and the boundary before it."""

from collections.abc import Iterator

from algorithms.arrays import Floats
from algorithms.models.abilities import VotesInRectangles
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.region_image import outline
from gui.core.document.scene import Scene

from ..picture import Label, Lines, Mark, Markers, Symbol
from ..text import maths
from .context import CanvasContext
from .layer import Layer


def _boundary_before(analysis: Analysis) -> Floats | None:
    if not (analysis.step and analysis.result and analysis.run) or analysis.run.is_gradual:
        return None
    return outline(analysis.result.at_step(analysis.position - 1), analysis.frame)


def _marks(context: CanvasContext) -> Iterator[Mark]:
    analysis = context.analysis
    if analysis.step is None:
        return
    if STEP in analysis.computed:
        yield Lines(
            analysis.computed[STEP], "ink", 2.2, 0.35, dashed=True, meaning="boundary before"
        )
    points = analysis.sample.training.X[list(analysis.step.rows)]
    yield Markers(
        points, (Symbol("accent", 17, hollow=True, line=4),), meaning="point of this step"
    )
    if len(points) == 1:
        yield Label(points[0], maths("*x", "accent"), (0, 1), (19, -12), boxed=True)


def _shows_boundary_before(scene: Scene) -> bool:
    """Return whether the last boundary is drawn. Trees show what the step added instead."""
    return scene.pane.has_classes and not scene.pane.can(VotesInRectangles)


STEP = Layer(applies=_shows_boundary_before, compute=_boundary_before, depth=90, marks=_marks)
