"""The choice of the positive class and of its threshold, above the cards that are about them."""

from PySide6.QtWidgets import QComboBox

from algorithms.arrays import LARGEST_VALUE
from algorithms.models.parameters import Parameter, Value
from algorithms.models.scoring import has_scores
from gui.core.analysis.quality import positive_class
from gui.core.document.threshold_edits import reset_threshold, set_positive, set_threshold
from gui.core.pictures.text import shortened
from gui.session import Session
from gui.widgets.basic import column, describe, label, row, widget_with
from gui.widgets.controls import control_for

from .card import CardExports
from .cards import Cards

_OWN = "Default"
_THRESHOLD = Parameter(
    _OWN,
    "Threshold",
    "The least probability, or the least score, that counts as positive.",
    -LARGEST_VALUE,
    LARGEST_VALUE,
    words=(_OWN,),
    number=float,
)


class ThresholdPanel(Cards):
    def __init__(self, session: Session, export: CardExports) -> None:
        super().__init__(session, "threshold", export)
        self.positive = QComboBox()
        self.positive.setFixedWidth(150)
        self.positive.activated.connect(self._set_positive)
        describe(self.positive, "Positive class", "The class that precision and recall are about")
        self.threshold = control_for(session, _THRESHOLD, self._set_threshold)
        self._controls = widget_with(
            column(row(label("Positive class"), None, self.positive), self.threshold, spacing=4)
        )
        self.put_above(self._controls)
        self._choices: dict[int, str] = {}
        self._value: Value | None = None
        session.analysed.connect(self._show_choices)
        self._show_choices()

    def _show_choices(self) -> None:
        scene, analysis = self.session.scene, self.session.analysis
        known = analysis.sample.training.classes.tolist() if analysis else []
        self._controls.setEnabled(len(known) > 1 and scene.pane.has_classes)
        self.threshold.setEnabled(has_scores(scene.pane.kind))
        choices = {c: name for c, name in enumerate(scene.dataset.classes) if c in known}
        if choices != self._choices:
            self._choices = choices
            self.positive.clear()
            for number, name in choices.items():
                self.positive.addItem(shortened(name), number)
        if known:
            shown = positive_class(known, scene.pane.positive)
            self.positive.setCurrentIndex(self.positive.findData(shown))
        moved = scene.pane.threshold if scene.pane.positive in known else None
        if (value := _OWN if moved is None else moved) != self._value:  # or typing would be lost
            self._value = value
            self.threshold.show_value(value)

    def _set_positive(self) -> None:
        self.session.edit("choose the positive class", set_positive, self.positive.currentData())

    def _set_threshold(self, value: Value) -> None:
        if isinstance(value, float):
            self.session.edit(
                "set the threshold", set_threshold, self.positive.currentData(), value
            )
        else:
            self.session.edit("reset the threshold", reset_threshold)
