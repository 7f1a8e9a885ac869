"""Picks a generator, whose settings are then live."""

from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QWidget

from algorithms.generators import GENERATORS
from algorithms.models.parameters import Value
from gui.core.analysis.generating import generate, generator_of, set_generator_setting
from gui.session import Session
from gui.widgets.basic import VerticalScrollArea, column, describe, label, widget_with
from gui.widgets.controls import Control, control_for


class GeneratorPanel(VerticalScrollArea):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.controls: dict[str, Control] = {}
        self.picker, self._form = QComboBox(), QWidget()
        self.picker.addItems([kind.title for kind in GENERATORS.values()])
        self.picker.setPlaceholderText("Choose a generator…")
        self.picker.setMaxVisibleItems(len(GENERATORS))
        self.picker.activated.connect(
            lambda at: session.replace_data("generate", generate, list(GENERATORS)[at])
        )
        describe(self.picker, "Generator", "Replaces the points; Undo brings them back")
        self._note = label(
            "The sliders work while the points are as generated.", "quiet", wrap=True
        )
        self._column = column(self.picker, self._form, self._note, None, spacing=12, margin=12)
        self.hold(self._column)
        self._shown: object = ()
        session.rested.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        recipe = self.session.scene.dataset.recipe
        if not self.isVisible() or recipe == self._shown:
            return
        self._shown = recipe
        self.picker.setCurrentIndex(list(GENERATORS).index(recipe.generator) if recipe else -1)
        self._note.setVisible(recipe is None)
        generator = generator_of(recipe) if recipe else None
        declared = generator.parameters() if generator else {}
        if declared.keys() != self.controls.keys():
            self.controls = {
                name: control_for(
                    self.session, parameter, partial(self._set, name, parameter.title)
                )
                for name, parameter in declared.items()
            }
            old, self._form = self._form, widget_with(column(*self.controls.values(), spacing=10))
            self._column.replaceWidget(old, self._form)
            old.hide()
            old.deleteLater()
        for name, value in (generator.settings() if generator else {}).items():
            self.controls[name].show_value(value)

    def _set(self, name: str, title: str, value: Value) -> None:
        self.session.edit(f"set {title.lower()}", set_generator_setting, name, value)
