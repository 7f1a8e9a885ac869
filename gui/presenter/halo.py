"""A halo round the pointer."""

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

_HALO_RADIUS = 19
_HALO_COLOUR = "#f5c400"  # no class has it, and it shows on light and dark


class Halo(QWidget):
    """A ring round the pointer, hidden when the mouse rests so as to mark nothing by accident."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._hide_timer = QTimer(self, singleShot=True, interval=6000)
        self._hide_timer.timeout.connect(self.hide)
        self.hide()

    def follow(self, place: QPoint, zoom: float) -> None:
        radius = round(_HALO_RADIUS * zoom)
        self.setGeometry(place.x() - radius, place.y() - radius, 2 * radius, 2 * radius)
        if self.isHidden():
            self.show()
            self.raise_()
        self._hide_timer.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, line = QColor(_HALO_COLOUR), self.width() // 14
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(colour, line))
            colour.setAlpha(60)
            painter.setBrush(colour)
            painter.drawEllipse(self.rect().adjusted(line, line, -line, -line))
