"""Buttons and questions that dialogs share. A cancelled question raises Cancelled."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLabel, QMessageBox, QPushButton, QWidget

from algorithms.progress import Cancelled
from gui import theme
from gui.widgets.basic import label
from gui.widgets.number_boxes import NumberBox


def ok_and_cancel(dialog: QDialog, verb: str = "OK") -> tuple[QDialogButtonBox, QPushButton]:
    """Return a dialog's row of buttons, and the OK button, which is labelled `verb`."""
    kinds = QDialogButtonBox.StandardButton
    buttons = QDialogButtonBox(kinds.Ok | kinds.Cancel, parent=dialog)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    buttons.button(kinds.Ok).setText(verb)
    return buttons, buttons.button(kinds.Ok)


def alert_label() -> QLabel:
    message = label(wrap=True)
    message.setStyleSheet(f"color: {theme.palette().hex('alert')}")
    return message


def fault_label(ok: QPushButton, *boxes: NumberBox) -> QLabel:
    """Return a label that says what is wrong in a box. Meanwhile the button is disabled."""
    message = alert_label()

    def show(text: str, is_usable: bool) -> None:
        message.setText(text)
        ok.setEnabled(is_usable)

    def check() -> None:
        faults = "".join(box.fault(box.text()) for box in boxes)
        show(faults, not faults)

    for box in boxes:
        box.lineEdit().textEdited.connect(check)
        box.refused.connect(lambda reason: show(reason, True))  # the last value is back
    return message


def require_accepted(dialog: QDialog) -> None:
    """Run the dialog, and raise Cancelled unless the user accepts.

    The dialog's fields can be read until control returns to the event loop.
    """
    accepted = dialog.exec()
    dialog.deleteLater()
    if not accepted:
        raise Cancelled


def require_confirmed(parent: QWidget, question: str, verb: str) -> None:
    """Ask whether to go on, with a button labelled `verb`, and raise Cancelled if not."""
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setIcon(QMessageBox.Icon.Question)
    box.setText(question)
    go_on = box.addButton(verb, QMessageBox.ButtonRole.AcceptRole)
    box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(go_on)
    box.exec()
    box.deleteLater()
    if box.clickedButton() is not go_on:
        raise Cancelled


def ask_either(parent: QWidget, question: str, one: str, other: str, is_safe: bool = True) -> bool:
    """Ask a question with two answers, and return whether the user chose `one`.

    The default button is `one` if `is_safe` says that nothing can be lost by it, and else Cancel.
    """
    box = QMessageBox(parent, textFormat=Qt.TextFormat.PlainText)
    box.setIcon(QMessageBox.Icon.Warning)
    box.setText(question)
    first = box.addButton(one, QMessageBox.ButtonRole.AcceptRole)
    second = box.addButton(other, QMessageBox.ButtonRole.DestructiveRole)
    cancel = box.addButton(QMessageBox.StandardButton.Cancel)
    box.setDefaultButton(first if is_safe else cancel)
    box.exec()
    box.deleteLater()
    if box.clickedButton() not in (first, second):
        raise Cancelled
    return box.clickedButton() is first
