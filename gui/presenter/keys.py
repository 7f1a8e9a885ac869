"""The keys that mean something else while presenting: PowerPoint's, which clickers send."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from gui.core.shortcuts import own_keys
from gui.dialogs.keys import WHILE_PRESENTING

_KEY_EVENTS = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress


class PresenterKeys(QObject):
    """Takes the presenter's keys before any menu or widget, so that a clicker can edit nothing."""

    def __init__(self, parent: QWidget, commands: Mapping[str, Callable[[], object]]) -> None:
        super().__init__(parent)
        self._commands = commands
        self._names = {
            key: name for name, (_, keys) in WHILE_PRESENTING.items() for key in own_keys(*keys)
        }
        self.windows: list[QWidget] = []  # a dialog or a menu keeps its own keys
        self.is_paused: Callable[[], bool] = lambda: False

    def listen(self, on: bool) -> None:
        if app := QApplication.instance():
            (app.installEventFilter if on else app.removeEventFilter)(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() in _KEY_EVENTS):
            return False
        if not (isinstance(watched, QWidget) and watched.window() in self.windows):
            return False
        modifiers = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if event.text() == ".":  # some keyboards need Shift for it
            modifiers = Qt.KeyboardModifier.NoModifier
        name = self._names.get(QKeySequence(event.key() | modifiers.value).toString())
        if name is None or self.is_paused():
            return False
        event.accept()
        if event.type() == QEvent.Type.KeyPress:
            self._commands[name]()
        return True
