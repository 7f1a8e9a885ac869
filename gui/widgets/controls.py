"""A control for each declared parameter, chosen by the type of its default."""

from collections.abc import Callable
from contextlib import suppress
from math import inf

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QComboBox, QLineEdit, QSlider, QWidget

from algorithms.errors import Refusal
from algorithms.models.parameters import Parameter, Value
from gui.core.document.numerals import parse_whole_number
from gui.core.pictures.text import shortened
from gui.session import Session

from .basic import column, describe, label, literal, row
from .number_boxes import DecimalBox, NumberBox, WholeNumberBox, parse_decimal

Setter = Callable[[Value], object]

ROOM = 174  # the pixels across that the side bar has for a control, beside its scroll bar
_LEAST_SLIDER = 40

_ABOVE_ONE = (1.25, 1.6, 2.0, 2.5, 4.0, 5.0, 10.0, 20.0, 50.0, 100.0)
_STOPS = (*(1 / stop for stop in reversed(_ABOVE_ONE)), 1.0, *_ABOVE_ONE)


class Control(QWidget):
    def show_value(self, value: Value) -> None:
        raise NotImplementedError


class Slider(QSlider):
    """A level slider that lets go when it is hidden, since Qt then sends it no mouse release."""

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)

    def hideEvent(self, event: QHideEvent) -> None:
        self.setSliderDown(False)


def slider(session: Session, moved: Callable[[int], object]) -> QSlider:
    """Return a slider, each drag of which is one undo step."""
    widget = Slider()
    widget.sliderPressed.connect(session.begin_gesture)
    widget.sliderReleased.connect(session.end_gesture)
    widget.valueChanged.connect(moved)
    return widget


def elided(widget: QWidget, text: str, width: int) -> str:
    return widget.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, width)


def _titled(parameter: Parameter, box: QWidget, bar: QSlider | None = None) -> QBoxLayout:
    """Return a title, a box and any slider on one line, or on more where they would not fit."""
    title = label()
    title.setText(elided(title, parameter.title, ROOM))
    describe(box, parameter.title, parameter.help)
    width = min(max(box.sizeHint().width(), box.minimumWidth()), box.maximumWidth())
    spare = ROOM - title.sizeHint().width() - width - 6
    if bar and parameter.main and spare >= _LEAST_SLIDER:
        return row(title, bar, box)
    if spare < 0:
        box.setMaximumWidth(min(box.maximumWidth(), ROOM))
    lines = [row(title, None, box)] if spare >= 0 else [row(title), row(None, box)]
    return column(*lines, *filter(None, [bar]), spacing=2)


def _stops_slider(session: Session, parameter: Parameter, set_value: Setter) -> QSlider | None:
    if not parameter.stops:
        return None
    bar = slider(session, lambda at: set_value(parameter.stops[at - 1]))
    with QSignalBlocker(bar):
        bar.setRange(1, len(parameter.stops))
    bar.setPageStep(2)
    describe(bar, parameter.title, parameter.help)
    return bar


def _show_stop(bar: QSlider | None, parameter: Parameter, value: float) -> None:
    if bar and not bar.isSliderDown():
        with QSignalBlocker(bar):
            bar.setValue(1 + sum(stop < value for stop in parameter.stops))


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
        is_wide = parameter.shown == "always" and parameter.high >= 1000 and not parameter.stops
        self.box.setFixedWidth(130 if is_wide else 70)
        self.box.valueChanged.connect(set_value)
        self.slider = _stops_slider(session, parameter, set_value)
        self.setLayout(_titled(parameter, self.box, self.slider))

    def show_value(self, value: Value) -> None:
        assert isinstance(value, int | float)
        if self.box.value() != value:
            with QSignalBlocker(self.box):
                self.box.setValue(value)  # type: ignore[arg-type]
        _show_stop(self.slider, self.parameter, value)


class _WordOrNumber(Control):
    """A box that lists the words, and takes a typed number too."""

    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.session, self.parameter, self.set_value = session, parameter, set_value
        self._shown = ""
        self.box, self.text = QComboBox(), QLineEdit()
        self.box.setLineEdit(self.text)
        self.box.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.box.setCompleter(None)  # type: ignore[arg-type]
        self.box.addItems(parameter.words)
        self.box.setFixedWidth(min(max(self.box.sizeHint().width(), 80), ROOM))
        self.box.activated.connect(self._take)
        self.text.editingFinished.connect(self._take)
        self.slider = _stops_slider(session, parameter, set_value)
        self.setLayout(_titled(parameter, self.box, self.slider))

    def show_value(self, value: Value) -> None:
        self._shown = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
        self.box.setCurrentIndex(self.box.findText(self._shown))
        self.text.setText(self._shown)
        _show_stop(self.slider, self.parameter, value if isinstance(value, int | float) else inf)

    def _take(self) -> None:
        parameter = self.parameter
        if (text := parameter.spelled(self.text.text().strip())) == self._shown:
            return
        value: Value = text
        with suppress(Refusal):  # the parameter's own check then says all that is allowed
            if parameter.kind is int:
                value = parse_whole_number(text)
            elif parameter.kind is float:
                value = parse_decimal(text, self.locale())
        try:
            self.set_value(parameter.checked(parameter.title, value))
        except Refusal as refusal:
            self.session.message.emit(f"{refusal} It stays {self._shown}.", False)
        self.text.setText(self._shown)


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
        self.box.view().setMinimumWidth(self.box.sizeHint().width())
        self.setLayout(_titled(parameter, self.box))

    def show_value(self, value: Value) -> None:
        self.box.setCurrentIndex(self.choices.index(value))


class _Text(Control):
    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.box = QLineEdit()
        self.box.editingFinished.connect(lambda: set_value(self.box.text()))
        self.box.setFixedWidth(100)
        self.setLayout(_titled(parameter, self.box))

    def show_value(self, value: Value) -> None:
        self.box.setText(str(value))


class _Switch(Control):
    def __init__(self, session: Session, parameter: Parameter, set_value: Setter) -> None:
        super().__init__()
        self.box = QCheckBox()
        self.box.setText(literal(elided(self.box, parameter.title, ROOM - 22)))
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
    kinds: dict[type, Callable[[Session, Parameter, Setter], Control]] = {
        bool: _Switch,
        int: _Number,
        float: _Number,
        str: _Choice if parameter.choices else _Text,
        tuple: _PerAxis,
    }
    kind = _Automatic if parameter.automatic else kinds[parameter.kind]
    if parameter.words:
        kind = _WordOrNumber
    return kind(session, parameter, set_value)
