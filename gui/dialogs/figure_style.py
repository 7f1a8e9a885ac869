"""The fields of the export dialog in which an author departs from a preset."""

from collections.abc import Collection
from dataclasses import replace
from itertools import compress
from typing import Any, get_args

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QFormLayout,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QWidget,
)

from algorithms.errors import Refusal
from gui.core.document.figure_style import PARSERS, FigureStyle, LegendPlace
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.text import exact_number
from gui.widgets.basic import Fold, column, describe
from gui.widgets.focus import tab_in_reading_order

_FORMULAS = "Formulas go between dollar signs"
_LIMITS = "The lowest and the highest value. Typed limits come before equal scales"
# For each field of FigureStyle: its title, its help, and an example if it is typed.
_SECTIONS: dict[str, dict[str, tuple[str, str, str]]] = {
    "Size and font": {
        "size": ("Size", "The exact size of the page, in cm, mm, in or pt", "such as 8x6cm"),
        "font_size": ("Font size", "In points, as it will be on paper", "in points"),
        "serif": ("Serif, as in LaTeX", "Set the text and the formulas in Computer Modern", ""),
        "transparent": ("Transparent background", "Leave out the white round the plot", ""),
    },
    "Title and labels": {
        "title": ("Title", _FORMULAS, "such as $k = 15$"),
        "xlabel": ("x label", _FORMULAS, "such as $x_1$"),
        "ylabel": ("y label", _FORMULAS, "such as $x_2$"),
        "legend": ("Legend", "Where the classes are named", ""),
    },
    "Axes and regions": {
        "axes": ("Axes", "What stands round the plot", ""),
        "xlim": ("x limits", _LIMITS, "such as -3, 4"),
        "ylim": ("y limits", _LIMITS, "such as -2, 3"),
        "tick_step": ("Tick step", "One step, or one across and one up", "such as 1"),
        "grid": ("Grid", "A line at each tick", ""),
        "dots": ("Dotted regions", "Dot the regions instead of tinting them", ""),
    },
    "Panels": {"cards": ("", "Cards to add to the canvas, as panels (b), (c) and so on", "")},
}
_CHOICES = {
    "axes": {"numbers": "With numbers", "box": "A plain box", "none": "None"},
    "legend": {it: it.replace("-", " ").capitalize() for it in get_args(LegendPlace)}
    | {"auto": "In the emptiest corner"},
}


class StyleFields(QWidget):
    """Folded sections, of which one is open at a time. `cards` are the ids of those on offer."""

    changed = Signal()

    def __init__(self, style: FigureStyle, cards: Collection[str]) -> None:
        super().__init__()
        self._saved, self._cards = style, list(dict.fromkeys([*style.cards, *cards]))
        self.fields: dict[str, QWidget] = {}
        self.folds: dict[str, Fold] = {}
        self._forms: dict[str, QFormLayout] = {}
        self._unused: Collection[str] = ()
        for section, entries in _SECTIONS.items():
            form = self._forms[section] = QFormLayout()
            for name, (title, help, example) in entries.items():
                field = self.fields[name] = self._field(name, title, example)
                describe(field, title or section, help)
                if isinstance(field, QCheckBox | QListWidget):
                    form.addRow(field)
                else:
                    form.addRow(title, field)
            fold = self.folds[section] = Fold(section, form)
            fold.toggle.pressed.connect(self._close_other_folds)  # first, or the dialog would grow
            fold.toggle.clicked.connect(self._tab_into_fold)
        self.setLayout(column(*self.folds.values(), spacing=2))

    def value(self) -> FigureStyle:
        """Return the style as typed, or refuse, naming the field at fault."""
        style = self._saved
        for name, field in self.fields.items():
            try:
                if name not in self._unused:
                    style = replace(style, **{name: self._read(name)})
            except Refusal as error:
                raise Refusal(f"{field.accessibleName()}: {error}") from None
        return style

    def hide_fields(self, unused: Collection[str]) -> None:
        """Hide the fields that do not apply to this export, and disable those without effect."""
        self._unused = {*unused, *(() if self._cards else ("cards",))}
        for section, entries in _SECTIONS.items():
            for name in entries:
                self._forms[section].setRowVisible(self.fields[name], name not in self._unused)
            self.folds[section].setVisible(not self._unused.issuperset(entries))
        axes = self._read("axes")
        self.fields["tick_step"].setEnabled(axes == "numbers" or self._read("grid"))
        for name in ("xlabel", "ylabel"):
            self.fields[name].setEnabled(axes != "none")

    def _field(self, name: str, title: str, example: str) -> QWidget:
        value = getattr(self._saved, name)
        if isinstance(value, bool):
            box = QCheckBox(title)
            box.setChecked(value)
            box.toggled.connect(self.changed)
            return box
        if name in _CHOICES:
            choice = QComboBox()
            for key, text in _CHOICES[name].items():
                choice.addItem(text, key)
            choice.setCurrentIndex(choice.findData(value))
            choice.currentIndexChanged.connect(self.changed)
            return choice
        if name == "cards":
            return self._card_list()
        line = QLineEdit(_written(name, value), placeholderText=example)
        line.textEdited.connect(self.changed)
        return line

    def _card_list(self) -> QListWidget:
        cards = QListWidget()
        cards.setFixedHeight(150)
        for name in self._cards:
            item = QListWidgetItem(CARD_TYPES[name].title if name in CARD_TYPES else name, cards)
            is_chosen = name in self._saved.cards
            item.setCheckState(Qt.CheckState.Checked if is_chosen else Qt.CheckState.Unchecked)
        cards.itemChanged.connect(self.changed)
        return cards

    def _read(self, name: str) -> Any:
        field = self.fields[name]
        if isinstance(field, QCheckBox):
            return field.isChecked()
        if isinstance(field, QComboBox):
            return field.currentData()
        if isinstance(field, QListWidget):
            states = (field.item(row).checkState() for row in range(field.count()))
            return tuple(compress(self._cards, (it == Qt.CheckState.Checked for it in states)))
        assert isinstance(field, QLineEdit)
        text = field.text().strip()
        if name not in PARSERS:
            return text
        return PARSERS[name](text) if text else None

    def _tab_into_fold(self) -> None:
        if isinstance(toggle := self.sender(), QWidget):
            toggle.setFocus()
        QTimer.singleShot(0, self, lambda: tab_in_reading_order(self.window()))  # once laid out

    def _close_other_folds(self) -> None:
        for fold in self.folds.values():
            if fold.toggle is not self.sender():
                fold.toggle.setChecked(False)


def _written(name: str, value: Any) -> str:
    """Return a field's value as it would be typed."""
    if value is None or isinstance(value, str):
        return value or ""
    if name == "size":
        return f"{exact_number(value[0])}x{exact_number(value[1])}{value[2]}"
    if name == "font_size":
        return exact_number(value)
    return ", ".join(map(exact_number, dict.fromkeys(value)))
