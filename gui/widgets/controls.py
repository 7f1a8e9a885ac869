"""A control for each declared parameter, chosen by the type of its default."""

from collections.abc import Callable

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QLineEdit, QSlider, QWidget

from algorithms.models.parameters import Parameter, Value
from gui.core.pictures.text import shortened
from gui.session import Session

from .basic import column, describe, label, row
from .number_boxes import DecimalBox, NumberBox, WholeNumberBox

Setter = Callable[[Value], object]

_ABOVE_ONE = (1.25, 1.6, 2.0, 2.5, 4.0, 5.0, 10.0, 20.0, 50.0, 100.0)
_STOPS = (*(1 / stop for stop in reversed(_ABOVE_ONE)), 1.0, *_ABOVE_ONE)


class Control(QWidget):
    def show_value(self, value: Value) -> None:
        raise NotImplementedError


def slider(session: Session, moved: Callable[[int], object]) -> QSlider:
    """A drag of the handle is one undo step."""
    widget = QSlider(Qt.Orientation.Horizontal)
    widget.sliderPressed.connect(session.begin_gesture)
    widget.sliderReleased.connect(session.end_gesture)
    widget.valueChanged.connect(moved)
    return widget


class _Number(Control):
    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.session, self.parameter = session, parameter
        self.box: NumberBox
        if isinstance(parameter.default, int):
            self.box = WholeNumberBox(int(parameter.low), int(parameter.high))
        else:
            self.box = DecimalBox(parameter.low, parameter.high)
        # As news, which fades: an error would outlast the next value.
        self.box.refused.connect(lambda reason: session.message.emit(reason, False))
        self.box.setFixedWidth(130 if parameter.shown == "always" else 70)
        self.box.valueChanged.connect(set_value)
        describe(self.box, parameter.title, parameter.help)
        self.slider = (
            slider(session, lambda at: set_value(parameter.stops[at - 1]))
            if parameter.stops
            else None
        )
        if self.slider:
            with QSignalBlocker(self.slider):
                self.slider.setRange(1, len(parameter.stops))
            self.slider.setPageStep(2)
            describe(self.slider, parameter.title, parameter.help)
        if self.slider and not parameter.main:
            self.setLayout(
                column(row(label(parameter.title), None, self.box), self.slider, spacing=2)
            )
        else:
            self.setLayout(row(label(parameter.title), self.slider, self.box))

    def show_value(self, value: Value) -> None:
        assert isinstance(value, int | float)
        if self.box.value() != value:
            with QSignalBlocker(self.box):
                self.box.setValue(value)  # type: ignore[arg-type]
        if self.slider and not self.slider.isSliderDown():
            with QSignalBlocker(self.slider):
                self.slider.setValue(1 + sum(stop < value for stop in self.parameter.stops))


class _Automatic(Control):
    """A number that the data decides, until the user sets one."""

    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.session, self.parameter = session, parameter
        self.number, self.box = _Number(session, parameter, set_value), QCheckBox("Automatic")
        self.number.show_value(1.0)  # until there is a fit
        self.box.clicked.connect(
            lambda on: set_value(parameter.default if on else self.number.box.value())
        )
        describe(self.box, f"Automatic {parameter.title}", parameter.help)
        self.setLayout(column(self.number, self.box))
        session.analysed.connect(self._show_number_in_use)

    def show_value(self, value: Value) -> None:
        self.box.setChecked(value == self.parameter.default)
        if self.box.isChecked():
            self._show_number_in_use()
        else:
            self.number.show_value(value)

    def _show_number_in_use(self) -> None:
        for name, declared in self.session.scene.pane.kind.parameters().items():
            if declared is self.parameter and self.box.isChecked():
                value = self.session.settings_in_use[name]
                if isinstance(value, float):
                    self.number.show_value(float(f"{value:.3g}"))


class _Choice(Control):
    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.choices, self.box = parameter.choices, QComboBox()
        self.box.addItems(parameter.titles or [choice.capitalize() for choice in self.choices])
        self.box.activated.connect(lambda index: set_value(self.choices[index]))
        describe(self.box, parameter.title, parameter.help)
        self.setLayout(row(label(parameter.title), None, self.box))

    def show_value(self, value: Value) -> None:
        self.box.setCurrentIndex(self.choices.index(value))


class _Text(Control):
    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.box = QLineEdit()
        self.box.editingFinished.connect(lambda: set_value(self.box.text()))
        describe(self.box, parameter.title, parameter.help)
        self.setLayout(row(label(parameter.title), self.box))

    def show_value(self, value: Value) -> None:
        self.box.setText(str(value))


class _Switch(Control):
    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.box = QCheckBox(parameter.title)
        self.box.clicked.connect(lambda: set_value(self.box.isChecked()))
        describe(self.box, parameter.title, parameter.help)
        self.setLayout(row(self.box))

    def show_value(self, value: Value) -> None:
        self.box.setChecked(bool(value))


class _PerAxis(Control):
    """A slider for each of the two features on the axes, on a logarithmic scale."""

    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.session, self.parameter, self.set_value = session, parameter, set_value
        self.sliders = [slider(session, self._moved) for _ in range(2)]
        self.titles = [label() for _ in range(2)]
        for bar in self.sliders:
            with QSignalBlocker(bar):
                bar.setRange(0, len(_STOPS) - 1)
            bar.setPageStep(1)
        self.setLayout(
            column(self.titles[0], self.sliders[0], self.titles[1], self.sliders[1], spacing=2)
        )

    def show_value(self, value: Value) -> None:
        weights = value if value and isinstance(value, tuple) else (1.0, 1.0)
        names = self.session.shown.axis_names
        for bar, title, name, weight in zip(
            self.sliders, self.titles, names, weights, strict=False
        ):
            title.setText(f"{self.parameter.title} {shortened(name, 12)}: {weight:g}")
            describe(bar, f"{self.parameter.title} {name}", self.parameter.help)
            with QSignalBlocker(bar):
                bar.setValue(sum(stop < weight for stop in _STOPS))

    def _moved(self, _: int) -> None:
        weights = tuple(_STOPS[bar.value()] for bar in self.sliders)
        self.set_value(() if weights == (1, 1) else weights)


def control_for(session: Session, parameter: Parameter, set_value: Setter) -> Control:
    kinds = {
        bool: _Switch,
        int: _Number,
        float: _Number,
        str: _Choice if parameter.choices else _Text,
        tuple: _PerAxis,
    }
    kind = _Automatic if parameter.automatic else kinds[parameter.kind]
    control: Control = kind(session, parameter, set_value)
    return control
