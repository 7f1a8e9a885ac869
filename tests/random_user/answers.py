"""Answers whatever dialog or menu is open, at random."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QDialogButtonBox,
    QFileDialog,
    QMenu,
    QMessageBox,
    QProgressDialog,
    QPushButton,
    QWidgetAction,
)

from tests.driver import type_path

from .hands import on_top

_CLOSING = QDialogButtonBox.ButtonRole.AcceptRole, QDialogButtonBox.ButtonRole.RejectRole


class Answers:
    """It runs on timers, since the action that opens a dialog returns only when that closes."""

    def __init__(self, hands, folder):
        self.hands, self.folder, self.is_on = hands, folder, True
        self.plan = None  # during an errand: answers a dialog, or returns False
        self._in_use = []  # these are busy with our last action, and take no input
        self._look()

    def choose_in(self, menu, action):
        self.hands.note("menu", action.text())
        menu.setActiveAction(action)
        QTest.keyClick(menu, Qt.Key.Key_Return)

    def _look(self):
        if not self.is_on:
            return
        QTimer.singleShot(2, self._look)  # a new timer, as this answer may open another dialog
        if (widget := on_top()) and widget not in self._in_use:
            self._in_use.append(widget)
            try:
                self._answer(widget)
            finally:
                self._in_use.pop()

    def _answer(self, widget):
        hands = self.hands
        if self.plan and self.plan(widget):
            return
        if isinstance(widget, QMenu):
            self._use_menu(widget)
        elif widget is QApplication.activePopupWidget():
            widget.close()
        elif isinstance(widget, QProgressDialog):
            if hands.chance(0.0002 if self.plan else 0.003) and not widget.wasCanceled():
                hands.note("cancel", widget.labelText())
                widget.findChild(QPushButton).click()
        elif isinstance(widget, QMessageBox):
            button = hands.pick(widget.buttons())
            hands.note(widget.text(), button.text())
            button.click()
        elif isinstance(widget, QFileDialog):
            self._choose_a_file(widget)
        elif hands.chance(0.8):
            hands.use_a_control(widget)
        else:
            self.close(widget, accepts=hands.chance(0.7))

    def _use_menu(self, menu):
        hands = self.hands
        actions = [it for it in menu.actions() if it.isEnabled() and not it.isSeparator()]
        actions = [it for it in actions if it is not hands.window.commands["quit"]]
        if not actions or hands.chance(0.1):
            menu.close()
        elif isinstance(action := hands.pick(actions), QWidgetAction):
            hands.use_a_control(action.defaultWidget())
        else:
            self.choose_in(menu, action)

    def close(self, dialog, accepts):
        box = dialog.findChild(QDialogButtonBox)
        usable = [it for it in box.buttons() if it.isEnabled() and box.buttonRole(it) in _CLOSING]
        if not usable:  # Qt's colour dialog is waiting for a colour to be picked from the screen
            QTest.keyClick(dialog, Qt.Key.Key_Escape)
            return
        usable.sort(key=lambda it: _CLOSING.index(box.buttonRole(it)))
        button = usable[0 if accepts else -1]
        self.hands.note(dialog.windowTitle(), button.text())
        button.click()

    def _choose_a_file(self, dialog):
        """Only ever one in our own folder."""
        hands, folder = self.hands, self.folder
        if dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = folder / "pictures"
        elif dialog.acceptMode() == QFileDialog.AcceptMode.AcceptOpen:
            files = sorted(it for it in folder.iterdir() if it.is_file())
            listed = [it for it in files if f"*{it.suffix}" in dialog.selectedNameFilter()]
            path = hands.pick(listed if listed and hands.chance(0.9) else files)
        else:
            dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)
            suffix = hands.pick(dialog.nameFilters()).partition("*")[2].split()[0].rstrip(")")
            path = folder / f"{hands.random.integers(2)}{suffix}"
        hands.note(dialog.windowTitle(), path.name)
        type_path(path)(dialog)
