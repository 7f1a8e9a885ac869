"""The regions and the boundary between them."""

from collections.abc import Iterator

from ..picture import Mark, Regions
from .context import CanvasContext
from .layer import Layer


def _marks(context: CanvasContext) -> Iterator[Mark]:
    if image := context.analysis.region_image:
        yield Regions(image, REGIONS.is_on(context.scene), BOUNDARY.is_on(context.scene))


REGIONS = Layer("regions", "Regions", "R", "Colour every pixel by the class predicted there")
BOUNDARY = Layer("boundary", "Boundary", "D", "The line along which the prediction changes")
GROUND = Layer(depth=-100, marks=_marks)  # one image serves both
