"""Widgets that show a picture on pyqtgraph's axes, or a sheet of typeset text."""

from html import escape
from itertools import zip_longest

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from algorithms.arrays import Floats
from gui import theme
from gui.model.view import Frame
from gui.pictures.axes import Axis
from gui.pictures.drawing import draw
from gui.pictures.palette import Palette
from gui.pictures.picture import AXIS_MARGINS, Picture
from gui.pictures.text import Rich, Sheet, as_string
from gui.pictures.typesetting import Typesetter

from .surface import QtSurface


class _Axis(pg.AxisItem):  # type: ignore[misc]
    def __init__(self, side: str) -> None:
        super().__init__(side, maxTickLength=4)
        self.setStyle(tickAlpha=255)
        self.enableAutoSIPrefix(False)
        font = QFont()
        font.setPixelSize(12)
        self.setStyle(tickFont=font, maxTickLevel=0, maxTextLevel=0, hideOverlappingLabels=False)
        self._axis: Axis | None = None
        self._label: tuple[str, Palette] | None = None

    def show_axis(self, axis: Axis) -> None:
        if self._axis != axis:
            self._axis = axis
            self.setTicks([axis.ticks])
            self.setRange(axis.low, axis.high)
        if self._label != (axis.name, colours := theme.palette()):
            self._label = axis.name, colours
            self.setPen(colours.hex("muted"))
            self.setTextPen(colours.hex("muted"))
            style = {"color": colours.hex("ink"), "font-size": "14px"}
            self.setLabel(escape(axis.name), **style)  # labels are always HTML
            self.resizeEvent()  # centres it


class _Plot(QWidget):
    """The area inside the axes. It covers them up, so a new frame does not repaint them."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.picture: Picture | None = None
        self._surface = QtSurface(theme.palette())
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._surface.colours = theme.palette()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self._surface.colours.hex("paper"))
            if self.picture:
                self._surface.begin(painter, self.picture.frame)
                draw(self.picture, self._surface)
        if self.unfinished:
            QTimer.singleShot(1, self, self.update)

    @property
    def unfinished(self) -> bool:
        return self._surface.unfinished


class PictureView(QWidget):
    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._margins = AXIS_MARGINS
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

    def show_picture(self, picture: Picture) -> None:
        if self._margins != picture.margins:
            self._margins = picture.margins
            self._arrange()
        if self._paper != (paper := theme.palette().hex("paper")):
            self._paper = paper
            self._backdrop.setBackground(paper)
        for item, axis in zip_longest(self._axes, picture.axes()):
            item.setVisible(axis is not None)
            if axis:
                item.show_axis(axis)
        self.plot.picture = picture
        self.plot.update()

    def pixel_at(self, position: QPointF) -> Floats:
        """A place in this widget, in the picture's pixels."""
        return np.array([position.x() - self.plot.x(), position.y() - self.plot.y()])

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        left, top, right, bottom = self._margins
        box = self.rect().adjusted(left, top, -right, -bottom)
        box.setSize(box.size().expandedTo(QSize(8, 8)))
        self._backdrop.setGeometry(self.rect())
        self.plot.setGeometry(box)
        across, up = self._axes
        across.setHeight(bottom - 6)
        up.setWidth(left - 6)
        across.setGeometry(QRectF(left, top + box.height(), box.width(), bottom - 6))
        up.setGeometry(QRectF(6, top, left - 6, box.height()))


class SheetView(QWidget):
    """As tall as its text, unless it is given a height."""

    def __init__(self, height: int | None = None) -> None:
        super().__init__()
        self.sheet: Sheet = ()
        self._surface = QtSurface(theme.palette())
        self._placed: list[tuple[Rich, float, float]] = []
        self._grows = height is None
        self.setFixedHeight(height or 0)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)

    def show_sheet(self, sheet: Sheet) -> None:
        if sheet != self.sheet:
            self.sheet = sheet
            self.setAccessibleDescription(as_string(sheet))
            self._lay_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out()

    def paintEvent(self, event: QPaintEvent) -> None:
        self._surface.colours = theme.palette()
        with QPainter(self) as painter:
            self._surface.begin(
                painter, Frame((0, 1, 0, 1), self.width(), self.height(), self.devicePixelRatioF())
            )
            setter = Typesetter(self._surface)
            for line, left, middle in self._placed:
                setter.draw_line(line, left, middle)

    def _lay_out(self) -> None:
        self._placed, height = Typesetter(self._surface).lay_out(self.sheet, self.width())
        if self._grows:
            self.setFixedHeight(int(np.ceil(height)))
        self.update()
