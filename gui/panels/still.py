"""A scene without a canvas, shown in the window as the slide that it is."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from gui import theme
from gui.canvas.surface import QtSurface
from gui.core.document.document import with_words_so_far
from gui.core.document.scene import Scene
from gui.core.document.slide_image import SlideImage
from gui.core.document.view import Frame
from gui.core.pictures.formulas import paragraph
from gui.core.pictures.page_layout import Part
from gui.core.pictures.slide import caption_lines, still_layout, zoom_for
from gui.core.pictures.text import as_string, plain
from gui.core.pictures.typesetting import Typesetter
from gui.session import Session

_MARGIN = 16


class StillView(QWidget):
    def __init__(self, session: Session, edit: Callable[[], None]) -> None:
        super().__init__()
        self.session, self._edit = session, edit
        self.setAccessibleName("Slide")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMinimumSize(360, 240)
        session.rested.connect(self._refresh)
        self._refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._edit()

    def paintEvent(self, event: QPaintEvent) -> None:
        room, colours = self.rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN), theme.palette()
        page = QRect(room)
        page.setSize(QSize(16, 9).scaled(room.size(), Qt.AspectRatioMode.KeepAspectRatio))
        page.moveCenter(room.center())
        with QPainter(self) as painter:
            painter.setPen(QColor(*colours.rgb("muted"), 90))
            painter.setBrush(QColor(colours.hex("paper")))
            painter.drawRect(page.adjusted(-1, -1, 0, 0))
            paint_still(painter, page, *self._states(), "")

    def _states(self) -> tuple[Sequence[Scene], int]:
        """Return the scene and its reveals, and how many of them have been seen."""
        document = self.session.document
        group = document.group
        return document.scenes[group.start : group.stop], document.at - group.start + 1

    def _refresh(self) -> None:
        if self.session.scene.slide.layout != "canvas":
            states, shown = self._states()
            lines = caption_lines(with_words_so_far(states[:shown]))
            image = self.session.scene.slide.image
            sheet = [plain(image.description)] if image else []
            self.setAccessibleDescription(as_string([*sheet, *map(paragraph, lines)]))
            self.update()


class ImageView(QWidget):
    """The picture on the presenter's slide."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.image: SlideImage | None = None
        self.setAccessibleName("Picture")
        self.hide()

    def show_part(self, part: Part | None, zoom: float) -> None:
        self.setVisible(part is not None)
        if part and isinstance(part.content, SlideImage):
            self.image = part.content
            self.setAccessibleDescription(self.image.description)
            self.setGeometry(image_rect(part, zoom))
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.image:
            with QPainter(self) as painter:
                paint_image(painter, self.image, self.rect())


def image_rect(part: Part, zoom: float) -> QRect:
    return QRectF(*(side * zoom for side in part.image_box)).toRect()


def paint_image(painter: QPainter, image: SlideImage, box: QRect) -> None:
    size = box.size() * painter.device().devicePixelRatioF()
    painter.drawImage(box, _scaled(image, size.width(), size.height()))


@lru_cache(maxsize=4)
def _scaled(image: SlideImage, width: int, height: int) -> QImage:
    smooth = Qt.TransformationMode.SmoothTransformation
    return _decoded(image).scaled(width, height, mode=smooth)


@lru_cache(maxsize=2)
def _decoded(image: SlideImage) -> QImage:
    return QImage.fromData(image.data)


def paint_still(
    painter: QPainter, page: QRect, states: Sequence[Scene], shown: int, number: str
) -> None:
    """Paint a scene without a canvas, as it is once `shown` of its states have been seen."""
    surface, size = QtSurface(theme.palette()), (page.width(), page.height())
    surface.zoom, setter = zoom_for(*size), Typesetter(surface)
    layout = still_layout(states, shown, number, setter, size)
    for part in layout.parts:
        if isinstance(part.content, SlideImage):
            paint_image(
                painter, part.content, image_rect(part, surface.zoom).translated(page.topLeft())
            )
            continue
        painter.save()
        painter.setClipRect(page)
        painter.translate(page.x() + part.x * surface.zoom, page.y() + part.y * surface.zoom)
        surface.begin(painter, Frame((0, 1, 0, 1), layout.width, layout.height))
        if isinstance(part.content, Sequence):
            setter.draw_sheet(part.content, part.width)
        painter.restore()
