"""Widgets that show a picture as a pyqtgraph scene, or a sheet of typeset text."""

import time
from html import escape
from itertools import chain, groupby, zip_longest

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QFont, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from algorithms.arrays import Floats
from gui import theme
from gui.core.document.view import Frame
from gui.core.pictures.axes import Axis
from gui.core.pictures.drawing import elements
from gui.core.pictures.label_placement import Pair
from gui.core.pictures.palette import Palette
from gui.core.pictures.picture import AXIS_MARGINS, Margins, Picture, Regions
from gui.core.pictures.text import Rich, Sheet, as_string
from gui.core.pictures.typesetting import Typesetter

from .items import FrameViewBox, MarkItem, RegionItem
from .surface import QtSurface

_LABEL_PACE = 0.25  # seconds for which a dragged label keeps its side, so as not to flit about
_ARROWS = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -1j, Qt.Key.Key_Down: 1j}


def arrow_of(event: QKeyEvent) -> Floats | None:
    """Return an arrow key's direction in pixels, or None for any other key."""
    way = _ARROWS.get(Qt.Key(event.key()))
    return None if way is None else np.array([way.real, way.imag], float)


def zoomed(margins: Margins, zoom: float) -> Margins:
    """Return the margins times `zoom`, in multiples of four, which are whole device pixels."""
    left, top, right, bottom = (round(side * zoom / 4) * 4 for side in margins)
    return left, top, right, bottom


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """An axis that follows a view box's range, with the same ticks and name as in exports."""

    def __init__(self, side: str, view_box: pg.ViewBox) -> None:
        super().__init__(side, linkView=view_box, maxTickLength=4, tickAlpha=255)
        self.enableAutoSIPrefix(False)
        if side == "left":  # to keep the name clear of long numbers
            self.label.document().setDocumentMargin(0)
        font = QFont()
        font.setPixelSize(12)
        self.setStyle(tickFont=font, maxTickLevel=0, maxTextLevel=0, hideOverlappingLabels=False)
        self._axis: Axis | None = None
        self._label: tuple[str, Palette, float] | None = None

    def show_axis(self, axis: Axis, zoom: float) -> None:
        if self._axis != axis:
            self._axis = axis
            self.setTicks([axis.ticks])
        if self._label != (axis.name, colours := theme.palette(), zoom):
            self._label = axis.name, colours, zoom
            self.setPen(colours.hex("muted"), width=round(zoom))
            self.setTextPen(colours.hex("muted"))
            style = {"color": colours.hex("ink"), "font-size": "14px"}
            self.setLabel(escape(axis.name), **style)  # labels are always HTML
            self.resizeEvent()  # centres it


class _GraphicsView(pg.GraphicsView):  # type: ignore[misc]
    """A graphics view that leaves the mouse and the keys to its parent."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)


class _Plot(_GraphicsView):
    """The area inside the axes: a view box with items for the elements of a picture."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.picture: Picture | None = None
        self.surface, self.view_box = QtSurface(theme.palette()), FrameViewBox()
        self._items: dict[type, list[RegionItem | MarkItem]] = {RegionItem: [], MarkItem: []}
        self._label_shifts: list[Pair] = []
        self._labels_due = 0.0
        self.addItem(self.view_box)
        self.scene().setItemIndexMethod(self.scene().ItemIndexMethod.NoIndex)
        self.setCacheMode(self.CacheModeFlag.CacheNone)
        # The view box sets its transform while it is painted, which would ask for a second paint.
        self.setViewportUpdateMode(self.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)

    @property
    def unfinished(self) -> bool:
        """Whether the last paint left markers for the next."""
        return self.surface.unfinished

    def show_picture(self, picture: Picture, zoom: float, is_moving: bool) -> None:
        """Set the view box's range, and ask for a paint."""
        if not is_moving or time.monotonic() > self._labels_due:
            self._label_shifts, self._labels_due = [], time.monotonic() + _LABEL_PACE
        self.picture, self.surface.zoom = picture, zoom
        self.view_box.show_frame(picture.frame, zoom)
        self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        self.surface.unfinished, self.surface.colours = False, theme.palette_of(self)
        if self.picture:  # only now, since many pictures are replaced before they are painted
            self._fill_items(self.picture)
        super().paintEvent(event)
        if self.unfinished:
            QTimer.singleShot(1, self, self.viewport().update)

    def _fill_items(self, picture: Picture) -> None:
        """Hand the regions, and the marks around them, to items, which are used again."""
        spare = {kind: items[::-1] for kind, items in self._items.items()}
        runs = groupby(
            elements(picture, Typesetter(self.surface), self._label_shifts),
            lambda element: element if isinstance(element, Regions) else None,
        )
        for depth, (regions, run) in enumerate(runs):
            kind = RegionItem if regions else MarkItem
            item = spare[kind].pop() if spare[kind] else self._add_item(kind)
            item.show_elements(list(run))
            if item.zValue() != depth:  # setting it is slow even if nothing changes
                item.setZValue(depth)
            item.show()
        for item in chain(*spare.values()):
            item.hide()

    def _add_item(self, kind: type[RegionItem | MarkItem]) -> RegionItem | MarkItem:
        self._items[kind].append(item := kind(self.surface))
        self.view_box.addItem(item, ignoreBounds=True)
        return item


class PictureView(QWidget):
    """A widget that shows a `Picture` with pyqtgraph, and takes the mouse events itself.

    Attributes
    ----------
    picture : Picture or None
        The picture that is shown.
    plot : pyqtgraph.GraphicsView
        The area inside the axes. `plot.view_box` holds the view and the items. The axes lie in a
        second graphics view behind the plot, so that they are painted only when they change.
    """

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._margins, self._zoom = AXIS_MARGINS, 1.0
        self._backdrop, self.plot = _GraphicsView(self), _Plot(self)
        self.axes = _Axis("bottom", self.plot.view_box), _Axis("left", self.plot.view_box)
        for axis in self.axes:
            self._backdrop.addItem(axis)
        self._paper = ""

    @property
    def picture(self) -> Picture | None:
        return self.plot.picture

    def show_picture(self, picture: Picture, zoom: float = 1, is_moving: bool = False) -> None:
        """Show a picture, `zoom` times as large as its frame; `is_moving` during a drag."""
        if (self._margins, self._zoom) != (picture.margins, zoom):
            self._margins, self._zoom = picture.margins, zoom
            self._arrange()
        if self._paper != (paper := theme.palette().hex("paper")):
            self._paper = paper
            self._backdrop.setBackground(paper)
            self.plot.setBackground(paper)
        for item, axis in zip_longest(self.axes, picture.axes()):
            item.setVisible(axis is not None)
            if axis:
                item.show_axis(axis, zoom)
        self.plot.show_picture(picture, zoom, is_moving)

    def pixel_at(self, position: QPointF) -> Floats:
        """Return the picture's pixel at a position in the widget."""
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
        across, up = self.axes
        across.setHeight(height := bottom / zoom - 6)
        up.setWidth(inner.left() - 6)
        across.setGeometry(QRectF(inner.left(), inner.bottom() + 1, inner.width(), height))
        up.setGeometry(QRectF(5, inner.top(), inner.left() - 6, inner.height()))


class SheetView(QWidget):
    """A widget that shows typeset text, and is as tall as the text unless given a height."""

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
        self.surface.colours, zoom = theme.palette_of(self), self.surface.zoom
        with QPainter(self) as painter:
            frame = Frame((0, 1, 0, 1), self.width() / zoom, self.height() / zoom)
            self.surface.begin(painter, frame)
            setter = Typesetter(self.surface)
            for line, left, middle in self._placed:
                setter.draw_line(line, left, middle)

    def _lay_out(self) -> None:
        zoom = self.surface.zoom
        self._placed, height = Typesetter(self.surface).lay_out(self.sheet, self.width() / zoom)
        if self._grows:
            self.setFixedHeight(int(np.ceil(height * zoom)))
        self.update()
