"""A scene's title and caption over the canvas, with the choice to keep or drop a change."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QAction, QMouseEvent, QResizeEvent
from PySide6.QtWidgets import QFrame

from gui.canvas.views import SheetView
from gui.core.pictures.formulas import paragraph, written
from gui.core.pictures.slide import caption_lines
from gui.core.pictures.typesetting import Typesetter
from gui.talk import Talk
from gui.widgets.basic import VerticalScrollArea, action_button, column, label, row

_TALLEST = 130  # a longer caption scrolls


class CaptionBar(QFrame):
    def __init__(self, talk: Talk, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.talk, self.session, self._edit = talk, talk.session, actions["edit scene"]
        self.setObjectName("captions")
        self.title, self.caption = SheetView(height=28), SheetView()
        self.title.setAccessibleName("Title")
        self.caption.setAccessibleName("Caption")
        self.buttons = {
            name: action_button(actions[name], "small", text=name != "previous scene")
            for name in ("keep scene", "reset scene", "edit scene", "previous scene", "next scene")
        }
        self.buttons["next scene"].setObjectName("primary")
        self.buttons["next scene"].setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextOnly)
        self.buttons["next scene"].setMinimumWidth(64)
        self.progress = label(style="quiet")
        self.progress.setAccessibleName("Reveals")
        self._changed, self._page = label("Changed", "quiet"), VerticalScrollArea()
        self._page.hold(column(self.caption, None, spacing=0))
        heading = row(self.title, self._changed, *self.buttons.values(), spacing=4)
        heading.insertWidget(heading.count() - 2, self.progress)
        self.setLayout(column(heading, self._page, spacing=2))
        self.setContentsMargins(14, 6, 10, 8)
        self._shown: object = None
        self.session.rested.connect(self._refresh)
        talk.moved.connect(self._refresh)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._refresh()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._edit.trigger()

    def _refresh(self) -> None:
        document, talk, width = self.session.document, self.talk, self.contentsRect().width()
        scene, is_changed = talk.scene, any(map(document.is_changed, document.group))
        if self._shown == (shown := (scene.slide, talk.click, is_changed, width)):
            return
        self.progress.setText(f" {talk.index + 1} of {len(talk.clicks)} ")
        self.progress.setVisible(len(talk.clicks) > 1)
        self._shown, setter = shown, Typesetter(self.title.surface)
        for widget in (self._changed, self.buttons["keep scene"], self.buttons["reset scene"]):
            widget.setVisible(is_changed)
        self.title.show_sheet(
            [setter.fitted(written(scene.slide.title, bold=True), width - 380, 1.25)]
        )
        lines = [paragraph(it) for it in caption_lines(scene) if scene.slide.layout == "canvas"]
        self.caption.show_sheet(lines[: talk.click.lines])
        self._page.setFixedHeight(min(int(setter.lay_out(lines, width)[1]) + 2, _TALLEST))
        QTimer.singleShot(0, self, self._show_newest_line)

    def _show_newest_line(self) -> None:
        self._page.ensureVisible(0, self.caption.height() if self.talk.index else 0, 0, 0)
