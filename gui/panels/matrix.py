"""The SVD panel: which matrix, at what rank and with how much noise, over its cards."""

from collections.abc import Mapping
from functools import partial
from typing import Any

from PySide6.QtGui import QAction, QShowEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit

from algorithms.models.parameters import Parameter
from gui.core.document import feature_edits
from gui.core.document.matrix import MatrixStudy
from gui.session import Session
from gui.widgets.basic import action_button, column, describe, widget_with
from gui.widgets.controls import control_for

from .card import CardExports
from .cards import Cards

_CONTROLS = {
    "source": Parameter(
        "typed",
        "Matrix",
        "What to take apart.",
        choices=("typed", "dataset", "picture"),
        titles=("Typed in", "The dataset", "A picture"),
    ),
    "rank": Parameter(
        1,
        "Rank",
        "How many terms to keep.",
        low=1,
        main=True,
        stops=(*range(1, 11), 12, 15, 20, 25, 30, 40, 50, 70, 100),
    ),
    "noise": Parameter(
        0.0,
        "Noise",
        "Added to each entry, as a share of their size.",
        high=2,
        main=True,
        stops=tuple(n / 20 for n in range(21)),
    ),
}


class MatrixPanel(Cards):
    def __init__(
        self, session: Session, export: CardExports, actions: Mapping[str, QAction]
    ) -> None:
        super().__init__(session, "svd", export)
        self.controls = {
            name: control_for(session, it, partial(self._set, name))
            for name, it in _CONTROLS.items()
        }
        self.typed = QPlainTextEdit(tabChangesFocus=True)
        self.query = QLineEdit(placeholderText="A new row or query")
        describe(self.typed, "Matrix", "A row on each line, with spaces between the entries")
        describe(self.query, "Query", "A new row, to be folded in")
        self.typed.setFixedHeight(7 * self.fontMetrics().lineSpacing() + 14)
        self.typed.textChanged.connect(lambda: self._set("typed", self.typed.toPlainText()))
        self.query.textEdited.connect(partial(self._set, "query"))
        self._picture = action_button(actions["open picture"], "small")
        source, *rest = self.controls.values()
        self.put_above(widget_with(column(source, self.typed, self._picture, *rest, self.query)))
        session.changed.connect(self._show_study)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._show_study()

    def _set(self, name: str, value: Any) -> None:
        if value != getattr(self.session.scene.state(MatrixStudy), name):
            self.session.edit(f"set the {name}", feature_edits.study_matrix, **{name: value})

    def _show_study(self) -> None:
        if not self.isVisible():
            return
        study = self.session.scene.state(MatrixStudy)
        for name, control in self.controls.items():
            control.show_value(getattr(study, name))
        self.typed.setVisible(study.source == "typed")
        self._picture.setVisible(study.source == "picture")
        if self.typed.toPlainText() != study.typed:
            self.typed.setPlainText(study.typed)
        if self.query.text() != study.query:
            self.query.setText(study.query)
