"""A scene's title and caption over the canvas, with the choice to keep or drop a change."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame

from gui.canvas.views import SheetView
from gui.core.pictures.formulas import paragraph, written
from gui.core.pictures.slide import caption_lines
from gui.core.pictures.typesetting import Typesetter
from gui.session import Session
from gui.widgets.basic import VerticalScrollArea, action_button, column, label, row

_TALLEST = 130  # a longer caption scrolls


class CaptionBar(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.session, self._edit = session, actions["edit scene"]
        self.setObjectName("captions")
        self.title, self.caption = SheetView(height=28), SheetView()
        self.title.setAccessibleName("Title")
        self.caption.setAccessibleName("Caption")
        self.buttons = {
            name: action_button(
                actions[name], "small", text=name.split()[0] not in ("previous", "next")
            )
            for name in ("keep scene", "reset scene", "edit scene", "previous scene", "next scene")
        }
        self._changed, self._page = label("Changed", "quiet"), VerticalScrollArea()
        self._page.hold(column(self.caption, None, spacing=0))
        heading = row(self.title, self._changed, *self.buttons.values(), spacing=4)
        self.setLayout(column(heading, self._page, spacing=2))
        self.setContentsMargins(14, 6, 10, 8)
        self._shown: object = None
        session.changed.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._edit.trigger()

    def _refresh(self) -> None:
        document, scene = self.session.document, self.session.scene
        is_changed, width = document.is_changed(document.at), self.contentsRect().width()
        if self._shown == (shown := (scene.slide, is_changed, width)):
            return
        self._shown, setter = shown, Typesetter(self.title.surface)
        for widget in (self._changed, self.buttons["keep scene"], self.buttons["reset scene"]):
            widget.setVisible(is_changed)
        self.title.show_sheet(
            [setter.fitted(written(scene.slide.title, bold=True), width - 290, 1.25)]
        )
        lines = [paragraph(it) for it in caption_lines(scene) if scene.slide.layout == "canvas"]
        self.caption.show_sheet(lines)
        self._page.setFixedHeight(min(int(setter.lay_out(lines, width)[1]) + 2, _TALLEST))
