"""The margins and the support vectors that hold them."""

from collections.abc import Iterator

from algorithms.arrays import Floats
from algorithms.models.abilities import HasMargins, ScoresGrids
from algorithms.regions.contours import contours, on_lattice
from algorithms.regions.grid import Grid
from gui.core.analysis.analysis import Analysis

from ..picture import Lines, Mark, Markers, Symbol
from .context import CanvasContext
from .layer import Layer, model_can


def _margins(analysis: Analysis) -> Floats | None:
    fitted, core = analysis.fitted, analysis.model
    if not (fitted and isinstance(core, HasMargins) and len(fitted.core.classes) == 2):
        return None

    def scores(xs: Floats, ys: Floats) -> Floats:
        if isinstance(core, ScoresGrids) and not fitted.terms:
            grid = fitted.model_grid(Grid(xs, ys))
            return next(core.pairwise_scores(grid.xs, grid.ys))[2]
        return on_lattice(lambda Q: core.margin_scores(fitted.features(Q)))(xs, ys)

    return contours(scores, analysis.frame.extent, [-1, 1], 120)


def _support_vectors(context: CanvasContext) -> Iterator[Mark]:
    sample = context.analysis.sample
    if context.model and isinstance(core := context.fitted.core, HasMargins):
        ring = Symbol("accent", 7.5 if len(sample.y) < 500 else 4, hollow=True, line=1.8)
        yield Markers(sample.training.X[core.support_rows()], (ring,))


MARGINS = Layer(
    "margins",
    "Margins",
    "Shift+M",
    "The margins and the support vectors",
    applies=model_can(HasMargins),
    compute=_margins,
    depth=20,
    lines=lambda points: Lines(points, "ink", 1.3, dashed=True),
    marks=_support_vectors,
)
