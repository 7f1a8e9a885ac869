"""The widgets over a slide: a halo round the pointer, and a toolbar at the bottom edge."""

from collections.abc import Mapping

from PySide6.QtCore import QPoint, QSize, Qt, QTimer
from PySide6.QtGui import QAction, QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QFrame, QWidget

from algorithms.catalogue import MODELS
from gui.widgets.basic import action_button, button, menu_button, row

_HALO_RADIUS = 19
_HALO_COLOUR = "#f5c400"  # no class has it, and it shows on light and dark
_COMMANDS = (
    "previous scene",
    "next scene",
    "conceal",
    "less",
    "more",
    "back",
    "play",
    "forward",
    "reset scene",
)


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


class EdgeBar(QFrame):
    """The presenter's toolbar, which appears at the bottom edge of the slide."""

    def __init__(self, parent: QWidget, actions: Mapping[str, QAction]) -> None:
        super().__init__(parent)
        self.setObjectName("banner")
        self.buttons = {name: action_button(actions[name], text=False) for name in _COMMANDS}
        self.buttons["present"] = button(
            "Leave", actions["present"].trigger, "Back to the window  (Esc)"
        )
        self.buttons["present"].setObjectName("")
        self.classifiers = menu_button("Classifier ▾", "Choose another classifier", [])
        menu = self.classifiers.menu()
        menu.aboutToShow.connect(
            lambda: menu.addActions([actions[f"classifier:{id}"] for id in MODELS])
        )
        self.classifiers.setObjectName("")
        widgets = list(self.buttons.values())
        widgets.insert(3, self.classifiers)
        for widget in widgets:
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setLayout(row(*widgets, spacing=4, margin=4))
        self._hide_timer = QTimer(self, singleShot=True)
        self._hide_timer.timeout.connect(self.hide)
        self.hide()

    def show_for(self, zoom: float, seconds: float = 0) -> None:
        """Show the bar for `seconds`, or with 0 until told to hide."""
        self._hide_timer.stop()
        if seconds:
            self._hide_timer.start(round(1000 * seconds))
        if self.isVisible() and not seconds:
            return
        scale = max(0.7 * zoom, 1)
        self.setStyleSheet(f"QToolButton, QMenu {{ font-size: {round(14 * scale)}px }}")
        for widget in self.buttons.values():
            widget.setIconSize(QSize(18, 18) * scale)
        self.adjustSize()
        room = self.parentWidget().rect()  # type: ignore[union-attr]
        self.move(room.center().x() - self.width() // 2, room.bottom() - self.height() - 4)
        self.show()
        self.raise_()

    def hide_soon(self) -> None:
        """Hide the bar after a short delay."""
        if self.isVisible() and not self._hide_timer.isActive():
            self._hide_timer.start(600)
