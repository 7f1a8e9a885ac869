"""The tools, the classes and the commonest commands; as bare icons where the window is narrow."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QFrame, QSizePolicy, QToolButton

from gui.canvas.toolbox import POINT_TOOLS
from gui.session import Session
from gui.widgets.basic import action_button, row

from .annotate import AnnotateButton
from .classes import ClassBar

# The last lose their words first.
_WORDED = (("present",), tuple(POINT_TOOLS), ("annotate",), ("test", "export"))
_WITH_WORDS = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
_BARE = Qt.ToolButtonStyle.ToolButtonIconOnly
_RIGHT = ("undo", "redo", "fit", "export", "present")


class ToolBar(QFrame):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.setObjectName("tools")
        self.classes, rule = ClassBar(session), QFrame()
        rule.setObjectName("rule")
        self.buttons = buttons = {
            name: action_button(actions[name], text=False)
            for name in (*POINT_TOOLS, "add class", "test", *_RIGHT)
        }
        buttons["annotate"] = AnnotateButton(session, actions)
        for button in buttons.values():
            button.setIconSize(QSize(17, 17))
        tools = (buttons[name] for name in (*POINT_TOOLS, "annotate"))
        left = *tools, rule, self.classes, buttons["add class"]
        self._for_canvas = *left, buttons["test"], buttons["fit"]
        self._line = row(
            *left, buttons["test"], None, *(buttons[name] for name in _RIGHT), spacing=2
        )
        self._line.setContentsMargins(8, 5, 8, 5)
        self.setLayout(self._line)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_canvas_tools(self, on: bool) -> None:
        for widget in self._for_canvas:
            widget.setVisible(on)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._fit()
        return super().event(event)

    def _fit(self) -> None:
        worded = [it for it in self.buttons.values() if it.toolButtonStyle() == _WITH_WORDS]
        room = self.width() - self._line.sizeHint().width() + sum(map(self._word_width, worded))
        for names in _WORDED:
            room -= sum(self._word_width(self.buttons[name]) for name in names)
            for name in names:
                self.buttons[name].setToolButtonStyle(_WITH_WORDS if room >= 0 else _BARE)

    def _word_width(self, button: QToolButton) -> int:
        """Return the width that QToolButton adds for its text."""
        return 4 + self.fontMetrics().horizontalAdvance(f" {button.text()} ")
