"""Draws text boxes quickly: a drag seldom changes their words, so their images are kept."""

from dataclasses import replace

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QPainter, QPixmap

from gui.core.document.view import Frame
from gui.core.pictures.drawing import TextBox, draw_text_box
from gui.core.pictures.typesetting import Typesetter

from .surface import QtSurface

_BORDER = 2  # pixels round a plate, for its edge


class PlateCache:
    """The images of the text boxes that this paint and the last one have drawn."""

    def __init__(self, surface: QtSurface) -> None:
        self._surface = surface
        self._images: dict[object, QPixmap] = {}
        self._earlier: dict[object, QPixmap] = {}
        self._look: object = None

    def begin(self) -> None:
        """Start a paint, after the surface has begun it."""
        look = self._surface.colours, self._surface.zoom, self._surface.ratio
        self._earlier = self._images if look == self._look else {}
        self._images, self._look = {}, look

    def draw(self, box: TextBox) -> None:
        """Draw a text box at the nearest whole device pixel."""
        key, ratio = (box.lines, box.edge), self._surface.ratio
        image = self._images[key] = self._earlier.get(key) or self._image(box)
        x, y = (round((int(it) - _BORDER) * ratio) / ratio for it in (box.x, box.y))
        with self._surface.unscaled(self._surface.zoom):
            self._surface.painter.drawPixmap(QPointF(x, y) * self._surface.zoom, image)

    def _image(self, box: TextBox) -> QPixmap:
        ratio, zoom = self._surface.ratio, self._surface.zoom
        width, height = (side + 2 * _BORDER + 1 for side in box.size)
        frame = Frame((0, 1, 0, 1), width, height, ratio)
        image = QPixmap(*frame.shape[::-1])
        image.setDevicePixelRatio(ratio / zoom)
        image.fill(Qt.GlobalColor.transparent)
        surface = QtSurface(self._surface.colours)
        surface.zoom = zoom
        with QPainter(image) as painter:
            surface.begin(painter, frame)
            draw_text_box(replace(box, x=_BORDER, y=_BORDER), Typesetter(surface))
        return image
