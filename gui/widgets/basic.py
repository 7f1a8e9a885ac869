"""Small widgets that several panels and dialogs share."""

import re
from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMenu,
    QScrollArea,
    QToolButton,
    QVBoxLayout,
    QWidget,
)


class _AfterPainting(QObject):
    due = Signal()
    _is_posted = False

    def post(self) -> None:
        if not self._is_posted:  # a paint has low priority, and even a timer would come before it
            self._is_posted, last = True, Qt.EventPriority.LowEventPriority.value - 1
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User), last)

    def customEvent(self, event: QEvent) -> None:
        self._is_posted = False
        self.due.emit()


def after_painting(parent: QObject, slot: Callable[[], object]) -> Callable[[], None]:
    """Return a function that schedules `slot` for when the canvas has painted.

    Several calls before then run the slot once.
    """
    waiter = _AfterPainting(parent)
    waiter.due.connect(slot)
    return waiter.post


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """Return a label that shows its text as plain text, never as HTML."""
    widget = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    widget.setObjectName(style)
    return widget


def literal(text: str) -> str:
    """Escape & for buttons, tabs and menus, which would take it for a mnemonic."""
    return text.replace("&", "&&")


def action_text(action: QAction) -> str:
    """Return an action's text without the mnemonic and the closing dots."""
    return re.sub("&(.)", r"\1", action.text()).rstrip("…")


def tooltip(text: str) -> str:
    """Return plain text as a tooltip that wraps and shows any markup literally."""
    return f"<qt>{escape(text)}</qt>"


def describe(widget: QWidget, name: str, help: str = "") -> None:
    """Set a widget's accessible name and tooltip."""
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(help or name))


def action_button(action: QAction, style: str = "", text: bool = True) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setObjectName(style)
    button.setAccessibleName(action_text(action))
    if text:
        button.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
    return button


def button(text: str, clicked: Callable[[], object], help: str = "") -> QToolButton:
    widget = QToolButton()
    widget.setText(literal(text))
    widget.setObjectName("outlined")
    describe(widget, text, help)
    widget.clicked.connect(lambda: clicked())
    return widget


def menu_button(text: str, help: str, actions: Sequence[QAction]) -> QToolButton:
    widget = button(text, lambda: None, help)
    widget.setMenu(menu := QMenu(widget))
    widget.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    menu.addActions(actions)
    return widget


Part = QWidget | QLayout | None  # None is a stretch


def _fill_layout(box: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
    box.setSpacing(spacing)
    box.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if isinstance(part, QWidget):
            box.addWidget(part)
        elif part is None:
            box.addStretch()
        else:
            box.addLayout(part)
    return box


def row(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _fill_layout(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _fill_layout(QVBoxLayout(), parts, spacing, margin)


def widget_with(layout: QLayout) -> QWidget:
    """Return a plain widget with the given layout."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Fold(QWidget):
    """A collapsible section: a title that shows or hides the widgets below."""

    def __init__(self, title: str, *parts: Part) -> None:
        super().__init__()
        self._title, self._body = title, widget_with(column(*parts))
        self.toggle = QToolButton()
        self.toggle.setObjectName("fold")
        self.toggle.setCheckable(True)
        self.toggle.toggled.connect(self._open)
        describe(self.toggle, title, f"Show or hide: {title.lower()}")
        self.setLayout(column(self.toggle, self._body))
        self._open(False)

    def _open(self, is_open: bool) -> None:
        self.toggle.setText(f"{'▾' if is_open else '▸'} {self._title}")
        self._body.setVisible(is_open)


class VerticalScrollArea(QScrollArea):
    """A scroll area that scrolls only vertically, and fits its content to its width."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def hold(self, layout: QLayout) -> None:
        content = widget_with(layout)
        content.setObjectName("content")
        content.setMinimumWidth(1)
        self.setWidget(content)
