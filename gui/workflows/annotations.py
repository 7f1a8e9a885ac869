"""Asks for the words of an annotation."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLineEdit, QWidget

from gui.core.document import annotation_edits
from gui.core.document.annotation import MAX_TEXT, Annotation
from gui.core.pictures.formulas import faults_in
from gui.dialogs.question import ok_and_cancel, require_accepted
from gui.dialogs.task import run_task
from gui.session import Session
from gui.widgets.basic import column, label

from .guard import FileCommands, guarded


class TextDialog(QDialog):
    def __init__(self, parent: QWidget, annotation: Annotation) -> None:
        super().__init__(parent)
        self.setWindowTitle(annotation.kind.capitalize())
        self.text = QLineEdit(annotation.text)
        self.text.setAccessibleName(self.windowTitle())
        self._hint = label("", "quiet")
        buttons, self._ok = ok_and_cancel(self)
        self.setLayout(column(self.text, self._hint, buttons, margin=14))
        self.setMinimumWidth(400)
        self.text.textChanged.connect(self._check)
        self._check()
        self.text.setFocus()
        self.text.selectAll()

    def _check(self) -> None:
        self._ok.setEnabled(fits := len(self.text.text()) <= MAX_TEXT)
        hint = "Put formulas between dollar signs, as in $x_1^2$."
        self._hint.setText(hint if fits else f"It can have at most {MAX_TEXT} characters.")


class AnnotationCommands(FileCommands):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session)
        # Queued, so that the click which asks has ended before the dialog opens.
        session.text_wanted.connect(self.write, Qt.ConnectionType.QueuedConnection)

    @guarded
    def write(self, index: int, annotation: Annotation) -> None:
        require_accepted(dialog := TextDialog(self.window, annotation))
        text = dialog.text.text()
        problems = run_task(self.window, "Typesetting…", lambda: faults_in(text))
        self.session.edit(
            f"write {annotation.kind}", annotation_edits.write, index, annotation, text
        )
        if problems:
            self.session.message.emit(problems[0], True)
