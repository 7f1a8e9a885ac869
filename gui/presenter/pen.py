"""A pen for the moment, whose strokes lie over the whole slide and are never saved."""

from itertools import pairwise

from PySide6.QtCore import QPointF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from gui import theme

_WIDTH = 1 / 170  # of the slide's height


class Pen(QWidget):
    """A layer that draws strokes with the mouse while it is on. The right button erases them."""

    switched = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.strokes: list[list[QPointF]] = []
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setAccessibleName("Pen")
        self.switch(False)

    def switch(self, on: bool) -> None:
        self.is_on = on
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not on)
        self.setVisible(on or bool(self.strokes))
        self.switched.emit()

    def erase(self) -> None:
        self.strokes = []
        self.setVisible(self.is_on)
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.RightButton:
            self.erase()
        elif event.button() == Qt.MouseButton.LeftButton:
            self.strokes.append([event.position(), event.position() + QPointF(0.1, 0)])  # a dot
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.strokes and event.buttons() & Qt.MouseButton.LeftButton:
            self.strokes[-1].append(event.position())
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pen = QPen(QColor(theme.palette().hex("alert")), _WIDTH * self.height())
        pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for stroke in self.strokes:
                path = QPainterPath(stroke[0])
                for place, following in pairwise(stroke):
                    path.quadTo(place, (place + following) / 2)  # hides pixel steps
                path.lineTo(stroke[-1])
                painter.strokePath(path, pen)
