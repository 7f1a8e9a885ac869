"""The dialog that renames features."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QTableWidget, QTableWidgetItem, QWidget

from algorithms.errors import Refusal
from gui.core.document.feature_edits import renamable_features, rename_features
from gui.session import Session
from gui.widgets.basic import column

from .question import alert_label, ok_and_cancel


class FeatureNamesDialog(QDialog):
    """A list of the names to type over. All the changes are one undo step."""

    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rename features")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._session, self._old = session, renamable_features(session.scene.dataset)
        self._items = {at: QTableWidgetItem(name) for at, name in self._old.items()}
        self.table = QTableWidget(len(self._old), 1)
        self.table.setAccessibleName("Names")
        self.table.horizontalHeader().hide()
        self.table.horizontalHeader().setStretchLastSection(True)
        for row, item in enumerate(self._items.values()):
            self.table.setItem(row, 0, item)
        self.table.setEditTriggers(QTableWidget.EditTrigger.AllEditTriggers)
        self.fault = alert_label()
        buttons, _ = ok_and_cancel(self)
        self.setLayout(column(self.table, self.fault, buttons, margin=14))
        self.resize(380, 130 + 30 * min(len(self._old), 12))
        self.table.setFocus()
        self.table.setCurrentCell(0, 0)
        self.table.editItem(self._items[0])

    def accept(self) -> None:
        if editor := self.table.indexWidget(self.table.currentIndex()):  # a name is being typed
            self.table.commitData(editor)
        names = {at: item.text() for at, item in self._items.items()}
        try:
            rename_features(self._session.scene, names)
        except Refusal as refusal:
            self.fault.setText(str(refusal))
            return
        self._session.edit("rename features", rename_features, names)
        super().accept()
