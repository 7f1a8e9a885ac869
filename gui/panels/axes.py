"""What the canvas shows of a dataset with many features, and what the classifier sees of it."""

from collections.abc import Mapping

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QComboBox, QWidget

from algorithms.models.parameters import Parameter
from algorithms.projections import PROJECTIONS
from gui.core.analysis.best_features import ranked_features
from gui.core.document import edits, feature_edits
from gui.core.pictures.text import counted
from gui.session import Session
from gui.widgets.basic import after_painting, column, describe, label, row
from gui.widgets.controls import control_for

_FIT_ON = {
    "axes": "Fit the two axes",
    "all": "Fit all features",
    "components": "Fit the first components",
}
_RANKED = "A table's features are listed by how well each alone separates the classes"
_COUNT = Parameter(
    2,
    "First",
    "How many components the classifier sees.",
    low=1,
    high=500,
    main=True,
    stops=(*range(1, 11), 13, 16, 20, 25, 32, 40, 50, 64),
)


def _picker(name: str, help: str = "") -> QComboBox:
    picker = QComboBox()
    describe(picker, name, help)
    picker.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    picker.setStyleSheet("combobox-popup: 0")  # a list that scrolls, however long
    return picker


class AxesPicker(QWidget):
    def __init__(self, session: Session, actions: Mapping[str, QAction]) -> None:
        super().__init__()
        self.session = session
        self._shown: object = None
        self._listed: object = None
        self._order: list[int] = []  # the features, as the pickers list them
        methods = [actions[f"project:{name}"] for name in ("features", *PROJECTIONS)]
        self.method = _picker("View", "Two of the features, or two components of a projection")
        self.method.addItems([action.iconText() for action in methods])
        self.method.activated.connect(lambda at: self._command(methods[at]))
        self.standardise = QCheckBox("Standardise first")
        describe(self.standardise, "Standardise before projecting", "Else the largest units decide")
        self.standardise.clicked.connect(lambda: self._command(actions["standardise first"]))
        self.pickers = _picker("Feature across", _RANKED), _picker("Feature up", _RANKED)
        lines = [row(label(sign), picker) for sign, picker in zip("↔↕", self.pickers, strict=True)]
        for line, picker in zip(lines, self.pickers, strict=True):
            line.setStretch(1, 1)
            picker.activated.connect(self._pick_axes)
        self.fit_on = _picker(
            "What is fitted", "For a fit to more than the two axes, the regions are a slice"
        )
        self.fit_on.addItems(list(_FIT_ON.values()))
        self.fit_on.activated.connect(self._pick_fit)
        self.count = control_for(session, _COUNT, self._set_count)
        self.setLayout(
            column(
                label("AXES", "heading"),
                self.method,
                self.standardise,
                *lines,
                self.fit_on,
                self.count,
            )
        )
        session.rested.connect(self._refresh)
        session.analysed.connect(after_painting(self, self._refresh))
        self.hide()

    def _command(self, action: QAction) -> None:
        action.trigger()
        self._shown = None  # also if it was refused or cancelled
        self._refresh()

    def _refresh(self) -> None:
        scene, names = self.session.scene, self.session.shown.dataset.features
        reduction, is_wide = scene.view.reduction, len(scene.dataset.features) > 2
        data = scene.dataset
        is_ranked = data.is_table and is_wide and scene.pane.has_classes and not reduction
        # Not after every edit, or the lists would shuffle as the user works.
        listed = names, data.source, data.label, is_ranked, int(data.test.sum())
        shown = (
            listed,
            scene.view.axes,
            reduction,
            scene.fit_on,
            scene.components,
            is_wide,
        )
        if shown == self._shown:
            return
        self._shown = shown
        self.setVisible(is_wide or bool(scene.dataset.source or reduction))
        self.method.setCurrentIndex(
            1 + list(PROJECTIONS).index(reduction.method) if reduction else 0
        )
        self.standardise.setVisible(reduction is not None)
        self.standardise.setChecked(bool(reduction and reduction.standardise))
        if self._listed != listed:
            self._listed = listed
            self._order = ranked_features(data) if is_ranked else list(range(len(names)))
            for picker in self.pickers:
                picker.clear()
                picker.addItems([names[at] for at in self._order])
        for picker, axis in zip(self.pickers, scene.view.axes, strict=True):
            picker.setCurrentIndex(self._order.index(axis))
        self.fit_on.setVisible(is_wide or scene.fit_on != "axes")
        self.fit_on.setCurrentIndex(list(_FIT_ON).index(scene.fit_on))
        self.count.setVisible(scene.fit_on == "components")
        self.count.show_value(scene.components)

    def _pick_axes(self) -> None:
        axes = tuple(self._order[picker.currentIndex()] for picker in self.pickers)
        before = self.session.scene.view.axes
        if axes != before:
            across, up = before[::-1] if axes[0] == axes[1] else axes
            self.session.edit(
                "choose axes", edits.show_features, across, up, self.session.shown.dataset
            )

    def _pick_fit(self, index: int) -> None:
        self._shown = None
        if not self.session.edit(
            "choose what is fitted", feature_edits.set_fit_on, list(_FIT_ON)[index]
        ):
            self._refresh()

    def _set_count(self, count: object) -> None:
        assert isinstance(count, int)
        self.session.edit("set the components", feature_edits.fit_components, count)
        if (most := self.session.scene.components) < count:
            self.count.show_value(most)
            self.session.message.emit(f"This data has only {counted(most, 'component')}.", False)
