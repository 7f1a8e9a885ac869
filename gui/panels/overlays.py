"""What floats over the window: the invitation on an empty canvas, and messages."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QMargins, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from gui.canvas.stage import Stage
from gui.core.pictures.picture import AXIS_MARGINS
from gui.widgets.basic import button, column, label, row, widget_with

_MOVES = (QEvent.Type.Resize, QEvent.Type.Move, QEvent.Type.Show, QEvent.Type.Hide)


class _Floating(QFrame):
    """Keeps its place as the canvas changes size."""

    def __init__(self, stage: Stage, parent: QWidget) -> None:
        super().__init__(parent)
        self.stage, self._parent = stage, parent
        stage.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES:
            self.place()
        return False

    @property
    def room(self) -> QRect:
        """The canvas's rectangle, or the whole parent's while the canvas is hidden."""
        whole = self._area_of(self.stage) if self.stage.isVisible() else self._parent.rect()
        return whole.marginsRemoved(QMargins(*AXIS_MARGINS))

    def _area_of(self, widget: QWidget) -> QRect:
        return QRect(widget.mapTo(self._parent, QPoint()), widget.size())

    def place(self) -> None:
        raise NotImplementedError


class Invitation(_Floating):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage, stage)
        self.session = stage.session
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        lines = [
            label("Click anywhere to add a point", "invitation"),
            label("Left-click for one class, right-click for the other.", "quiet"),
            label("Or pick an example or a lesson, or drop a data file here.", "quiet"),
        ]
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            line.setWordWrap(True)
        self.setLayout(column(*lines))
        self.session.changed.connect(self._refresh)

    def place(self) -> None:
        self.resize(width := self.room.width() - 24, self.heightForWidth(width))
        self.move(self.room.center() - self.rect().center())

    def _refresh(self) -> None:
        scene = self.session.scene
        self.setVisible(len(scene.dataset) == 0 and not scene.annotations)


class Banner(_Floating):
    """A message that interrupts nothing. Plain news goes away by itself."""

    def __init__(self, stage: Stage, window: QWidget, at_top: bool = False) -> None:
        super().__init__(stage, window)
        self._at_top = at_top
        self.setObjectName("banner")
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setCursor(Qt.CursorShape.ArrowCursor)
        self._panel: QWidget | None = None
        self.message, self.close_button = label(wrap=True), button("✕", self.hide, "Close")
        self.close_button.setObjectName("small")
        self.offers: dict[str, QWidget] = {}
        words, self._buttons = row(self.message, self.close_button, spacing=8), row(None, spacing=8)
        words.setStretch(0, 1)
        words.setAlignment(self.close_button, Qt.AlignmentFlag.AlignTop)
        self._offer_row = widget_with(self._buttons)
        self._lines = column(words, self._offer_row, margin=10, spacing=8)
        self.setLayout(self._lines)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

    def stand_on(self, panel: QWidget) -> None:
        """Keep to the foot of this panel while it is in sight, so as to hide no point."""
        self._panel = panel
        panel.installEventFilter(self)

    def say(
        self,
        text: str,
        error: bool = False,
        offers: Mapping[str, Callable[[], object]] | None = None,
        lasting: bool = False,
    ) -> None:
        for old in self.offers.values():
            old.hide()
            old.deleteLater()
        self.offers = {}
        for title, act in (offers or {}).items():
            self.offers[title] = button(title, self._after_hiding(act), title)
            self._buttons.insertWidget(len(self.offers) - 1, self.offers[title])
            self.offers[title].show()
        self._offer_row.setVisible(bool(offers))
        self.message.setText(text[:600])
        self.setProperty("error", error)
        self.style().polish(self)
        self.show()
        self.place()
        self._timer.stop()
        if not (error or lasting):
            self._timer.start(3000 + 70 * len(text))

    def place(self) -> None:
        self.raise_()
        if self._panel and self._panel.isVisible():
            room = self._area_of(self._panel).adjusted(8, 0, -8, -8)
            width = room.width()
        else:
            room = self.room.adjusted(12, 0, -12, -12)
            words = self.message.fontMetrics().horizontalAdvance(self.message.text())
            width = min(words + self.close_button.sizeHint().width() + 44, room.width())
        self._lines.activate()  # or it remembers the last message's height
        height = self.heightForWidth(width) + 4
        self.setGeometry(
            room.center().x() - width // 2,
            room.top() + 48 if self._at_top else room.bottom() - height,
            width,
            height,
        )

    def _after_hiding(self, act: Callable[[], object]) -> Callable[[], None]:
        def respond() -> None:
            self.hide()
            act()

        return respond
