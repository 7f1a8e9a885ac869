"""The strip of a lesson's scenes: click one to show it, drag it to move it."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QAction, QColor, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QFrame, QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from gui import theme
from gui.core.document import edits, scene_edits
from gui.core.document.scene import Scene
from gui.core.pictures.clicks import clicks_of
from gui.core.pictures.formulas import written
from gui.core.pictures.text import as_string
from gui.session import Session
from gui.widgets.basic import action_button, column, tooltip

from .thumbnails import SIZE, Thumbnails

_ROW = QSize(SIZE.width() + 12, SIZE.height() + 28)
Index = QModelIndex | QPersistentModelIndex


class _Tile(QStyledItemDelegate):
    def __init__(self, strip: "SceneList") -> None:
        super().__init__(strip)
        self._strip = strip

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return _ROW

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        strip, at, colours = self._strip, index.row(), theme.palette()
        document, cell = strip.session.document, strip.visualRect(index)
        if not document.is_lesson or at >= len(document.groups):
            return
        group = document.groups[at]
        scene = document.prepared[group.start]
        box = QRect(cell.left() + 6, cell.top() + 5, SIZE.width(), SIZE.height())
        is_on = at == document.place
        painter.fillRect(box, colours.hex("paper"))
        is_seen = at < len(document.groups) - strip.unseen
        versions = [scene, _points_alone(scene)] if is_seen else [_points_alone(scene)]
        pixmaps = (strip.thumbnails.of(it, strip.devicePixelRatioF()) for it in versions)
        if pixmap := next(filter(None, pixmaps), None):
            painter.drawPixmap(box, pixmap)
        painter.setPen(QPen(QColor(colours.hex("accent" if is_on else "faint")), 3 if is_on else 1))
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawRect(box)
        if reveals := len(clicks_of(document.prepared[group.start : group.stop])) - 1:
            _paint_badge(painter, box, f"+{reveals}")
        title = as_string([written(scene.slide.title)])
        words = f"{at + 1}{'•' if any(map(document.is_changed, group)) else ''} {title}"
        font = strip.font()
        font.setPixelSize(11)
        font.setUnderline(is_on and strip.hasFocus())
        painter.setFont(font)
        painter.setPen(colours.hex("ink" if is_on else "muted"))
        elided = painter.fontMetrics().elidedText(
            words, Qt.TextElideMode.ElideRight, box.width() + 4
        )
        painter.drawText(box.left(), box.bottom() + 16, elided)


def _points_alone(scene: Scene) -> Scene:
    return edits.set_slide(scene, reveal="boundary") if scene.slide.layout == "canvas" else scene


def _paint_badge(painter: QPainter, thumbnail: QRect, text: str) -> None:
    """Paint the number of a scene's further clicks in the corner of its thumbnail."""
    badge, font = QRect(0, 0, 10 + 6 * len(text), 14), painter.font()
    badge.moveBottomRight(thumbnail.bottomRight())
    font.setPixelSize(10)
    font.setUnderline(False)
    painter.setFont(font)
    painter.fillRect(badge, theme.palette().hex("muted"))
    painter.setPen(theme.palette().hex("paper"))
    painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, text)


class SceneList(QListWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.session, self.thumbnails = session, Thumbnails(self)
        self._edit, self._delete = actions["edit scene"], actions["delete scene"]
        self._shown: tuple[Scene, ...] = ()
        self._state: object = None
        self._history: object = None
        self.unseen = 0  # the last scenes, not yet reached, whose results might answer a question
        self.setItemDelegate(_Tile(self))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        names = ["edit scene", "add reveal", "duplicate scene", "scene up", "scene down"]
        names += "delete reveal", "delete scene"
        self.addActions([actions[name] for name in names])
        self.setAccessibleName("Scenes")
        self.thumbnails.made.connect(self.viewport().update)
        self.thumbnails.worker.failed.connect(session.report)
        session.rested.connect(self._refresh)
        self._refresh()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if (at := self.indexAt(event.position().toPoint()).row()) >= 0:
            self._go_to(at)
            if event.button() == Qt.MouseButton.LeftButton:
                self.session.begin_gesture()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        to = (int(event.position().y()) + self.verticalOffset()) // _ROW.height()
        if (
            self.session.in_gesture
            and min(max(to, 0), self.count() - 1) != self.session.document.place
        ):
            self.session.edit_scenes("move the scene", partial(scene_edits.move, to=to))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.session.end_gesture()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self.indexAt(event.position().toPoint()).isValid():
            self._edit.trigger()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
        commands = {Qt.Key.Key_Return: self._edit, Qt.Key.Key_Delete: self._delete}
        if (key := Qt.Key(event.key())) in steps:
            self._go_to(self.session.document.place + steps[key])
        elif key in commands:
            commands[key].trigger()
        else:
            event.ignore()

    def _go_to(self, place: int) -> None:
        document = scene_edits.go_to_group(self.session.document, place)
        if document.place != self.session.document.place:  # the reveal on show stays, to be edited
            self.session.go_to(document.at)

    def _refresh(self) -> None:
        document, history = self.session.document, self.session.history
        firsts = [scene for scene in document.prepared if not scene.slide.is_reveal]
        unseen = len(firsts) - 1 - document.place
        unseen = min(unseen, self.unseen) if history is self._history else unseen
        if document.prepared is not self._shown or unseen != self.unseen:
            self._history, self.unseen = history, unseen
            wanted = [*map(_points_alone, firsts), *firsts[: len(firsts) - unseen]]
            self.thumbnails.want(wanted, self.devicePixelRatioF())
        if document.prepared is not self._shown:
            self._shown, self._state, scrolled = document.prepared, None, self.verticalOffset()
            self.clear()
            self.addItems([scene.slide.title for scene in firsts])
            for at, scene in enumerate(firsts):
                words = tooltip(scene.slide.title or f"Scene {at + 1}")
                self.model().setData(self.model().index(at, 0), words, Qt.ItemDataRole.ToolTipRole)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(scrolled)
        if self._state != (state := (document.at, document.is_changed(document.at))):
            self._state = state
            self.setCurrentRow(document.place)
            self.viewport().update()


class SceneStrip(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setObjectName("left")
        self.setFixedWidth(_ROW.width() + 11)
        self.scenes = SceneList(session, actions)
        self.buttons = {
            name: action_button(actions[name], "outlined")
            for name in ("add scene", "add reveal", "export slides")
        }
        for button in self.buttons.values():
            button.setFixedWidth(_ROW.width() - 2)
        self.setLayout(column(self.scenes, column(*self.buttons.values(), margin=6), spacing=0))
