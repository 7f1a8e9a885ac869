"""The last update of a stepwise run: the point that caused it, and the line as it was before."""

from collections.abc import Iterator

from ..picture import Label, Lines, Mark, Markers, Symbol
from ..text import maths
from .context import CanvasContext


def update_marks(context: CanvasContext) -> Iterator[Mark]:
    if (update := context.analysis.update) is None:
        return
    if (old := context.analysis.guides.get("before")) is not None:
        yield Lines(old, "ink", 2.2, 0.35, dashed=True)
    point = context.analysis.sample.training.X[update.row : update.row + 1]
    yield Markers(point, (Symbol("accent", 17, hollow=True, line=4),))
    yield Label(point[0], maths("*x", "accent"), (0, 1), (19, -12), boxed=True)
