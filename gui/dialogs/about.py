"""The version, and the installed libraries with their licences."""

import platform

from PySide6.QtWidgets import QDialog, QPlainTextEdit, QTreeWidget, QTreeWidgetItem, QWidget

from gui.core.io import installation
from gui.core.version import VERSION
from gui.widgets.basic import column, label

_NOTICE = (
    "Boundary Lab is free software, under the MIT licence. It runs on Python {}, and uses Qt under "
    "the GNU Lesser General Public License, version 3. Choose a library to read its licence."
)


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About")
        self._libraries = installation.libraries()
        self.heading = label(f"Boundary Lab {VERSION}", "invitation")
        self.table, self.licence = QTreeWidget(), QPlainTextEdit(readOnly=True)
        self.table.setAccessibleName("Libraries")
        self.table.setRootIsDecorated(False)
        self.table.setHeaderLabels(["Library", "Version", "Licence"])
        for library in self._libraries:
            name = installation.licence_name(library)
            QTreeWidgetItem(self.table, [library.name, library.version, name]).setToolTip(2, name)
        self.table.setColumnWidth(0, 170)
        self.table.currentItemChanged.connect(self._show_licence)
        self.licence.setAccessibleName("Licence")
        notice = label(_NOTICE.format(platform.python_version()), wrap=True)
        self.setLayout(column(self.heading, notice, self.table, self.licence, spacing=8, margin=16))
        self.resize(680, 580)

    def _show_licence(self, item: QTreeWidgetItem) -> None:
        library = self._libraries[self.table.indexOfTopLevelItem(item)]
        self.licence.setPlainText(installation.licence_text(library))
