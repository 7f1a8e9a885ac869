"""A searchable list of scikit-learn's classifiers."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QListWidget, QWidget

from gui.widgets.basic import column, describe, label

from .question import ok_and_cancel


class EstimatorsDialog(QDialog):
    """Asks for one of the ids in `summaries`."""

    def __init__(self, parent: QWidget, summaries: Mapping[str, str], current: str) -> None:
        super().__init__(parent)
        self.setWindowTitle("A classifier from scikit-learn")
        self._summaries, self._found = summaries, list[str]()
        self.search = QLineEdit(placeholderText="Search, such as “boost” or “svm”")
        self.names, self.about = QListWidget(), label(style="quiet", wrap=True)
        describe(self.search, "Search")
        self.names.setAccessibleName("Classifiers")
        self.about.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.about.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        buttons, self._ok = ok_and_cancel(self, "Use")
        self.setLayout(column(self.search, self.names, self.about, buttons, spacing=8, margin=12))
        self.resize(480, 500)
        self.search.setFocus()
        self.search.textChanged.connect(self._list_matches)
        self.names.currentRowChanged.connect(self._describe)
        self.names.itemDoubleClicked.connect(self.accept)
        self._list_matches("")
        if current in self._found:
            self.names.setCurrentRow(self._found.index(current))

    @property
    def chosen(self) -> str:
        return self._found[self.names.currentRow()]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.search.hasFocus() and event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            step = 1 if event.key() == Qt.Key.Key_Down else -1
            self.names.setCurrentRow(
                min(max(self.names.currentRow() + step, 0), len(self._found) - 1)
            )
        else:
            super().keyPressEvent(event)

    def _list_matches(self, text: str) -> None:
        words = text.lower().split()
        found = [
            id
            for id, summary in self._summaries.items()
            if all(word in f"{id} {summary}".lower() for word in words)
        ]
        self.names.clear()
        self._found = sorted(found, key=lambda id: _title(id).lower() != "".join(words))
        self.names.addItems([_title(id) for id in self._found])
        self.names.setCurrentRow(0)
        self._describe(self.names.currentRow())

    def _describe(self, row: int) -> None:
        self._ok.setEnabled(row >= 0)
        about = f"{self._summaries[self.chosen]}.\n{self.chosen}" if row >= 0 else "None matches."
        self.about.setText(about)


def _title(id: str) -> str:
    return id.rpartition(".")[2]
