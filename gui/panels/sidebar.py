"""The left column: the classifier, its parameters, the features on the axes, and the layers."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QRadioButton, QWidget

from algorithms.classifiers import CLASSIFIERS
from algorithms.parameters import Value
from gui.model import edits
from gui.model.layers import LAYERS
from gui.session import Session

from .controls import Control, control_for
from .widgets import Fold, Scrolling, column, describe, holding, label, row


class Sidebar(Scrolling):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("left")
        self.setFixedWidth(208)
        self._shown: object = None
        self._features: tuple[str, ...] = ()
        self.controls: dict[str, dict[str, Control]] = {}
        self.folds: dict[str, Fold] = {}
        self._forms: dict[str, QWidget] = {}
        self._form_slot = column()

        self.classifiers = {name: QRadioButton(kind.title) for name, kind in CLASSIFIERS.items()}
        self.layers = {name: QCheckBox(layer.title) for name, layer in LAYERS.items()}
        for prefix, buttons in (("classifier", self.classifiers), ("layer", self.layers)):
            for name, widget in buttons.items():
                action = actions[f"{prefix}:{name}"]
                widget.clicked.connect(action.trigger)
                widget.setToolTip(action.toolTip())
        self.standardise = QCheckBox("Standardise")
        describe(
            self.standardise,
            "Standardise",
            "Train on z = (x − mean) / deviation, so that the features' units do not matter.",
        )
        self.standardise.clicked.connect(actions["standardise"].trigger)

        self.pickers = QComboBox(), QComboBox()
        lines = []
        for name, picker in zip(("Across", "Up"), self.pickers, strict=True):
            describe(picker, f"Feature {name.lower()}")
            policy = QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            picker.setSizeAdjustPolicy(policy)
            picker.setStyleSheet("combobox-popup: 0")  # a list that scrolls, however long
            picker.activated.connect(self._pick_features)
            lines.append(row(label("↔" if name == "Across" else "↕"), picker))
            lines[-1].setStretch(1, 1)
        self._axes = holding(column(label("AXES", "heading"), *lines))

        self.hold(
            column(
                column(label("CLASSIFIER", "heading"), *self.classifiers.values()),
                column(self._form_slot, self.standardise),
                self._axes,
                column(label("SHOW", "heading"), *self.layers.values(), spacing=4),
                None,
                spacing=14,
                margin=12,
            )
        )
        session.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene = self.session.scene
        pane, data = scene.pane, scene.dataset
        if self._shown == (shown := (pane, scene.view.axes, data.features, data.source, len(data))):
            return
        self._shown = shown
        self.classifiers[pane.classifier].setChecked(True)
        if pane.classifier not in self._forms:
            self._build_form(pane.classifier)
        for name, form in sorted(self._forms.items(), key=lambda item: item[0] == pane.classifier):
            form.setVisible(name == pane.classifier)
        for name, value in pane.new_model().settings().items():
            self.controls[pane.classifier][name].show_value(value)
            declared = pane.kind.parameters()[name]
            if value != declared.default and not declared.main:  # no hidden setting may surprise
                self.folds[pane.classifier].toggle.setChecked(True)
        self.standardise.setChecked(pane.standardises(data))
        for name, box in self.layers.items():
            box.setVisible(LAYERS[name].applies(pane.kind))
            box.setChecked(pane.shows(name))
        self._axes.setVisible(len(data.features) > 2 or bool(data.source))
        for picker, axis in zip(self.pickers, scene.view.axes, strict=True):
            if self._features != data.features:
                picker.clear()
                picker.addItems(data.features)
            picker.setCurrentIndex(axis)
        self._features = data.features

    def _build_form(self, classifier: str) -> None:
        self.controls[classifier] = {
            name: control_for(self.session, parameter, partial(self._set, name, parameter.title))
            for name, parameter in CLASSIFIERS[classifier].parameters().items()
        }
        main = CLASSIFIERS[classifier].main_parameter()
        controls = self.controls[classifier]
        others = [control for name, control in controls.items() if name != main]
        self.folds[classifier] = Fold("Options", *others)
        self.folds[classifier].setHidden(not others)
        parts = (controls[main], self.folds[classifier]) if main else (self.folds[classifier],)
        self._forms[classifier] = holding(column(*parts))
        self._form_slot.addWidget(self._forms[classifier])

    def _set(self, name: str, title: str, value: Value) -> None:
        self.session.edit(f"set {title}", edits.set_parameter, name, value)

    def _pick_features(self) -> None:
        axes = tuple(picker.currentIndex() for picker in self.pickers)
        before = self.session.scene.view.axes
        if axes != before:
            across, up = before[::-1] if axes[0] == axes[1] else axes
            self.session.edit("choose axes", edits.show_features, across, up)
