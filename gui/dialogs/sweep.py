"""The export dialog's rows for a sweep and for an animation's frame rate."""

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QComboBox, QFormLayout, QLineEdit

from algorithms.errors import Refusal
from gui.core.analysis.analysis import Analysis
from gui.core.io.figures import video
from gui.core.io.figures.sweeps import MOST_TILES, USUAL_FRAMES, USUAL_TILES, SweepRequest
from gui.core.pictures.series import Setting, settings_of
from gui.widgets.basic import describe
from gui.widgets.number_boxes import DecimalBox


class SweepRows(QObject):
    """Chooses a setting and its values. Without an analysis, there is none to choose."""

    changed = Signal()

    def __init__(self, form: QFormLayout, analysis: Analysis | None) -> None:
        super().__init__(form)
        self._form, self._suffix, self._is_animated = form, "", False
        self._settings = settings_of(analysis) if analysis and analysis.result else {}
        self._run = analysis.run if analysis else None
        self._usual_values, self._usual_rate = "", video.USUAL_RATE
        self.names, self.values = QComboBox(), QLineEdit(placeholderText="1, 3, ..., 25")
        self.rate = DecimalBox(video.MIN_RATE, video.MAX_RATE)
        self.rate.setValue(self._usual_rate)
        self.rate.setSuffix(" a second")
        self.names.addItem("Nothing", "")
        for name, setting in self._settings.items():
            self.names.addItem(setting.declared.title, name)
        for title, widget, help in (
            ("Sweep", self.names, "Draw several values of a setting, side by side or as frames"),
            ("Values", self.values, "Such as 1, 5, 25 or 0, 15, ..., 180"),
            ("Frames", self.rate, "The animation's frame rate"),
        ):
            form.addRow(title, widget)
            describe(widget, title, help)
        self.names.activated.connect(self._start_afresh)
        self.values.textEdited.connect(self.changed)

    @property
    def has_settings(self) -> bool:
        return bool(self._settings)

    @property
    def request(self) -> SweepRequest | None:
        if not (setting := self._setting):
            return None
        text = f"{setting.name}={self.values.text()}"
        return SweepRequest(text, self._is_animated, self.rate.value())

    @property
    def fault(self) -> str:
        """Why this cannot be exported, if it cannot."""
        if self._suffix == ".mp4" and (advice := video.how_to_get_mp4()):
            return advice
        if not (setting := self._setting):
            return ""
        if not self.values.text().strip():
            return "Type the values, with commas between them."
        try:
            count = len(setting.parsed(self.values.text()))
        except Refusal as error:
            return str(error)
        is_crowded = count > MOST_TILES and not (self._is_animated or self._suffix == ".html")
        return f"A figure holds {MOST_TILES} values at most; animate more." if is_crowded else ""

    def suit(self, suffix: str, is_animated: bool) -> None:
        """Show the rows that this format needs. What the user has typed stays."""
        self._suffix, self._is_animated = suffix, is_animated
        if is_animated and self.has_settings and not (self._run or self._setting):
            self.names.setCurrentIndex(1)  # nothing else could move
        setting = self._setting
        values = setting.some(USUAL_FRAMES if is_animated else USUAL_TILES) if setting else []
        usual = ", ".join(str(value).removesuffix(".0") for value in values)
        if self.values.text() == self._usual_values != usual:
            self.values.setText(usual)
            self.values.setCursorPosition(0)
        is_gradual = self._run and self._run.is_gradual and not setting
        rate = video.GRADUAL_RATE if is_gradual else video.USUAL_RATE
        if self.rate.value() == self._usual_rate:
            self.rate.setValue(rate)
        self._usual_values, self._usual_rate = usual, rate
        self._form.setRowVisible(self.names, self.has_settings)
        self._form.setRowVisible(self.values, setting is not None)
        self._form.setRowVisible(self.rate, suffix in (".gif", ".mp4"))

    @property
    def _setting(self) -> Setting | None:
        return self._settings.get(self.names.currentData())

    def _start_afresh(self) -> None:
        self.values.setText(self._usual_values)
        self.changed.emit()
