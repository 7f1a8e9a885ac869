"""The predicted class of each point that has no label, as a small marker on its grey disc."""

from collections.abc import Iterator

from algorithms.arrays import Floats, Indices
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.result import Fitted

from ..picture import Mark, Markers, Symbol
from .context import CanvasContext
from .layer import Layer
from .points import marker_radius


def _predicted(analysis: Analysis) -> tuple[Floats, Indices] | None:
    if not isinstance(analysis.result, Fitted):
        return None
    rows, classes = analysis.result.for_unlabelled
    return analysis.scene.points[rows], classes


def _marks(context: CanvasContext) -> Iterator[Mark]:
    if isinstance(found := context.analysis.computed.get(UNLABELLED), tuple):
        radius = 0.55 * marker_radius(len(context.scene.dataset), context.frame)
        symbols = tuple(Symbol(c, radius, c) for c in range(len(context.names)))
        yield Markers(found[0], symbols, found[1], name="unlabelled", meaning="its predicted class")


UNLABELLED = Layer(
    applies=lambda scene: scene.pane.has_classes and len(scene.dataset.unlabelled) > 0,
    compute=_predicted,
    depth=5,
    marks=_marks,
)
