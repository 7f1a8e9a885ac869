"""The table of points, where exact coordinates can be typed."""

from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QItemSelectionModel,
    QLocale,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QGuiApplication, QKeyEvent, QKeySequence, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from algorithms.arrays import Indices
from algorithms.errors import Refusal
from gui import theme
from gui.core.document import edits
from gui.core.document.dataset import UNLABELLED, Dataset
from gui.core.document.scene import Scene
from gui.session import Session
from gui.tool_state import NO_ROWS
from gui.widgets.basic import tooltip
from gui.widgets.number_boxes import parse_decimal, with_local_mark

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()
_MOST_PASTED, _MOST_SPANS = 500, 500


class _Points(QAbstractTableModel):
    """The table's model: the class, then the features. Typing in the last row adds a point."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.dataset = session, session.scene.dataset

    def refresh(self) -> None:
        old, new = self.dataset, self.session.scene.dataset
        if old is new:
            return
        if old.features != new.features or len(new) < len(old):
            self.beginResetModel()
            self.dataset = new
            self.endResetModel()
            return
        if len(new) > len(old):
            self.beginInsertRows(_ROOT, len(old) + 1, len(new))
            self.dataset = new
            self.endInsertRows()
        self.dataset = new
        if len(rows := _changed_rows(old, new)):  # painting every cell would slow a drag fourfold
            first, last = int(rows[0]), int(rows[-1])
            self.dataChanged.emit(self.index(first, 0), self.index(last, len(new.features)))
        if not np.array_equal(old.test, new.test):
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, len(new))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.dataset) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.dataset.features) + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == _Role.ToolTipRole:
            return tooltip(self.headerData(section, orientation))
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.dataset.features[section - 1] if section else self.dataset.label
        if section >= len(self.dataset):
            return "+"
        return f"{section + 1} test" if self.dataset.test[section] else str(section + 1)

    def data(self, index: Index, role: int = 0) -> Any:
        row, feature, data = index.row(), index.column() - 1, self.dataset
        if row >= len(data):
            return "" if role == _Role.EditRole else None
        if role in (_Role.DisplayRole, _Role.EditRole):
            if feature < 0:
                return "?" if data.y[row] == UNLABELLED else data.classes[data.y[row]]
            value = float(data.X[row, feature])
            if np.isnan(value):
                return ""
            text = repr(value).removesuffix(".0") if role == _Role.EditRole else f"{value:.8g}"
            return with_local_mark(text, QLocale())
        if role == _Role.DecorationRole and feature < 0 and data.y[row] != UNLABELLED:
            return theme.class_icon(int(data.y[row]), self.session.scene.class_styles)
        if role == _Role.TextAlignmentRole and feature >= 0:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        row, feature = index.row(), index.column() - 1
        is_idle = feature >= 0 and value == self.data(index, _Role.EditRole)
        return not is_idle and self.session.edit("type a value", self.typed, row, feature, value)

    def typed(self, scene: Scene, row: int, feature: int, value: Any) -> Scene:
        if row == len(scene.dataset):
            blank, tool = np.full((1, 2), np.nan), self.session.tool
            scene = edits.add_points(scene, blank, tool.current_class, tool.draws_test_points)
        if feature < 0:
            return edits.relabel(scene, np.array([row]), value)
        return edits.set_value(scene, row, feature, _number(value))


def _changed_rows(old: Dataset, new: Dataset) -> Indices:
    """Return the rows that may read differently."""
    if len(old) != len(new) or old.classes != new.classes:
        return np.arange(len(new) + 1)
    return np.flatnonzero((old.X != new.X).any(axis=1) | (old.y != new.y))


def _number(text: str) -> float:
    """Parse a cell's number. An empty cell is a missing value."""
    return np.nan if text.strip().lower() in ("", "nan") else parse_decimal(text, QLocale())


class _ClassPicker(QStyledItemDelegate):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(parent)
        self.session = session

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        box = QComboBox(parent)
        box.addItems(self.session.scene.dataset.classes)
        box.activated.connect(lambda: self.commitData.emit(box))
        return box

    def setEditorData(self, editor: QWidget, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        y = self.session.scene.dataset.y
        row = index.row()
        editor.setCurrentIndex(int(y[row]) if row < len(y) else self.session.tool.current_class)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        if editor.currentIndex() >= 0:
            model.setData(index, editor.currentIndex())


class PointsTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.points = session, _Points(session)
        self._is_mirroring, self._mirrored = False, NO_ROWS
        self.setModel(self.points)
        self.setItemDelegateForColumn(0, _ClassPicker(session, self))
        self.setAccessibleName("Points")
        self.setWordWrap(False)
        self.setTabKeyNavigation(False)  # or the focus could never leave it
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(24)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setDefaultSectionSize(86)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        session.changed.connect(self._refresh)
        session.tool_changed.connect(self._refresh)

    def event(self, event: QEvent) -> bool:
        # Here digits, signs and Paste fill a cell; elsewhere they are commands.
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.ShortcutOverride:
            is_paste = event.matches(QKeySequence.StandardKey.Paste)
            if is_paste or event.text() in set("0123456789+-.,"):
                event.accept()
                return True
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Paste):
            self._paste(QGuiApplication.clipboard().text())
        else:
            super().keyPressEvent(event)

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        """Select the points of whole rows. The cell being typed in does not select its point."""
        super().selectionChanged(selected, deselected)
        if not self._is_mirroring:
            chosen = np.zeros(len(self.session.scene.dataset), bool)
            for span in self.selectionModel().selection().toList():
                chosen[span.top() : span.bottom() + 1] = span.width() == self.points.columnCount()
            self._mirrored = np.flatnonzero(chosen)
            self.session.tool.select(self._mirrored)

    def _paste(self, text: str) -> None:
        """Fill the table with a spreadsheet's cells from the current cell on, as one undo step."""
        at, lines = self.currentIndex(), text.strip("\r\n").splitlines()
        if at.column() < 1 or len(lines) > _MOST_PASTED:
            self.session.message.emit(
                f"Up to {_MOST_PASTED} rows of numbers can be pasted into feature cells; "
                "paste a whole dataset on the canvas.",
                True,
            )
            return

        def pasted(scene: Scene) -> Scene:
            for row, line in enumerate(lines, at.row()):
                cells = line.split("\t")
                if at.column() - 1 + len(cells) > len(scene.dataset.features):
                    raise Refusal("The pasted cells reach beyond the last feature.")
                for feature, cell in enumerate(cells, at.column() - 1):
                    scene = self.points.typed(scene, row, feature, cell)
            return scene

        self.session.edit("paste", pasted)

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        self._is_mirroring = True
        self.points.refresh()
        if (rows := self.session.tool.selection) is not self._mirrored:
            self._mirrored, spans = rows, QItemSelection()
            runs = np.split(rows, np.flatnonzero(np.diff(rows) > 1) + 1) if len(rows) else []
            last = self.points.columnCount() - 1
            for run in runs[:_MOST_SPANS]:
                spans.select(self.points.index(run[0], 0), self.points.index(run[-1], last))
            self.selectionModel().select(spans, QItemSelectionModel.SelectionFlag.ClearAndSelect)
        self._is_mirroring = False
