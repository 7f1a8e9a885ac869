"""Asks how many points to hold out, and with which seed."""

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QSpinBox, QWidget

from gui.model import edits
from gui.panels.widgets import describe
from gui.session import Session


def split_data(parent: QWidget, session: Session) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Split into training and test")
    share, seed = QSpinBox(maximum=90, singleStep=5, suffix="%"), QSpinBox(maximum=10**9)
    share.setValue(30)
    describe(share, "Test share", "Of every class; 0% makes all points training points again")
    describe(seed, "Seed", "The same seed gives the same split")
    kinds = QDialogButtonBox.StandardButton
    buttons, form = QDialogButtonBox(kinds.Ok | kinds.Cancel), QFormLayout(dialog)
    buttons.accepted.connect(dialog.accept)
    buttons.rejected.connect(dialog.reject)
    form.addRow("Test share", share)
    form.addRow("Seed", seed)
    form.addRow(buttons)
    if dialog.exec():
        session.edit("split", edits.split, share.value() / 100, seed.value())
    dialog.deleteLater()
