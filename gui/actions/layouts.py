"""Makes the commands' keys work on keyboards that hide the digits or the brackets."""

from collections.abc import Mapping

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from gui.core.shortcuts import digit_at

_Modifier = Qt.KeyboardModifier
_KEY_EVENTS = QEvent.Type.ShortcutOverride, QEvent.Type.KeyPress


class LayoutKeys(QObject):
    """Runs the command that a key press means, where Qt would run another or none."""

    def __init__(self, window: QWidget, actions: Mapping[str, QAction]) -> None:
        super().__init__(window)
        self._actions = actions
        self._taken_at: int | None = None  # the time of the press that we took from Qt
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() in _KEY_EVENTS):
            return False
        key = _meant(event)
        meant = [it for it in self._actions.values() if key in it.shortcuts()] if key else []
        if not meant:
            return False
        event.accept()
        if event.type() == QEvent.Type.ShortcutOverride:  # in a drag, the canvas keeps this
            self._taken_at = event.timestamp()
        elif self._taken_at == event.timestamp() and meant[0].isEnabled():
            meant[0].trigger()
        return True


def _meant(event: QKeyEvent) -> QKeySequence | None:
    held = event.modifiers()
    if held & _Modifier.AltModifier and event.text() in ("[", "]"):
        return QKeySequence(event.text())  # Windows reports AltGr+8 as Ctrl+Alt+8
    digit = digit_at(event.nativeScanCode(), event.nativeVirtualKey())
    is_command = held & (_Modifier.ControlModifier | _Modifier.AltModifier)
    if digit and is_command and event.key() != ord(digit):
        return QKeySequence(ord(digit) | held.value)  # AZERTY has & where others have 1
    return None
