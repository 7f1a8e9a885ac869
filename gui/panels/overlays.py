"""What floats over the canvas: the invitation while it is empty, and messages."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QMargins, QObject, QPoint, QRect, Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from gui.canvas.stage import Stage
from gui.core.pictures.picture import AXIS_MARGINS
from gui.widgets.basic import button, column, label, row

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
        whole = self._parent.rect()
        if self.stage.isVisible():
            whole = QRect(self.stage.mapTo(self._parent, QPoint()), self.stage.size())
        return whole.marginsRemoved(QMargins(*AXIS_MARGINS))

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
        self.message = label(wrap=True)
        self.offers: dict[str, QWidget] = {}
        self._line = row(self.message, margin=10, spacing=8)
        self._line.setStretch(0, 1)
        self.setLayout(self._line)
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        self.hide()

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
        for title, act in {**(offers or {}), "✕": lambda: None}.items():
            self.offers[title] = button(title, self._after_hiding(act), title.replace("✕", "Close"))
            self._line.addWidget(self.offers[title])
            self.offers[title].show()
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
        room = self.room.adjusted(12, 0, -12, -12)
        offers = sum(offer.sizeHint().width() + 8 for offer in self.offers.values())
        wanted = self.message.fontMetrics().horizontalAdvance(self.message.text()) + offers + 36
        width = min(wanted, room.width())
        height = self._line.heightForWidth(width) + 4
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
