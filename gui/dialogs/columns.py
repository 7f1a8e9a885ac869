"""The preview of a data file, where its class column, features and sheet are chosen."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QListWidget,
    QListWidgetItem,
    QTableView,
    QWidget,
)

from algorithms.progress import Cancelled, checkpoint
from gui import theme
from gui.core.io.datasets import (
    ENCODINGS,
    READABLE,
    Choice,
    Imported,
    Table,
    choose,
    read_table,
    to_dataset,
    without_classes,
)
from gui.core.io.datasets.accounting import NOT_CHOSEN, Account, unused_columns, unused_parts
from gui.core.io.datasets.categories import levels_of
from gui.core.io.datasets.roles import split_column
from gui.core.io.datasets.table import Column, Role
from gui.core.io.disk import FileError
from gui.panels.points import Index
from gui.widgets.basic import button, column, describe, label, row
from gui.widgets.focus import focus_first_control

from .paths import ask_to_open
from .question import ok_and_cancel
from .task import run_task

_ROOT = QModelIndex()
_PREVIEW_CELLS = 20_000


@dataclass(frozen=True)
class Reading:
    """A table with the choices that make it a dataset, kept so that they can be changed."""

    path: Path | None  # None for pasted text
    table: Table
    choice: Choice
    labels: Table | None = None
    is_curve: bool = False
    labels_path: Path | None = None

    @classmethod
    def guessed(cls, path: Path | None, table: Table) -> "Reading":
        return cls(path, table, choose(table))

    def with_labels_from(self, path: Path) -> "Reading":
        choice = choose(self.table, labelled=False)
        return Reading(self.path, self.table, choice, read_table(path), labels_path=path)

    def as_curve(self) -> "Reading":
        return Reading(self.path, self.table, choose(self.table, labelled=False), is_curve=True)

    def uses(self) -> list[tuple[str, str]]:
        """Return each column's use or the reason for none, and the kind of feature it can be."""
        table, choice = self.table, self.choice
        unused = unused_columns(table, choice)
        uses = {at: f"unused: {why}" for at, why in unused.items() if why != NOT_CHOSEN}
        if (split := split_column(table, {choice.label, *choice.features})) is not None:
            uses[split] = "split"
        if choice.label is not None:
            uses[choice.label] = "class"
        kinds = map(_kind, table.columns)
        return [(uses.get(at, kind or "unused"), kind) for at, kind in enumerate(kinds)]

    def imported(self) -> Imported:
        if self.is_curve:
            return without_classes(self.table, self.choice.features)
        return to_dataset(self.table, self.choice, self.labels)


def _kind(column: Column) -> str:
    """Return "feature" or "category" for a column that can be one."""
    checkpoint()
    if column.role is Role.COMBINED:
        return ""
    if levels_of(column):
        return "category"
    is_split_by_numbers = column.role is Role.SPLIT and not len(column.words)
    return "feature" if column.numeric or is_split_by_numbers else ""


class _Preview(QAbstractTableModel):
    def __init__(self, table: Table, choice: Choice, uses: list[tuple[str, str]]) -> None:
        super().__init__()
        self.uses = uses
        self.names = [column.name for column in table.columns]
        self.cells = table.preview(min(max(_PREVIEW_CELLS // len(self.names), 5), 50))
        self.choice = choice

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.cells)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.names)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> Any:
        is_title = role == Qt.ItemDataRole.DisplayRole and orientation == Qt.Orientation.Horizontal
        return f"{self.names[section]}\n({self.use(section)})" if is_title else None

    def use(self, index: int) -> str:
        """Return what the column is used as, now that features may have been ticked."""
        use, kind = self.uses[index]
        if index in self.choice.features:
            return kind
        return "unused" if use == kind else use.partition(":")[0]

    def data(self, index: Index, role: int = 0) -> Any:
        at, colours = index.column(), theme.palette()
        if role == Qt.ItemDataRole.DisplayRole:
            return self.cells[index.row()][at]
        if role == Qt.ItemDataRole.BackgroundRole and at == self.choice.label:
            return QColor(*colours.rgb("accent"), 45)
        if role == Qt.ItemDataRole.ForegroundRole:
            used = at == self.choice.label or at in self.choice.features
            return QColor(*colours.rgb("ink"), 255 if used else 90)
        return None


class ColumnsDialog(QDialog):
    """Lets the user choose the sheet, class column and features of a table.

    OK closes the dialog only if the choice gives a dataset, which is then in `imported`.
    """

    imported: Imported

    def __init__(self, parent: QWidget, reading: Reading, warning: str = "") -> None:
        super().__init__(parent)
        self._warning = warning
        self.setWindowTitle(f"Columns of {reading.table.name}")
        self.message, self.preview = label(wrap=True), QTableView()
        self.sheets, self.label_column, self.features = QComboBox(), QComboBox(), QListWidget()
        self.encodings = QComboBox()
        describe(self.sheets, "Sheet")
        describe(self.encodings, "Encoding", "Choose another if letters look wrong")
        describe(self.label_column, "Class column", "The column that says each row's class")
        describe(self.features, "Features", "The columns to use, and why the others are not")
        describe(self.preview, "The first rows of the file")
        self.preview.verticalHeader().hide()
        self.preview.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.features.setUniformItemSizes(True)
        self.label_column.setStyleSheet("combobox-popup: 0")
        for widget in (self.sheets, self.encodings, self.label_column, self.features):
            widget.setFixedWidth(270)
        self.sheets.addItems(reading.table.sheets)
        self.sheets.setCurrentText(reading.table.sheet or "")
        self.sheets.textActivated.connect(self._read_sheet)
        for encoding, title in ENCODINGS.items():
            self.encodings.addItem(title, encoding)
        self.encodings.activated.connect(self._read_in_encoding)
        self._encoding_heading = label("ENCODING", "heading")
        self.label_column.activated.connect(self._pick_label)
        self.features.itemChanged.connect(self._pick_features)
        self.buttons, _ = ok_and_cancel(self, "Open")
        self.second_file = button("Labels from another file…", self._read_labels)
        self.no_class = button(
            "No classes: a curve or PCA",
            self._drop_label,
            "For a curve, the first two features are x and y",
        )
        choices = column(
            *([label("SHEET", "heading"), self.sheets] if len(reading.table.sheets) > 1 else []),
            self._encoding_heading,
            self.encodings,
            label("CLASS COLUMN", "heading"),
            self.label_column,
            self.second_file,
            self.no_class,
            label("FEATURES", "heading"),
            self.features,
        )
        body = row(choices, self.preview, spacing=12)
        self.setLayout(column(self.message, body, self.buttons, spacing=12, margin=14))
        self.resize(920, 520)
        focus_first_control(self)
        self._show(reading)

    def _show(self, reading: Reading) -> None:
        uses = run_task(self.parentWidget() or self, "Reading…", reading.uses)
        self.reading, table, choice = reading, reading.table, reading.choice
        self._cells = _Preview(table, choice, uses)
        self.preview.setModel(self._cells)
        self._show_encoding()
        self.label_column.clear()
        self.label_column.addItems(self._cells.names)
        self.label_column.setPlaceholderText(
            reading.labels.name if reading.labels else "None" if reading.is_curve else "Choose…"
        )
        self.label_column.setCurrentIndex(-1 if choice.label is None else choice.label)
        self.features.clear()
        chosen, state = set(choice.features), Qt.CheckState
        for index, (use, kind) in enumerate(uses):
            if index != choice.label and table.columns[index].role is not Role.COMBINED:
                name, why = table.columns[index].name, use.removeprefix("unused: ")
                item = QListWidgetItem(name if use == "feature" else f"{name}  ({why})")
                item.setData(Qt.ItemDataRole.UserRole, index)
                item.setCheckState(state.Checked if index in chosen else state.Unchecked)
                if not kind:
                    item.setFlags(Qt.ItemFlag.NoItemFlags)
                self.features.addItem(item)
        size = " ".join(
            [f"{table.name} has {table.rows:,} rows.", *Account(unused_parts(table)).column_notes]
        )
        self._report(choice.doubt or size, bool(choice.doubt))

    def _report(self, text: str, urgent: bool) -> None:
        self.message.setText(f"{text} {self._warning}")
        urgent = urgent or bool(self._warning)
        self.message.setStyleSheet(f"color: {theme.palette().hex('alert' if urgent else 'ink')}")

    def _attempt(self, text: str, read: Callable[[], Reading]) -> None:
        try:
            self._show(run_task(self, text, read))
        except FileError as error:
            self._report(str(error), True)
        except Cancelled:
            pass
        self.sheets.setCurrentText(self.reading.table.sheet or "")
        self._show_encoding()

    def _show_encoding(self) -> None:
        encoding = self.reading.table.encoding
        self.encodings.setCurrentIndex(self.encodings.findData(encoding))
        for widget in (self._encoding_heading, self.encodings):
            widget.setVisible(bool(encoding))

    def _read_in_encoding(self) -> None:
        old, encoding = self.reading, self.encodings.currentData()

        def read(path: Path) -> Reading:
            new = Reading.guessed(path, read_table(path, old.table.sheet, encoding))
            is_settled = not old.choice.doubt and len(new.table.columns) == len(old.table.columns)
            return replace(old, table=new.table) if is_settled else new

        if path := old.path:
            self._attempt("Reading…", lambda: read(path))

    def _read_sheet(self, sheet: str) -> None:
        if path := self.reading.path:
            self._attempt(
                f"Reading {sheet}…", lambda: Reading.guessed(path, read_table(path, sheet))
            )

    def _read_labels(self) -> None:
        with suppress(Cancelled):
            path, reading = ask_to_open(self, "Labels", READABLE), self.reading
            self._attempt(f"Reading {path.name}…", lambda: reading.with_labels_from(path))

    def _pick_label(self, index: int) -> None:
        path, table = self.reading.path, self.reading.table
        name = table.columns[index].name
        self._attempt("Reading…", lambda: Reading(path, table, choose(table, name)))

    def _drop_label(self) -> None:
        self._attempt("Reading…", self.reading.as_curve)

    def _pick_features(self, item: QListWidgetItem) -> None:
        choice, index = self.reading.choice, item.data(Qt.ItemDataRole.UserRole)
        self._cells.choice = Choice(choice.label, tuple(sorted({*choice.features} ^ {index})))
        self.reading = replace(self.reading, choice=self._cells.choice)
        self.preview.viewport().update()
        self._cells.headerDataChanged.emit(Qt.Orientation.Horizontal, index, index)

    def accept(self) -> None:
        try:
            self.imported = run_task(self, "Reading…", self.reading.imported)
        except FileError as error:
            self._report(str(error), True)
        except Cancelled:
            pass
        else:
            super().accept()
