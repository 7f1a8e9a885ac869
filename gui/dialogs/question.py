"""Asks something, and raises Cancelled if there is no answer."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QMessageBox, QPushButton, QWidget

from algorithms.progress import Cancelled


def ok_and_cancel(dialog: QDialog, verb: str = "OK") -> tuple[QDialogButtonBox, QPushButton]:
    """The row of buttons, and the one that accepts."""
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, parent=dialog)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    buttons.button(kinds.Ok).setText(verb)
    return buttons, buttons.button(kinds.Ok)


def require_accepted(dialog: QDialog) -> None:
    """Runs it. It can be read until control returns to the event loop."""
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled


def prefers(parent: QWidget, question: str, safe: str, other: str) -> bool:
    """Whether the answer is `safe`, which is the default and so must lose nothing."""
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setText(question)
    box.setDefaultButton(first := box.addButton(safe, QMessageBox.ButtonRole.AcceptRole))
    second = box.addButton(other, QMessageBox.ButtonRole.DestructiveRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.exec()
    box.deleteLater()
    if box.clickedButton() not in (first, second):
        raise Cancelled
    return box.clickedButton() is first
