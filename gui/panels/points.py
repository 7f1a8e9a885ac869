"""The table of points, where exact coordinates can be typed."""

from html import escape
from typing import Any

import numpy as np
from PySide6.QtCore import (
    QAbstractItemModel,
    QAbstractTableModel,
    QEvent,
    QItemSelection,
    QModelIndex,
    QPersistentModelIndex,
    Qt,
)
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
    QWidget,
)

from gui import theme
from gui.model import edits
from gui.model.document import Scene
from gui.session import Session

Index = QModelIndex | QPersistentModelIndex
_Role = Qt.ItemDataRole
_ROOT = QModelIndex()


class _Points(QAbstractTableModel):
    """The class, then the features. Typing in the extra, last row adds a point."""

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
        self.dataChanged.emit(self.index(0, 0), self.index(len(new), len(new.features)))
        self.headerDataChanged.emit(Qt.Orientation.Vertical, len(old), len(new))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.dataset) + 1

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.dataset.features) + 1

    def flags(self, index: Index) -> Qt.ItemFlag:
        return super().flags(index) | Qt.ItemFlag.ItemIsEditable

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        if role == _Role.ToolTipRole:
            return f"<qt>{escape(self.headerData(section, orientation))}</qt>"
        if role != _Role.DisplayRole:
            return None
        if orientation == Qt.Orientation.Horizontal:
            return self.dataset.features[section - 1] if section else self.dataset.label
        return str(section + 1) if section < len(self.dataset) else "+"

    def data(self, index: Index, role: int = 0) -> Any:
        row, feature, data = index.row(), index.column() - 1, self.dataset
        if row >= len(data):
            return "" if role == _Role.EditRole else None
        if role in (_Role.DisplayRole, _Role.EditRole):
            if feature < 0:
                return data.classes[data.y[row]]
            value = float(data.X[row, feature])
            if np.isnan(value):
                return ""
            return repr(value).removesuffix(".0") if role == _Role.EditRole else f"{value:.8g}"
        if role == _Role.DecorationRole and feature < 0:
            return theme.class_icon(int(data.y[row]))
        if role == _Role.TextAlignmentRole and feature >= 0:
            return Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        return None

    def setData(self, index: Index, value: Any, role: int = 0) -> bool:
        row, feature = index.row(), index.column() - 1

        def typed(scene: Scene) -> Scene:
            if row == len(scene.dataset):
                blank = np.full((1, 2), np.nan)
                scene = edits.add_points(scene, blank, self.session.current_class)
            if feature < 0:
                return edits.relabel(scene, np.array([row]), value)
            return edits.set_value(scene, row, feature, _number(value))

        is_idle = feature >= 0 and value == self.data(index, _Role.EditRole)
        return not is_idle and self.session.edit("type a value", typed)


def _number(text: str) -> float:
    """An empty cell is a missing value."""
    try:
        return float(text.replace("−", "-").replace(",", ".").strip() or "nan")
    except ValueError:
        raise ValueError(f"“{text}” is not a number.") from None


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
        editor.setCurrentIndex(int(y[row]) if row < len(y) else self.session.current_class)

    def setModelData(self, editor: QWidget, model: QAbstractItemModel, index: Index) -> None:
        assert isinstance(editor, QComboBox)
        model.setData(index, editor.currentIndex())


class PointsTable(QTableView):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session, self.points = session, _Points(session)
        self.setModel(self.points)
        self.setItemDelegateForColumn(0, _ClassPicker(session, self))
        self.setAccessibleName("Points")
        self.setWordWrap(False)
        self.setCornerButtonEnabled(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(24)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.setHighlightSections(False)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setDefaultSectionSize(86)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideRight)
        session.changed.connect(self._refresh)

    def event(self, event: QEvent) -> bool:
        # Here digits and signs start a number; elsewhere they are commands.
        is_override = event.type() == QEvent.Type.ShortcutOverride
        if is_override and isinstance(event, QKeyEvent) and event.text() in set("0123456789+-.,"):
            event.accept()
            return True
        return super().event(event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        chosen = np.zeros(len(self.session.scene.dataset), bool)
        for span in self.selectionModel().selection().toList():
            chosen[span.top() : span.bottom() + 1] = True
        self.session.select(np.flatnonzero(chosen))

    def _refresh(self) -> None:
        if self.isVisible():
            self.points.refresh()
