"""Widgets that show a picture on pyqtgraph's axes, or a sheet of typeset text."""

from html import escape
from itertools import zip_longest

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from algorithms.arrays import Floats
from gui import theme
from gui.core.document.view import Frame
from gui.core.pictures.axes import Axis
from gui.core.pictures.drawing import draw
from gui.core.pictures.palette import Palette
from gui.core.pictures.picture import AXIS_MARGINS, Margins, Picture
from gui.core.pictures.text import Rich, Sheet, as_string
from gui.core.pictures.typesetting import Typesetter

from .surface import QtSurface

_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}


def arrow_of(event: QKeyEvent) -> Floats | None:
    """An arrow key's direction, in pixels."""
    way = _ARROWS.get(Qt.Key(event.key()))
    return None if way is None else np.array([way.real, way.imag], float)


def zoomed(margins: Margins, zoom: float) -> Margins:
    left, top, right, bottom = (round(side * zoom / 4) * 4 for side in margins)
    return left, top, right, bottom


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.setStyle(tickAlpha=255)
        self.enableAutoSIPrefix(False)
        font = QFont()
        font.setPixelSize(12)
        self.setStyle(tickFont=font, maxTickLevel=0, maxTextLevel=0, hideOverlappingLabels=False)
        self._axis: Axis | None = None
        self._label: tuple[str, Palette, float] | None = None

    def show_axis(self, axis: Axis, zoom: float) -> None:
        if self._axis != axis:
            self._axis = axis
            self.setTicks([axis.ticks])
            self.setRange(axis.low, axis.high)
        if self._label != (axis.name, colours := theme.palette(), zoom):
            self._label = axis.name, colours, zoom
            self.setPen(colours.hex("muted"), width=round(zoom))
            self.setTextPen(colours.hex("muted"))
            style = {"color": colours.hex("ink"), "font-size": "14px"}
            self.setLabel(escape(axis.name), **style)  # labels are always HTML
            self.resizeEvent()  # centres it


class _Plot(QWidget):
    """The area inside the axes. It covers them up, so a new frame does not repaint them."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.picture: Picture | None = None
        self.surface = QtSurface(theme.palette())
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        self.surface.colours = theme.palette()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.surface.colours.hex("paper"))
            if self.picture:
                self.surface.begin(painter, self.picture.frame)
                draw(self.picture, self.surface)
        if self.unfinished:
            QTimer.singleShot(1, self, self.update)

    @property
    def unfinished(self) -> bool:
        return self.surface.unfinished


class PictureView(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._margins, self._zoom = AXIS_MARGINS, 1.0
        self._backdrop = pg.GraphicsView(self, background=None)
        self._backdrop.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._backdrop.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._axes = _Axis("bottom"), _Axis("left")
        for axis in self._axes:
            self._backdrop.addItem(axis)
        self.plot = _Plot(self)
        self._paper = ""

    @property
    def picture(self) -> Picture | None:
        return self.plot.picture

    def show_picture(self, picture: Picture, zoom: float = 1) -> None:
        if (self._margins, self._zoom) != (picture.margins, zoom):
            self._margins, self._zoom = picture.margins, zoom
            self.plot.surface.zoom = zoom
            self._arrange()
        if self._paper != (paper := theme.palette().hex("paper")):
            self._paper = paper
            self._backdrop.setBackground(paper)
        for item, axis in zip_longest(self._axes, picture.axes()):
            item.setVisible(axis is not None)
            if axis:
                item.show_axis(axis, zoom)
        self.plot.picture = picture
        self.plot.update()

    def pixel_at(self, position: QPointF) -> Floats:
        """A place in this widget, in the picture's pixels."""
        return np.array(((position - self.plot.pos().toPointF()) / self._zoom).toTuple())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        left, top, right, bottom = zoomed(self._margins, zoom := self._zoom)
        box = self.rect().adjusted(left, top, -right, -bottom)
        box.setSize(box.size().expandedTo(QSize(8, 8)))
        self._backdrop.setGeometry(self.rect())
        self.plot.setGeometry(box)
        whole = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
        self._backdrop.setRange(whole, padding=0)
        inner = QRectF(*(side / zoom for side in (left, top, box.width(), box.height())))
        across, up = self._axes
        across.setHeight(bottom / zoom - 6)
        up.setWidth(inner.left() - 6)
        across.setGeometry(
            QRectF(inner.left(), inner.bottom() + 1, inner.width(), bottom / zoom - 6)
        )
        up.setGeometry(QRectF(5, inner.top(), inner.left() - 6, inner.height()))


class SheetView(QWidget):
    """As tall as its text, unless it is given a height."""

    def __init__(self, height: int | None = None) -> None:
        super().__init__()
        self.sheet: Sheet = ()
        self.surface = QtSurface(theme.palette())
        self._placed: list[tuple[Rich, float, float]] = []
        self._grows = height is None
        self.setFixedHeight(height or 0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_sheet(self, sheet: Sheet, zoom: float = 1) -> None:
        if (sheet, zoom) != (self.sheet, self.surface.zoom):
            self.sheet, self.surface.zoom = sheet, zoom
            self.setAccessibleDescription(as_string(sheet))
            self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.surface.colours = theme.palette()
        with QPainter(self) as painter:
            size = np.divide([self.width(), self.height()], zoom := self.surface.zoom).tolist()
            self.surface.begin(
                painter, Frame((0, 1, 0, 1), size[0], size[1], self.devicePixelRatioF() * zoom)
            )
            setter = Typesetter(self.surface)
            for line, left, middle in self._placed:
                setter.draw_line(line, left, middle)

    def _lay_out(self) -> None:
        zoom = self.surface.zoom
        self._placed, height = Typesetter(self.surface).lay_out(self.sheet, self.width() / zoom)
        if self._grows:
            self.setFixedHeight(int(np.ceil(height * zoom)))
        self.update()
