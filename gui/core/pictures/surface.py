"""The few things that a renderer must be able to draw. All layout is done above this, once."""

from collections.abc import Sequence
from typing import Protocol

import numpy as np

from algorithms.arrays import Floats
from gui.core.analysis.region_image import RegionImage
from gui.core.document.view import Frame

from .palette import Colour
from .picture import Area, Lines, Markers
from .text import Run

FONT_SIZE = 14


def font_size(run: Run) -> float:
    return FONT_SIZE * run.scale * (0.72 if run.rise else 1)


class Surface(Protocol):
    """The drawing operations of a renderer. Places in marks are in pixels from the top left."""

    is_serif: bool

    def regions(
        self, region_image: RegionImage, frame: Frame, filled: bool, hairline: bool
    ) -> None: ...

    def lines(self, mark: Lines) -> None: ...

    def area(self, mark: Area) -> None: ...

    def glyphs(self, outlines: Sequence[Floats], colour: Colour) -> None:
        """Fill the outlines together, so that one inside another is a hole."""

    def markers(self, mark: Markers) -> None: ...

    def raster(
        self, levels: Floats, heat: bool, x: float, y: float, width: float, height: float
    ) -> None: ...

    def plate(self, x: float, y: float, width: float, height: float, edge: Colour) -> None:
        """Draw a rounded patch of paper to lie behind text."""

    def text(self, x: float, baseline: float, run: Run) -> None: ...

    def text_width(self, run: Run) -> float: ...


def corners(x0: float, x1: float, y0: float, y1: float) -> Floats:
    """Return a rectangle as a closed line."""
    return np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1], [x0, y0]], float)
