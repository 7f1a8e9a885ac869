"""What the generator knows: the Bayes boundary and error, or the true curve."""

from collections.abc import Iterator

from algorithms.arrays import Floats
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.generating import bayes_error, true_line, truth_of

from ..picture import Lines, Mark
from .context import CanvasContext
from .layer import Layer


def _truth(analysis: Analysis) -> tuple[Floats, float | None]:
    assert analysis.scene.known_recipe
    recipe = truth_of(analysis.scene.known_recipe)
    return true_line(recipe, analysis.frame.extent), bayes_error(recipe)


def _marks(context: CanvasContext) -> Iterator[Mark]:
    if TRUTH in context.analysis.computed:
        meaning = "Bayes boundary" if context.scene.pane.has_classes else "true curve"
        yield Lines(context.analysis.computed[TRUTH][0], "good", 2.4, dashed=True, meaning=meaning)


def bayes_error_of(analysis: Analysis) -> float | None:
    return analysis.computed[TRUTH][1] if TRUTH in analysis.computed else None


TRUTH = Layer(
    "truth",
    "Truth",
    "Shift+T",
    "For generated points: the Bayes boundary, or the true curve",
    applies=lambda scene: scene.known_recipe is not None,
    compute=_truth,
    depth=-40,
    marks=_marks,
)
