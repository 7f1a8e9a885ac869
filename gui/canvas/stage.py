"""Lays out one canvas for each pane, all of one size, so that the canvases share a view."""

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from gui.core.pictures.page import grid_of
from gui.core.pictures.picture import AXIS_MARGINS, CAPTIONED_MARGINS
from gui.session import Session

from .canvas import Canvas
from .views import zoomed


class Stage(QWidget):
    """The widget that holds the canvases in a grid and tells the session their size."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.canvases = session, [Canvas(session, 0, self)]
        self._count, self._slide_zoom = 1, 0.0
        self.setObjectName("stage")
        self.setAttribute(Qt.WidgetAttribute.WA_StyledBackground)
        session.rested.connect(self._follow_panes)

    def minimumSizeHint(self) -> QSize:
        return QSize(360, 240)

    def present(self, zoom: float) -> None:
        """Draw the canvases `zoom` times as large, for a slide. Zero ends the presentation."""
        if self._slide_zoom != zoom:
            self._slide_zoom = zoom
            self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self._arrange()
        return super().event(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _follow_panes(self) -> None:
        if self._count != (count := len(self.session.scene.panes)):
            self._count = count
            while len(self.canvases) < count:
                self.canvases.append(Canvas(self.session, len(self.canvases), self))
                self.canvases[-1].lower()
            self._arrange()

    def _arrange(self) -> None:
        zoom = self._slide_zoom or 1
        columns, rows = grid_of(self._count, self.width() / zoom, self.height() / zoom)
        # Multiples of four are whole device pixels at the usual display scales.
        width, height = self.width() // columns // 4 * 4, self.height() // rows // 4 * 4
        for index, canvas in enumerate(self.canvases):
            canvas.setGeometry(index % columns * width, index // columns * height, width, height)
            canvas.setVisible(index < self._count)
            canvas.slide_zoom = self._slide_zoom
        margins = CAPTIONED_MARGINS if self._count > 1 else AXIS_MARGINS
        left, top, right, bottom = zoomed(margins, zoom)
        across, down = max(width - left - right, 8), max(height - top - bottom, 8)
        self.session.resize(across / zoom, down / zoom, self.devicePixelRatioF() * zoom)
        for canvas in self.canvases:
            canvas.keep_cursor()
            canvas.redraw()
