"""The pyqtgraph items that show a picture: a view box, the regions and the other marks."""

from dataclasses import replace

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QTransform

from gui.core.document.view import Frame
from gui.core.pictures.drawing import Element, TextBox, draw_element
from gui.core.pictures.picture import Label, Regions
from gui.core.pictures.typesetting import Typesetter

from .plates import PlateCache
from .surface import MOST_PIXELS, QtSurface, coloured_regions


class FrameViewBox(pg.ViewBox):  # type: ignore[misc]
    """A view box whose range is a frame's extent. The mouse is left to the widget around it."""

    def __init__(self) -> None:
        super().__init__(enableMouse=False, enableMenu=False)
        self.frame, self.bounds = Frame((0, 1, 0, 1), 1, 1), self.viewRect()
        self.setFlag(self.GraphicsItemFlag.ItemClipsChildrenToShape, False)  # the widget clips
        self.setFlag(self.GraphicsItemFlag.ItemHasNoContents)  # no border is painted
        self.sigRangeChanged.connect(self._follow_range)

    def show_frame(self, frame: Frame, zoom: float) -> None:
        """Take the frame's extent as the range, and its size times `zoom` as the size."""
        self.resize(frame.width * zoom, frame.height * zoom)
        if frame != self.frame:
            self.setRange(xRange=frame.extent[:2], yRange=frame.extent[2:], padding=0)
            self.frame = frame

    def _follow_range(self) -> None:
        across, up = self.viewRange()
        self.frame = replace(self.frame, extent=(*across, *up))
        self.bounds = self.viewRect()  # every item asks for it at every paint


class RegionItem(pg.ImageItem):  # type: ignore[misc]
    """The image of the regions, placed in the data's coordinates to move with the view.

    The image is coloured here, which takes a third of the time of ImageItem's lookup table.
    """

    def __init__(self, surface: QtSurface) -> None:
        super().__init__(axisOrder="row-major")
        self._surface = surface
        self._shown: object = None

    def show_elements(self, elements: list[Element]) -> None:
        """Take one `Regions` mark, and colour its image unless that is shown already."""
        (regions,) = elements
        assert isinstance(regions, Regions)
        shown = regions.region_image, regions.filled, regions.outlined, self._surface.colours
        if shown != self._shown:
            self._shown = shown
            x0, x1, y0, y1 = regions.region_image.extent
            self.setImage(regions.region_image.image[::-1], autoLevels=False)
            self.setRect(x0, y1, x1 - x0, y0 - y1)
            self.qimage = coloured_regions(*shown)

    def paint(self, painter: QPainter, *options: object) -> None:
        ratio = painter.device().devicePixelRatioF()
        box = np.multiply(painter.transform().mapRect(self.boundingRect()).getCoords(), ratio)
        if np.abs(box - (0, 0, self.width(), self.height())).max() < 0.51:
            # The image was made for this view: rounding in the transform must not resample it.
            painter.setTransform(QTransform.fromScale(1 / ratio, 1 / ratio))
        if np.abs(box).max() < MOST_PIXELS:
            painter.drawImage(0, 0, self.qimage)


class MarkItem(pg.GraphicsObject):  # type: ignore[misc]
    """Marks and text boxes, drawn in their order where the view box's range puts them.

    Places become pixels in NumPy and not in the painter's transform, which would stretch pens,
    symbols and text, and which Qt cannot invert beyond a scale of 10¹².
    """

    def __init__(self, surface: QtSurface) -> None:
        super().__init__()
        self._surface, self._setter = surface, Typesetter(surface)
        self._plates = PlateCache(surface)

    def show_elements(self, elements: list[Element]) -> None:
        """Take the elements that the next paint draws."""
        self.elements = elements

    def boundingRect(self) -> QRectF:
        return box.bounds if (box := self.getViewBox()) else QRectF()

    def paint(self, painter: QPainter, *options: object) -> None:
        frame = self.getViewBox().frame
        painter.setTransform(QTransform())
        self._surface.begin(painter, frame)
        self._plates.begin()
        for element in self.elements:
            if isinstance(element, TextBox):
                self._plates.draw(element)
            elif isinstance(element, Label) and element.boxed:
                if box := TextBox.of(element, frame, self._setter):
                    self._plates.draw(box)
            else:
                draw_element(element, frame, self._setter)
