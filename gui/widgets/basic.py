"""Small widgets that several panels and dialogs share."""

import re
from collections.abc import Callable, Sequence
from html import escape

from PySide6.QtCore import QObject, Qt, QTimer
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


def after_painting(parent: QObject, slot: Callable[[], object]) -> Callable[[], None]:
    """Calls to the result are merged into one, made once the canvas has shown its frame."""
    timer = QTimer(parent, singleShot=True, interval=0)
    timer.timeout.connect(slot)
    return lambda: timer.start()


def label(text: str = "", style: str = "", wrap: bool = False) -> QLabel:
    """Never guesses that its text is HTML."""
    widget = QLabel(text, wordWrap=wrap, textFormat=Qt.TextFormat.PlainText)
    widget.setObjectName(style)
    return widget


def literal(text: str) -> str:
    """For buttons, tabs and menus, which take & for a mnemonic."""
    return text.replace("&", "&&")


def wording(action: QAction) -> str:
    """Its text in a menu, without the mnemonic and the dots."""
    return re.sub("&(.)", r"\1", action.text()).rstrip("…")


def tooltip(text: str) -> str:
    return f"<qt>{escape(text)}</qt>"


def describe(widget: QWidget, name: str, help: str = "") -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(tooltip(help or name))


def action_button(action: QAction, style: str = "", text: bool = True) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setObjectName(style)
    button.setAccessibleName(wording(action))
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


def _filled(box: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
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
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 6, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Fold(QWidget):
    """Widgets that stay out of sight until they are asked for."""

    def __init__(self, title: str, *parts: Part) -> None:
        super().__init__()
        self._title, self._body = title, holding(column(*parts))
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


class Scrolling(QScrollArea):
    """Scrolls up and down only; the content takes the width that there is."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def hold(self, layout: QLayout) -> None:
        content = holding(layout)
        content.setObjectName("content")
        content.setMinimumWidth(1)
        self.setWidget(content)
