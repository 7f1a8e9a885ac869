"""A figure as it will be exported, drawn off the GUI thread."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QBrush, QColor, QHideEvent, QImage, QPainter, QPixmap
from PySide6.QtWidgets import QLabel

from gui.core.io.figures.styles import Style
from gui.core.pictures.page import Page
from gui.core.pictures.page_layout import PageLayout
from gui.worker import Worker


def image_of(page: Page | PageLayout, style: Style, pixels: int) -> QImage:
    """Return the page as a QImage that is `pixels` wide."""
    from gui.core.io.figures.export import raster  # matplotlib is slow to load

    image = raster(page, style, pixels, alpha=True).convert("RGBA")
    width, height = image.size
    return QImage(image.tobytes(), width, height, 4 * width, QImage.Format.Format_RGBA8888).copy()


class Preview(QLabel):
    def __init__(self, width: int, height: int) -> None:
        super().__init__("Drawing…", wordWrap=True, textFormat=Qt.TextFormat.PlainText)
        self.setObjectName("quiet")
        self.setAccessibleName("Preview")
        self.setFixedSize(width, height)
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.worker = Worker(self)
        self.worker.produced.connect(self._show)
        self.worker.failed.connect(lambda error: self.setText(str(error)))

    def draw(self, make: Callable[[], Page | PageLayout], style: Style) -> None:
        pixels = int(self.width() * self.devicePixelRatioF() * 1.5)
        self.worker.submit(lambda: [image_of(make(), style, pixels)])

    def hideEvent(self, event: QHideEvent) -> None:
        self.worker.discard()

    def _show(self, image: QImage) -> None:
        ratio = self.devicePixelRatioF()
        pixmap = QPixmap.fromImage(image).scaled(
            self.size() * ratio,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        painter = QPainter(pixmap)  # a pattern shows through whatever is transparent
        painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_DestinationOver)
        painter.fillRect(pixmap.rect(), QBrush(QColor("gainsboro"), Qt.BrushStyle.DiagCrossPattern))
        painter.fillRect(pixmap.rect(), QColor("white"))
        painter.end()
        pixmap.setDevicePixelRatio(ratio)
        self.setPixmap(pixmap)
