"""The left column: the classifier, its parameters, the features on the axes, and the layers."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QMenu, QRadioButton, QWidget

from algorithms.basis import BASIS
from algorithms.catalogue import MODELS
from algorithms.models.parameters import Parameter, Value
from algorithms.models.registry import ModelType
from gui.core.document import edits
from gui.core.pictures.layers import SWITCHES
from gui.session import Session
from gui.widgets.basic import (
    Fold,
    VerticalScrollArea,
    button,
    column,
    describe,
    label,
    literal,
    row,
    tooltip,
    widget_with,
)
from gui.widgets.controls import ROOM, Control, control_for, elided

from .axes import AxesPicker

_IN_SIGHT = 3  # classifiers; the others are under "More"
_MORE = "More classifiers, and curve fitting"
_FROM_ELSEWHERE = ("your own", "scikit-learn")  # the commands that end that menu


def _is_folded(parameter: Parameter) -> bool:
    return parameter.shown == "on request" and not parameter.main


class Sidebar(VerticalScrollArea):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.session = session
        self.setObjectName("left")
        self.setFixedWidth(208)
        self._shown: object = None
        self.controls: dict[str, dict[str, Control]] = {}
        self.folds: dict[str, Fold] = {}
        self._forms: dict[ModelType, QWidget] = {}
        self._form_slot = column()

        self.classifiers = {
            name: QRadioButton(MODELS[name].factory.title) for name in list(MODELS)[:_IN_SIGHT]
        }
        self.layers = {name: QCheckBox(layer.title) for name, layer in SWITCHES.items()}
        for prefix, buttons in (("classifier", self.classifiers), ("layer", self.layers)):
            for name, widget in buttons.items():
                widget.clicked.connect(lambda _, id=f"{prefix}:{name}": actions[id].trigger())
                widget.setToolTip(actions[f"{prefix}:{name}"].toolTip())
        self.more, self.menu = QRadioButton(), QMenu(self)

        def list_the_others() -> None:
            others = (name for name in MODELS if name not in self.classifiers)
            self.menu.clear()
            for family, names in MODELS.by_family(others).items():
                # Not addSection, whose text some platforms leave out.
                self.menu.addAction(family.value.upper()).setEnabled(False)
                self.menu.addActions([actions[f"classifier:{name}"] for name in names])
                self.menu.addSeparator()
            self.menu.addActions([actions[name] for name in _FROM_ELSEWHERE])

        list_the_others()
        session.models_changed.connect(list_the_others)
        self.menu.aboutToHide.connect(self._show_choice)
        describe(self.more, "More classifiers", _MORE)
        self.more.clicked.connect(
            lambda: self.menu.popup(self.more.mapToGlobal(self.more.rect().bottomLeft()))
        )
        self.compare = button("Compare", actions["compare"].trigger, actions["compare"].toolTip())
        self.uncompare = button(
            "Close", actions["uncompare"].trigger, actions["uncompare"].toolTip()
        )
        for small in (self.compare, self.uncompare):
            small.setObjectName("small")
        self.basis = control_for(
            session, BASIS, lambda value: session.edit("choose terms", edits.set_basis, str(value))
        )
        self.standardise = QCheckBox("Standardise")
        describe(
            self.standardise,
            "Standardise",
            "Train on z = (x − mean) / deviation, so that the features' units do not matter.",
        )
        self.standardise.clicked.connect(actions["standardise"].trigger)

        self.axes = AxesPicker(session, actions)
        usual = [box for name, box in self.layers.items() if not SWITCHES[name].is_folded]
        self.more_layers = Fold("More", *(box for box in self.layers.values() if box not in usual))
        self.hold(
            column(
                column(label("CLASSIFIER", "heading"), *self.classifiers.values(), self.more),
                column(
                    self.basis,
                    self._form_slot,
                    self.standardise,
                    row(self.compare, self.uncompare, None),
                ),
                self.axes,
                column(label("SHOW", "heading"), *usual, self.more_layers, spacing=4),
                None,
                spacing=14,
                margin=12,
            )
        )
        session.rested.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        scene = self.session.scene
        pane, data = scene.pane, scene.dataset
        dataset = data.features, data.source, scene.known_recipe is None
        shown = pane, pane.model_type, scene.view.axes, dataset, len(scene.panes)
        if self._shown == shown:
            return
        self._shown = shown
        self._show_choice()
        self.basis.setVisible(pane.takes_basis)
        self.basis.show_value(pane.terms)
        self.uncompare.setVisible(len(scene.panes) > 1)
        self.standardise.setVisible(pane.has_classes)
        if pane.model_type not in self._forms:
            self._build_form(pane.model_type)
        for it, form in sorted(self._forms.items(), key=lambda item: item[0] == pane.model_type):
            form.setVisible(it == pane.model_type)
        model = pane.new_model()
        values, declared = model.settings(), model.parameters()
        for name, control in self.controls[pane.classifier].items():
            control.show_value(values[name])
            control.setVisible(model.uses(name))
            if values[name] != declared[name].default and _is_folded(declared[name]):
                # No hidden setting may surprise.
                self.folds[pane.classifier].toggle.setChecked(True)
        self.standardise.setChecked(pane.standardises(data))
        for name, box in self.layers.items():
            box.setVisible(SWITCHES[name].applies(scene))
            box.setChecked(SWITCHES[name].is_on(scene))
        folded = (it for it in SWITCHES.values() if it.is_folded and it.applies(scene))
        if any(it.is_on(scene) and not it.on for it in folded):
            self.more_layers.toggle.setChecked(True)

    def _show_choice(self) -> None:
        pane = self.session.scene.pane
        self.classifiers.get(pane.classifier, self.more).setChecked(True)
        title = pane.kind.title if self.more.isChecked() else "More"
        self.more.setText(f"{literal(elided(self.more, title, ROOM - 36))} ▾")
        self.more.setToolTip(tooltip(title if self.more.isChecked() else _MORE))

    def _build_form(self, model_type: ModelType) -> None:
        classifier, declared = model_type.id, model_type.factory.parameters()
        self.controls[classifier] = {
            name: control_for(self.session, parameter, partial(self._set, name, parameter.title))
            for name, parameter in declared.items()
            if parameter.shown != "never"
        }
        controls = self.controls[classifier]
        in_sight = [c for name, c in controls.items() if not _is_folded(declared[name])]
        others = [c for name, c in controls.items() if _is_folded(declared[name])]
        self.folds[classifier] = Fold("Options", *others)
        self._forms[model_type] = widget_with(column(*in_sight, self.folds[classifier]))
        self.folds[classifier].setHidden(not others)
        self._form_slot.addWidget(self._forms[model_type])

    def _set(self, name: str, title: str, value: Value) -> None:
        self.session.edit(f"set {title}", edits.set_parameter, name, value)
