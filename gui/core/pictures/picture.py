"""A picture is marks on axes. Places are in the data's units; sizes and widths are in pixels."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from algorithms.arrays import Extent, Floats, Indices
from gui.core.analysis.region_image import RegionImage
from gui.core.document.figure_style import FigureStyle
from gui.core.document.view import Frame

from .axes import Axis, axis
from .palette import SHAPES, Colour, Palette, Shape
from .text import Rich

Margins = tuple[int, int, int, int]  # left, top, right, bottom

# Multiples of four are whole device pixels at 125%, 150% and 175% too.
AXIS_MARGINS: Margins = (64, 8, 12, 48)
CAPTIONED_MARGINS: Margins = (64, 52, 12, 48)
CARD_MARGINS: Margins = (64, 8, 8, 44)
BARE_MARGIN = 8  # no wider, and an exported axis has ticks but no numbers and no name
NO_MARGINS: Margins = (0, 0, 0, 0)


def thinning(count: int, most: int) -> slice:
    """Return a slice that picks at most `most` evenly spaced rows out of `count`."""
    return slice(None, None, count // most + 1)


@dataclass(frozen=True, eq=False)
class Regions:
    region_image: RegionImage
    filled: bool = True
    outlined: bool = True


@dataclass(frozen=True, eq=False)
class Lines:
    points: Floats  # a row of NaN ends a line
    colour: Colour = "ink"
    width: float = 1
    opacity: float = 1
    dashed: bool = False
    name: str = ""  # of the series, among a plot's numbers
    meaning: str = ""  # for the legend


@dataclass(frozen=True, eq=False)
class Area:
    corners: Floats
    colour: Colour = "ink"
    opacity: float = 1
    meaning: str = ""  # for the legend


@dataclass(frozen=True)
class Symbol:
    colour: Colour
    radius: float
    shape: Shape = "circle"
    hollow: bool = False  # with a class's marker, this means a test point
    line: float = 1.6  # the width of a hollow symbol's outline
    opacity: float = 1

    @property
    def rim(self) -> float:
        """The width of the paper-coloured edge that keeps overlapping symbols apart."""
        is_solid = self.shape in SHAPES and not self.hollow and self.opacity == 1
        return 0.9 if self.radius > 3 and is_solid else 0

    def resolved(self, colours: Palette) -> "Symbol":
        """Return the symbol as it is drawn, with a shape's name or a character as its shape."""
        if isinstance(self.shape, str):
            return self
        marker = colours.marker(self.shape)
        if colours.has_solid_markers:
            return replace(self, shape=marker)
        # Hollow now tells classes apart, so test points are pale instead.
        shape, opacity = marker.removeprefix("hollow-"), self.opacity * (0.4 if self.hollow else 1)
        line = min(self.line, self.radius / 3)
        return replace(self, shape=shape, hollow=shape != marker, line=line, opacity=opacity)


@dataclass(frozen=True, eq=False)
class Markers:
    """Symbols at points. `which` picks each point's symbol, and later points lie on top."""

    points: Floats
    symbols: tuple[Symbol, ...]
    which: Indices | None = None
    name: str = ""  # lets the screen keep what has not changed since the last such mark
    meaning: str = ""  # for the legend
    are_data: bool = False  # then labels keep clear of them, however many they are

    def at_most(self, count: int) -> "Markers":
        few = thinning(len(self.points), count)
        which = None if self.which is None else self.which[few]
        return replace(self, points=self.points[few], which=which)


@dataclass(frozen=True, eq=False)
class Arrow:
    start: Floats
    end: Floats
    colour: Colour = "ink"
    width: float = 2


@dataclass(frozen=True, eq=False)
class Label:
    place: Floats
    text: Rich
    anchor: tuple[float, float] = (0.5, 0.5)  # of the text's box: (0, 0) is its top left
    offset: tuple[float, float] = (0, 0)
    boxed: bool = False
    gives_way: bool = False  # whether it moves aside rather than cover a point or a label


@dataclass(frozen=True, eq=False)
class Raster:
    """An image of levels from 0 to 1, top row first: grey, or heat that is blank at a half."""

    levels: Floats
    box: Extent
    heat: bool = False


Mark = Raster | Regions | Lines | Area | Markers | Arrow | Label


@dataclass(frozen=True, eq=False)
class Picture:
    frame: Frame
    marks: Sequence[Mark]
    axis_names: tuple[str, str] | None = None  # None for a diagram without axes
    legend: Sequence[Rich] = ()
    notice: Rich = ()  # a sentence over the middle of the top edge
    legend_corner: tuple[float, float] | None = None  # (0, 0) is the top left; None the emptiest
    margins: Margins = AXIS_MARGINS
    ticks: tuple[tuple[float, str], ...] = ()  # across, where they are not numbers on a scale
    ticks_up: tuple[tuple[float, str], ...] = ()
    footnote: Sequence[Rich] = ()  # lines in a bottom corner
    style: FigureStyle = field(default_factory=FigureStyle)  # of an exported canvas
    keep_clear: Floats | None = None  # the pixels that the legend should not hide

    @property
    def size(self) -> tuple[float, float]:
        left, top, right, bottom = self.margins
        return left + self.frame.width + right, top + self.frame.height + bottom

    def axes(self) -> list[Axis]:
        """Return the horizontal and the vertical axis, if the picture has axes."""
        x0, x1, y0, y1 = self.frame.extent
        across, up = self.style.tick_step or (0, 0)
        spans = (x0, x1, self.frame.width, across), (y0, y1, self.frame.height, up)
        found = [
            axis(name, *span) for name, span in zip(self.axis_names or (), spans, strict=False)
        ]
        own = zip(found, (self.ticks, self.ticks_up), strict=False)
        return [replace(it, ticks=ticks) if ticks else it for it, ticks in own]
