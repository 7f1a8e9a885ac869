"""Asks how many points to hold out, and with which seed."""

from functools import partial

from PySide6.QtWidgets import QDialog, QFormLayout, QWidget

from gui.core.document import edits
from gui.session import Session
from gui.widgets.basic import describe, label
from gui.widgets.focus import focus_first_control
from gui.widgets.number_boxes import WholeNumberBox

from .question import fault_label, ok_and_cancel


def split_data(parent: QWidget, session: Session) -> None:
    dialog = QDialog(parent)
    dialog.setWindowTitle("Split into training and test")
    share, seed = WholeNumberBox(0, 90, "%"), WholeNumberBox(0, 10**9)
    share.setSingleStep(5)
    share.setValue(30)
    describe(share, "Test share", "Of every class; 0% makes all points training points again")
    describe(seed, "Seed", "The same seed gives the same split")
    form, (buttons, ok) = QFormLayout(dialog), ok_and_cancel(dialog, "Split")
    advice = "Every class gives its share to the test points, which no fit sees."
    form.addRow(label(advice, "quiet"))
    form.addRow("Test share", share)
    form.addRow("Seed", seed)
    form.addRow(fault_label(ok, share, seed))
    form.addRow(buttons)
    focus_first_control(dialog)
    if dialog.exec():
        split = partial(edits.split, share=share.value() / 100, seed=seed.value())
        session.hold_out_wanted.emit("split", split)
    dialog.deleteLater()
