"""The renderer for the screen."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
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

from .stamps import Crowd, stamp_for

_CROWD = 2500  # markers; with fewer, stamping them all is as quick as finding what changed
_FAR = 3e4  # pixels; Qt's fixed-point arithmetic fails beyond about this


class QtSurface:
    """Outlives a paint, to keep the crowds. Text can be measured without a painter."""

    painter: QPainter

    def __init__(self, colours: Palette) -> None:
        self.colours = colours
        self.zoom = 1.0  # everything is drawn this much larger, as on a slide
        self.unfinished = False  # whether the last paint left markers for the next
        self._crowds: dict[str, Crowd] = {}
        self._segments = PrimitiveArray(QLineF, 4)

    def begin(self, painter: QPainter, frame: Frame) -> None:
        self.painter, self._frame, self.unfinished = painter, frame, False
        self._ratio = painter.device().devicePixelRatioF() * self.zoom
        painter.scale(self.zoom, self.zoom)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setLayoutDirection(Qt.LayoutDirection.LayoutDirectionAuto)  # as in exports

    def regions(
        self, region_image: RegionImage, frame: Frame, filled: bool, hairline: bool
    ) -> None:
        numbers, tints = tinted(region_image, self.colours)
        table = [qRgb(*(tint if filled else self.colours.rgb("paper"))) for tint in tints]
        pixels = np.ascontiguousarray(numbers[::-1])
        if hairline and region_image.edges is not None:
            pixels = np.maximum(
                pixels, region_image.edges[::-1].view(np.uint8) * np.uint8(len(table))
            )
            table.append(qRgb(*self.colours.rgb("muted")))
        height, width = pixels.shape
        image = QImage(pixels.data, width, height, width, QImage.Format.Format_Indexed8)
        image.setColorTable(table)
        image = image.convertToFormat(QImage.Format.Format_RGB32)  # twice as quick as painting it
        self._paste(image, region_image.extent)

    def lines(self, mark: Lines) -> None:
        ends = np.concatenate([mark.points[:-1], mark.points[1:]], axis=1)
        ends = self._trimmed(ends.compress(~np.isnan(ends[:, 0] + ends[:, 2]), axis=0))
        if len(ends) == 0:
            return
        pen = QPen(self._colour(mark.colour, mark.opacity), mark.width)
        if mark.dashed:
            pen.setDashPattern([4, 3])
        if mark.dashed or mark.opacity < 1:  # overlapping caps would show
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        if mark.dashed and len(ends) > 8 and np.nanmax(np.abs(mark.points)) < _FAR:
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
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, mark.opacity > 0.2)
        self.painter.drawPolygon(polygon)
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def glyphs(self, outlines: Sequence[Floats], colour: Colour) -> None:
        path = arrayToQPath(*joined(outlines).T, connect="finite") if outlines else QPainterPath()
        path.setFillRule(Qt.FillRule.WindingFill)
        self.painter.fillPath(path, self._colour(colour))

    def markers(self, mark: Markers) -> None:
        if len(mark.points) == 0:
            return
        stamp = stamp_for(mark.symbols, self.colours, self._ratio)
        width, height = self._frame.width * self._ratio, self._frame.height * self._ratio
        pixels, reach = np.floor(mark.points * self._ratio), stamp.side // 2
        which = np.zeros(len(pixels), np.intp) if mark.which is None else mark.which
        x, y = pixels.T
        visible = (x >= -reach) & (x < width + reach) & (y >= -reach) & (y < height + reach)
        if not visible.all():
            pixels, which = pixels.compress(visible, axis=0), which[visible]
        if mark.name and len(mark.points) > _CROWD:
            crowd = self._crowds.get(mark.name) or Crowd(stamp, self._frame)
            crowd = self._crowds[mark.name] = crowd.showing(stamp, self._frame, pixels, which)
            self.unfinished |= crowd.draft is not None
            self._paste(crowd.sheet.toImage(), crowd.frame.extent)
        else:
            self._crowds.pop(mark.name, None)
            with self._device_pixels():
                stamp.press(self.painter, pixels, which)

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
        self.painter.save()
        self.painter.scale(1 / self.zoom, 1 / self.zoom)  # a larger font, and not a stretched one
        self.painter.setFont(_font(*self._face(run)))
        self.painter.setPen(self._colour(run.colour))
        self.painter.drawText(QPointF(x, baseline) * self.zoom, run.text)
        self.painter.restore()

    def text_width(self, run: Run) -> float:
        return _text_width(run.text, *self._face(run)) / self.zoom

    def _face(self, run: Run) -> tuple[int, bool, bool]:
        return max(round(font_size(run) * self.zoom), 1), run.bold, run.italic

    def _colour(self, colour: Colour, opacity: float = 1) -> QColor:
        return QColor(*self.colours.rgb(colour), round(255 * opacity))

    @contextmanager
    def _device_pixels(self) -> Iterator[None]:
        self.painter.save()
        self.painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        self.painter.scale(1 / self._ratio, 1 / self._ratio)
        yield
        self.painter.restore()

    def _paste(self, image: QImage, extent: Extent) -> None:
        """One made for another view is stretched, until the one for this view arrives."""
        with self._device_pixels():
            if (extent, (image.height(), image.width())) == (self._frame.extent, self._frame.shape):
                self.painter.drawImage(0, 0, image)
                return
            x0, x1, y0, y1 = extent
            box = self._frame.to_pixels(np.array([[x0, y1], [x1, y0]])) * self._ratio
            if np.abs(box).max() < _FAR:
                self.painter.drawImage(QRectF(QPointF(*box[0]), QPointF(*box[1])), image)

    def _trimmed(self, ends: Floats) -> Floats:
        """Segments cut to a box round the picture, where any of them leaves it by far."""
        if np.abs(ends).max(initial=0) < _FAR / 8:
            return ends
        start, span = ends[:, :2], ends[:, 2:] - ends[:, :2]
        span[span == 0] = 1e-30
        crossings = (
            np.stack([-50 - start, np.add([self._frame.width, self._frame.height], 50) - start])
            / span
        )
        enter = crossings.min(axis=0).max(axis=1).clip(min=0)[:, None]
        leave = crossings.max(axis=0).min(axis=1).clip(max=1)[:, None]
        return np.hstack([start + enter * span, start + leave * span]).compress(
            (enter < leave)[:, 0], 0
        )


@lru_cache(maxsize=64)
def _font(size: int, bold: bool, italic: bool) -> QFont:
    font = QFont()
    font.setPixelSize(size)
    font.setBold(bold)
    font.setItalic(italic)
    return font


@lru_cache(maxsize=4096)
def _text_width(text: str, size: int, bold: bool, italic: bool) -> float:
    return QFontMetricsF(_font(size, bold, italic)).horizontalAdvance(text)
