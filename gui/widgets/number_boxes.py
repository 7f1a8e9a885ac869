"""Boxes that take the number as typed, or refuse it and keep their value."""

import math
import sys
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QLocale, Qt, Signal
from PySide6.QtGui import QKeyEvent, QValidator
from PySide6.QtWidgets import QAbstractSpinBox, QDoubleSpinBox, QSpinBox

from algorithms.errors import Refusal
from gui.core.document.numerals import parse_number, parse_whole_number

if TYPE_CHECKING:
    _SpinBox = QAbstractSpinBox
else:
    _SpinBox = object  # a mixin, for either kind of box


def parse_decimal(text: str, locale: QLocale) -> float:
    """Return the number, which is in doubt only where this locale may group digits so."""
    return parse_number(text, locale.groupSeparator() if locale.decimalPoint() == "," else ",")


def with_local_mark(text: str, locale: QLocale) -> str:
    return text.replace(".", ",") if locale.decimalPoint() == "," else text


class _Strict(_SpinBox):
    """A spin box that takes or refuses the whole text. Qt's own drop the keys that do not fit."""

    refused = Signal(str)  # the reason

    def _parse(self, text: str) -> float:
        raise NotImplementedError

    def fault(self: Any, text: str) -> str:
        """Return the reason why the text is no value for this box, or an empty string."""
        try:
            value = self.valueFromText(text)
        except Refusal as error:
            return str(error)
        if self.minimum() <= value <= self.maximum():
            return ""
        low, high = map(self.textFromValue, (self.minimum(), self.maximum()))
        return f"{self.accessibleName()} must be from {low} to {high}."

    def valueFromText(self: Any, text: str, /) -> Any:
        return self._parse(text.removesuffix(self.suffix()))

    def validate(self, text: str, position: int, /) -> Any:
        return QValidator.State.Intermediate if self.fault(text) else QValidator.State.Acceptable

    def fixup(self: Any, text: str, /) -> str:
        """Announce the refusal; Qt calls this before it puts the last value back."""
        if fault := self.fault(text):
            self.refused.emit(f"{fault} It stays {self.textFromValue(self.value())}.")
        return text

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.fault(self.text()):
            self.interpretText()  # and the key goes no further, or a dialog would be accepted
            self.selectAll()
        else:
            super().keyPressEvent(event)


class WholeNumberBox(_Strict, QSpinBox):
    def __init__(self, low: int, high: int, suffix: str = "") -> None:
        super().__init__()
        self.setKeyboardTracking(False)
        self.setRange(low, high)
        self.setSuffix(suffix)

    def _parse(self, text: str) -> int:
        return parse_whole_number(text)

    def textFromValue(self, value: float) -> str:
        return str(value)


class DecimalBox(_Strict, QDoubleSpinBox):
    def __init__(self, low: float, high: float) -> None:
        super().__init__()
        self.setKeyboardTracking(False)
        self.setDecimals(sys.float_info.dig + sys.float_info.max_10_exp)  # Qt rounds to these
        self.setRange(low, high)

    def _parse(self, text: str) -> float:
        return parse_decimal(text, self.locale())

    def textFromValue(self, value: float) -> str:
        short = f"{value:g}"
        exact = short if float(short) == value else repr(value).removesuffix(".0")
        return with_local_mark(exact, self.locale())

    def stepBy(self, steps: int) -> None:
        """Step by a tenth where the sign may change, and otherwise by the second digit."""
        self.interpretText()
        value, digit = self.value(), -1
        if self.minimum() >= 0:
            size = value if steps > 0 else 0.995 * value  # down from 1 comes 0.99
            digit = math.floor(math.log10(size or 0.1)) - 1
        self.setValue(round(value + steps * 10.0**digit, 11 - digit))
        self.selectAll()


NumberBox = WholeNumberBox | DecimalBox
