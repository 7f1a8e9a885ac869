"""A moved threshold: its footnote, and a thin line at a linear model's own boundary."""

from collections.abc import Iterator

from algorithms.geometry.lines import joined, linear_boundary
from algorithms.models.linear import LinearClassifier
from gui.core.analysis.result import Fitted

from ..picture import Lines, Mark
from ..text import Rich, class_name, exact_number, plain
from .context import CanvasContext
from .layer import Layer
from .regions import BOUNDARY


def _marks(context: CanvasContext) -> Iterator[Mark]:
    model, is_drawn = context.model, BOUNDARY.is_on(context.scene)
    if is_drawn and isinstance(model, LinearClassifier) and context.fitted.threshold:
        weights = context.fitted.scaling.raw_weights(model.pairwise_weights())
        yield Lines(
            joined(linear_boundary(weights, context.frame.extent)),
            "muted",
            1.2,
            meaning="usual threshold",
        )


def _footnote(context: CanvasContext) -> Iterator[Rich]:
    if isinstance(result := context.analysis.result, Fitted) and (moved := result.threshold):
        words = plain(f"Threshold {exact_number(moved.value)} for ", "accent", True)
        yield words + class_name(context.names, moved.positive, most=16)


THRESHOLD = Layer(
    applies=lambda scene: scene.pane.threshold is not None,
    depth=-30,
    marks=_marks,
    footnote=_footnote,
)
