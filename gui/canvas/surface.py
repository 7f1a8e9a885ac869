"""Draws marks and text with a QPainter, for the items of a plot, for sheets and for thumbnails."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import lru_cache

import numpy as np
from pyqtgraph.functions import arrayToQPath, create_qpolygonf, ndarray_from_qpolygonf
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QPen, qRgb

from algorithms.arrays import Extent, Floats
from algorithms.geometry.lines import joined
from gui.core.analysis.region_image import RegionImage
from gui.core.document.view import Frame
from gui.core.pictures.palette import Colour, Palette
from gui.core.pictures.picture import Area, Lines, Markers
from gui.core.pictures.surface import font_size
from gui.core.pictures.text import Run
from gui.core.pictures.tints import raster_colours, tinted

from .markers import MarkerCache, atlas_for

_CACHE_FROM = 2500  # markers; with fewer, drawing them all is as quick as finding what changed
MOST_PIXELS = 3e4  # Qt's fixed-point arithmetic fails beyond about this

_qcolor = lru_cache(maxsize=256)(QColor)


class QtSurface:
    """The `Surface` that draws with a QPainter, between `begin` and the painter's end.

    A surface is kept from paint to paint for its marker caches. Measuring text needs no painter.
    """

    is_serif = False

    painter: QPainter
    ratio: float  # device pixels to a pixel of the picture

    def __init__(self, colours: Palette) -> None:
        self.colours = colours
        self.zoom = 1.0  # everything is drawn this much larger, as on a slide
        self.unfinished = False  # set when markers are left for the next paint
        self._caches: dict[str, MarkerCache] = {}
        self._segments = PrimitiveArray(QLineF, 4)

    def begin(self, painter: QPainter, frame: Frame) -> None:
        self.painter, self._frame = painter, frame
        self.ratio = painter.device().devicePixelRatioF() * self.zoom
        painter.scale(self.zoom, self.zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)  # as in exports

    def regions(
        self, region_image: RegionImage, frame: Frame, filled: bool, hairline: bool
    ) -> None:
        image = coloured_regions(region_image, filled, hairline, self.colours)
        self._draw_image(image, region_image.extent)

    def lines(self, mark: Lines) -> None:
        ends = np.concatenate([mark.points[:-1], mark.points[1:]], axis=1)
        if not np.abs(ends).max(initial=0) < MOST_PIXELS / 8:  # or is NaN
            ends = self._trimmed(ends.compress(~np.isnan(ends[:, 0] + ends[:, 2]), axis=0))
        if len(ends) == 0:
            return
        pen = QPen(self._colour(mark.colour, mark.opacity), mark.width)
        if mark.dashed:
            pen.setDashPattern([4, 3])
        if mark.dashed or mark.opacity < 1:  # overlapping caps would show
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if mark.dashed and len(ends) > 8 and np.nanmax(np.abs(mark.points)) < MOST_PIXELS:
            self.painter.strokePath(arrayToQPath(*mark.points.T, connect="finite"), pen)
            return
        # Separate segments are drawn many times faster than a path with joins.
        self._segments.resize(len(ends))
        self._segments.ndarray()[:] = ends
        self.painter.setPen(pen)
        self.painter.drawLines(*self._segments.drawargs())

    def area(self, mark: Area) -> None:
        if len(mark.corners) < 3:
            return
        polygon = create_qpolygonf(len(mark.corners))
        ndarray_from_qpolygonf(polygon)[:] = mark.corners
        self.painter.setPen(Qt.PenStyle.NoPen)
        self.painter.setBrush(self._colour(mark.colour, mark.opacity))
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, bool(mark.opacity > 0.2))
        self.painter.drawPolygon(polygon)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def glyphs(self, outlines: Sequence[Floats], colour: Colour) -> None:
        path = arrayToQPath(*joined(outlines).T, connect="finite") if outlines else QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        self.painter.fillPath(path, self._colour(colour))

    def markers(self, mark: Markers) -> None:
        if len(mark.points) == 0:
            return
        atlas = atlas_for(mark.symbols, self.colours, self.ratio)
        pixels = np.floor(mark.points * self.ratio)
        which = np.zeros(len(pixels), np.intp) if mark.which is None else mark.which
        if len(pixels) > _CACHE_FROM or not np.abs(pixels).max() < MOST_PIXELS:  # or is NaN
            (height, width), reach, (x, y) = self._frame.shape, atlas.side // 2, pixels.T
            visible = (x >= -reach) & (x < width + reach) & (y >= -reach) & (y < height + reach)
            pixels, which = pixels.compress(visible, axis=0), which[visible]
        if mark.name and len(mark.points) > _CACHE_FROM:
            cache = self._caches.get(mark.name) or MarkerCache(atlas, self._frame)
            cache = self._caches[mark.name] = cache.updated(atlas, self._frame, pixels, which)
            self.unfinished |= cache.pending is not None
            self._draw_image(cache.pixmap.toImage(), cache.frame.extent)
        else:
            self._caches.pop(mark.name, None)
            with self.unscaled(self.ratio):
                atlas.draw(self.painter, pixels, which)

    def raster(
        self, levels: Floats, heat: bool, x: float, y: float, width: float, height: float
    ) -> None:
        rgb, (rows, columns) = raster_colours(levels, heat, self.colours), levels.shape
        image = QImage(rgb.data, columns, rows, 3 * columns, QImage.Format.Format_RGB888)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, bool(columns > width))
        self.painter.drawImage(QRectF(x, y, width, height), image)
        self.painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform, False)

    def plate(self, x: float, y: float, width: float, height: float, edge: Colour) -> None:
        self.painter.setPen(Qt.PenStyle.NoPen if edge == "paper" else self._colour(edge))
        self.painter.setBrush(self._colour("paper", 0.88))
        box = QRectF(int(x) + 0.5, int(y) + 0.5, round(width), round(height))
        self.painter.drawRoundedRect(box, 5, 5)

    def text(self, x: float, baseline: float, run: Run) -> None:
        self.painter.setFont(_font(*self._face(run)))
        self.painter.setPen(self._colour(run.colour))
        # Zoomed text has a larger font, and not a stretched one.
        with self.unscaled(self.zoom):
            self.painter.drawText(QPointF(x * self.zoom, baseline * self.zoom), run.text)

    def text_width(self, run: Run) -> float:
        return _text_width(run.text, *self._face(run)) / self.zoom

    def _face(self, run: Run) -> tuple[int, bool, bool, bool]:
        return max(round(font_size(run) * self.zoom), 1), run.bold, run.italic, run.is_code

    def _colour(self, colour: Colour, opacity: float = 1) -> QColor:
        return _qcolor(*self.colours.rgb(colour), round(255 * opacity))

    def unscaled(self, scale: float) -> AbstractContextManager[None]:
        """Return a context in which everything is drawn `scale` times smaller."""
        return nullcontext() if scale == 1 else self._shrunk(scale)

    @contextmanager
    def _shrunk(self, scale: float) -> Iterator[None]:
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.scale(1 / scale, 1 / scale)
        yield
        self.painter.restore()

    def _draw_image(self, image: QImage, extent: Extent) -> None:
        """Draw an image of an extent, moved and stretched if the frame shows another extent."""
        with self.unscaled(self.ratio):
            if (extent, (image.height(), image.width())) == (self._frame.extent, self._frame.shape):
                self.painter.drawImage(0, 0, image)
                return
            x0, x1, y0, y1 = extent
            box = self._frame.to_pixels(np.array([[x0, y1], [x1, y0]])) * self.ratio
            if np.abs(box).max() < MOST_PIXELS:
                self.painter.drawImage(QRectF(QPointF(*box[0]), QPointF(*box[1])), image)

    def _trimmed(self, ends: Floats) -> Floats:
        """Return the segments, cut to a box round the picture if any segment reaches far out."""
        if np.abs(ends).max(initial=0) < MOST_PIXELS / 8:
            return ends
        start, span = ends[:, :2], ends[:, 2:] - ends[:, :2]
        span[span == 0] = 1e-30
        size = np.array([self._frame.width, self._frame.height])
        crossings = np.stack([-50 - start, size + 50 - start]) / span
        enter = crossings.min(axis=0).max(axis=1).clip(min=0)[:, None]
        leave = crossings.max(axis=0).min(axis=1).clip(max=1)[:, None]
        trimmed = np.hstack([start + enter * span, start + leave * span])
        return trimmed.compress((enter < leave)[:, 0], axis=0)


def coloured_regions(
    region_image: RegionImage, filled: bool, hairline: bool, colours: Palette
) -> QImage:
    """Return the regions in their colours, with the edge pixels darkened for a `hairline`."""
    pixels, tints = tinted(region_image, colours)
    table = tints if filled else [colours.rgb("paper")] * len(tints)
    if hairline and region_image.edges is not None:
        pixels = np.maximum(pixels, region_image.edges.view(np.uint8) * np.uint8(len(table)))
    pixels, (height, width) = np.ascontiguousarray(pixels[::-1]), pixels.shape
    image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
    image.setColorTable([qRgb(*rgb) for rgb in (*table, colours.rgb("muted"))])
    return image.convertToFormat(QImage.Format.Format_RGB32)  # twice as quick as painting it


@lru_cache(maxsize=64)
def _font(size: int, bold: bool, italic: bool, is_code: bool) -> QFont:
    font = QFont()
    if is_code:
        font.setFamilies(["DejaVu Sans Mono", "Menlo", "Consolas", "monospace"])
        font.setStyleHint(QFont.StyleHint.Monospace)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setItalic(italic)
    return font


@lru_cache(maxsize=4096)
def _text_width(text: str, size: int, bold: bool, italic: bool, is_code: bool) -> float:
    return QFontMetricsF(_font(size, bold, italic, is_code)).horizontalAdvance(text)
