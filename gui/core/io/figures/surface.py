"""The renderer for files: matplotlib, all in vectors."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure
from matplotlib.image import BboxImage
from matplotlib.lines import Line2D
from matplotlib.patches import FancyBboxPatch, PathPatch, Polygon
from matplotlib.path import Path
from matplotlib.text import Text
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, Bbox, TransformedBbox

from algorithms.arrays import Floats
from algorithms.geometry.lines import cut_polygon
from gui.core.analysis.region_image import RegionImage
from gui.core.document.class_style import ClassStyles
from gui.core.document.view import Frame
from gui.core.pictures.direction import from_left_to_right, with_levels
from gui.core.pictures.palette import LETTER_SIZE, SHAPES, Colour, Palette
from gui.core.pictures.picture import Area, Lines, Markers
from gui.core.pictures.surface import font_size
from gui.core.pictures.text import Run
from gui.core.pictures.tints import raster_colours, tinted

from . import fonts
from .outlines import region_paths
from .styles import FONT_SCALE


class FigureSurface:
    """Draws a picture's marks and text as the artists of a matplotlib figure."""

    def __init__(
        self, figure: Figure, colours: Palette, points_a_pixel: float, serif: bool = False
    ) -> None:
        self.is_serif = serif
        self._figure, self._colours, self._page_pt = figure, colours, points_a_pixel
        self.move_to(0, 0)

    def use_styles(self, styles: ClassStyles) -> None:
        """Draw the classes in these styles from now on."""
        self._colours = self._colours.with_styles(styles)

    def move_to(
        self,
        x: float,
        y: float,
        zoom: float = 1,
        clip: tuple[float, float] | None = None,
        turn: float = 0,
    ) -> None:
        """Put the origin at pixel (x, y) of the page, and scale and turn what follows."""
        self._turn = turn
        self._pt, inch = self._page_pt * zoom, self._page_pt / 72
        to_inches = Affine2D().scale(zoom).rotate_deg(-turn).translate(x, y).scale(inch, -inch)
        to_inches.translate(0, self._figure.get_figheight())
        self._transform = to_inches + self._figure.dpi_scale_trans
        self._clip = clip and self._box(0, 0, *clip)

    def regions(
        self, region_image: RegionImage, frame: Frame, filled: bool, hairline: bool
    ) -> None:
        image, tints = tinted(region_image, self._colours)
        for number, path in region_paths(image, frame):
            # The thin outline hides the ground, which would show between smoothed edges.
            colour, outline = tuple(np.divide(tints[number], 255)), 0.5 * self._pt
            self._add(PathPatch(path, color=colour, lw=outline, joinstyle="bevel", snap=False))

    def lines(self, mark: Lines) -> None:
        x, y = mark.points.T
        line = Line2D(x, y, linewidth=mark.width * self._pt, color=self._colours.hex(mark.colour))
        cap = "round" if mark.opacity == 1 else "butt"  # as on screen
        line.set(alpha=mark.opacity, solid_capstyle=cap, solid_joinstyle="round", snap=False)
        if mark.dashed:
            line.set_linestyle((0, (4, 3)))
        self._add(line)

    def area(self, mark: Area) -> None:
        colour = self._colours.hex(mark.colour)
        corners = cut_polygon(mark.corners, _CLIP_BOUNDS)
        if len(corners) > 2:
            self._add(Polygon(corners, facecolor=colour, alpha=mark.opacity, linewidth=0))

    def glyphs(self, outlines: Sequence[Floats], colour: Colour) -> None:
        path = Path.make_compound_path(*(Path(ring, closed=True) for ring in outlines))
        self._add(PathPatch(path, facecolor=self._colours.hex(colour), linewidth=0, snap=False))

    def markers(self, mark: Markers) -> None:
        which = np.zeros(len(mark.points), int) if mark.which is None else mark.which
        # In slices, so that in a crowd no class lies wholly on top of another.
        slices = 1 if len(mark.symbols) == 1 else min(len(which) // 200 + 1, 20)
        for rows in np.array_split(np.arange(len(which)), slices):
            for index in np.unique(which[rows]):
                symbol = mark.symbols[index].resolved(self._colours)
                colour = self._colours.hex(symbol.colour), symbol.opacity
                shape, scale = marker_of(str(symbol.shape))
                size = 2 * symbol.radius * self._pt * scale
                x, y = mark.points[rows[which[rows] == index]].T
                line = Line2D(x, y, linestyle="none", marker=shape, markersize=size, snap=False)
                line.set_markerfacecolor("none" if symbol.hollow else colour)
                line.set_markeredgecolor(colour if symbol.hollow else self._colours.hex("paper"))
                line.set_markeredgewidth((symbol.line if symbol.hollow else symbol.rim) * self._pt)
                self._add(line)

    def raster(
        self, levels: Floats, heat: bool, x: float, y: float, width: float, height: float
    ) -> None:
        self.image(raster_colours(levels, heat, self._colours), x, y, width, height)

    def image(self, rgb: np.ndarray, x: float, y: float, width: float, height: float) -> None:
        image = BboxImage(self._box(x, y, width, height), interpolation="auto", resample=True)
        image.set_data(rgb)
        self._add(image)

    def plate(self, x: float, y: float, width: float, height: float, edge: Colour) -> None:
        box = FancyBboxPatch((x, y), width, height, "round,pad=0,rounding_size=5")
        box.set_facecolor((self._colours.hex("paper"), 0.88))
        box.set(edgecolor=self._colours.hex(edge), linewidth=0 if edge == "paper" else self._pt)
        self._add(box)

    def text(self, x: float, baseline: float, run: Run) -> None:
        # A piece for each direction: in a PDF, matplotlib misplaces what follows an isolate.
        for stretch in from_left_to_right(with_levels((run,))):
            assert isinstance(stretch, Run)
            for text in fonts.pieces(stretch.text.translate(_NO_ISOLATES), self.is_serif):
                self._write(x, baseline, piece := replace(stretch, text=text))
                x += self.text_width(piece)

    def _write(self, x: float, baseline: float, run: Run) -> None:
        text = Text(x, baseline, run.text, color=self._colours.hex(run.colour), parse_math=False)
        text.set_fontproperties(
            fonts.font(run.text, run.bold, run.italic, self.is_serif, run.is_code)
        )
        text.set_fontsize(font_size(run) * FONT_SCALE * self._pt)
        text.set(rotation=self._turn, rotation_mode="anchor")
        self._add(text, clipped=False)

    def text_width(self, run: Run) -> float:
        pieces = fonts.pieces(run.text, self.is_serif)
        ems = sum(
            fonts.width(piece, run.bold, run.italic, self.is_serif, run.is_code) for piece in pieces
        )
        return ems * font_size(run) * FONT_SCALE

    def _box(self, x: float, y: float, width: float, height: float) -> TransformedBbox:
        # The result keeps the signs of this size, however the transform flips it. A negative
        # height would turn an image over, and make a clip that hides everything in an SVG.
        return TransformedBbox(Bbox.from_bounds(x, y, width, height), self._transform)

    def _add(self, artist: Artist, clipped: bool = True) -> None:
        artist.set(transform=self._transform, zorder=0)  # so they are drawn in the order added
        if self._clip and clipped:
            artist.set_clip_box(self._clip)
        self._figure.add_artist(artist)


def marker_of(shape: str) -> tuple[str | Path, float]:
    """Return a shape or a character as matplotlib's marker, and the factor for its size."""
    if shape not in SHAPES:
        letter = TextPath((0, 0), shape, LETTER_SIZE, fonts.font(shape, True, False, False))
        corners = letter.vertices - letter.get_extents().get_points().mean(axis=0)
        corners[letter.codes == Path.CLOSEPOLY] = 0
        return Path(corners, letter.codes), float(np.abs(corners).max())
    if (outline := SHAPES[shape]) is None:
        return "o", 1
    path = Path(np.vstack([outline, outline[:1]]) * [1, -1], closed=True)
    return path, float(np.abs(outline).max())  # matplotlib scales a path to a unit box


_NO_ISOLATES = dict.fromkeys(range(0x2066, 0x206A))
# matplotlib cuts lines to the page, but not areas, and viewers fail on corners much farther out.
_CLIP_BOUNDS = np.array([[1, 0, 5e3], [-1, 0, 5e3], [0, 1, 5e3], [0, -1, 5e3]])
