"""Each class's convex hull."""

from collections.abc import Iterator

from gui.core.analysis.hulls import Hulls

from ..picture import Area, Lines, Mark, Markers, Symbol
from .context import closed
from .layer import Layer
from .regions import REGIONS


def hull_marks(hulls: Hulls, filled: bool = True) -> Iterator[Mark]:
    # With many classes the overlaps would only pile up into one dark patch.
    for shared in hulls.overlaps.values() if len(hulls.overlaps) <= 15 else ():
        if len(shared) > 2:
            yield Area(shared, "ink", 0.11 / len(hulls.overlaps) ** 0.5, meaning="hulls overlap")
        elif len(shared) == 2:
            yield Lines(shared, "ink", 8, 0.25, meaning="hulls overlap")
        elif len(shared):
            yield Markers(shared, (Symbol("muted", 4),), meaning="hulls touch")
    for class_number, corners in hulls.corners.items():
        if filled and len(corners) > 2:
            yield Area(corners, class_number, 0.15)
        if len(corners) > 1:
            width = 2.2 if filled else 1.3
            yield Lines(closed(corners), class_number, width, meaning="convex hull")


HULLS = Layer(
    "hulls",
    "Convex hulls",
    "H",
    "Each class's convex hull; overlaps are shaded",
    depth=-10,
    marks=lambda context: hull_marks(context.analysis.hulls, not REGIONS.is_on(context.scene)),
)
