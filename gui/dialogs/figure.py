"""The preview of a figure or an animation, with its style and format."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QWidget

from algorithms.models.stepwise import StepwiseClassifier
from gui.core.analysis.analysis import Analysis
from gui.core.document.document import Document
from gui.core.io.figures import styles
from gui.core.io.figures.request import ExportRequest
from gui.core.io.figures.styles import ANIMATIONS, STILLS, STYLES, WEB_PAGE, Style
from gui.preferences import preferences
from gui.widgets.basic import column, describe, label, row
from gui.widgets.focus import focus_first_control
from gui.widgets.number_boxes import WholeNumberBox

from .preview import Preview
from .question import fault_label, ok_and_cancel
from .sweep import SweepRows


def last_style() -> Style:
    return STYLES.get(str(preferences().value("figure style")), STYLES["page"])


class FigureDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        document: Document,
        updates: int,
        card: str = "",
        slides: bool = False,
        analysis: Analysis | None = None,
    ) -> None:
        super().__init__(parent)
        self.scene, self.card = document.scene, card
        self.slides = document.prepared if slides else ()
        self.setWindowTitle("Export all scenes" if slides else "Export figure")
        self.preview = Preview(560, 440)
        self.styles, self.formats, self.titled = QComboBox(), QComboBox(), QCheckBox("Title")
        for name, style in STYLES.items():
            self.styles.addItem(style.title, name)
        self.styles.setCurrentText((STYLES["slide"] if slides else last_style()).title)
        self.formats.addItems(list(STILLS))
        self.titled.setChecked(True)
        self.pixels = WholeNumberBox(styles.MIN_PIXELS, styles.MAX_PIXELS, " px")
        self.updates = WholeNumberBox(1, max(min(updates, styles.MAX_UPDATES), 1))
        self.updates.setValue(styles.USUAL_UPDATES)
        self.updates.setSuffix(f" of {updates:,}")
        self._usual_pixels = self.pixels.value()
        self._form = QFormLayout()
        for title, widget, help in (
            ("Style", self.styles, "The size and the colours"),
            ("Format", self.formats, "PDF and SVG are all vector; several pictures are numbered"),
            ("Width", self.pixels, "The height follows from the style"),
            ("Steps", self.updates, "After this many, the animation skips to the result"),
            ("", self.titled, "The classifier and its accuracy, above the picture"),
        ):
            self._form.addRow(title, widget)
            describe(widget, title or "Title", help)
        self.sweep = SweepRows(self._form, None if card or slides else analysis)
        self.sweep.changed.connect(self._refresh)
        self.fault = label(wrap=True)
        self.fault.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        has_run = issubclass(self.scene.pane.kind, StepwiseClassifier) and not (card or slides)
        if has_run or self.sweep.has_settings:
            self.formats.addItems(list(ANIMATIONS))
        if not card:
            self.formats.addItems(list(WEB_PAGE))
        self.buttons, ok = ok_and_cancel(self, "Export…")
        self._ok = ok
        controls = column(
            self._form,
            fault_label(ok, self.pixels, self.updates, self.sweep.rate),
            self.fault,
            None,
            self.buttons,
        )
        self.setLayout(row(self.preview, controls, spacing=16, margin=14))

        if not slides:
            self.accepted.connect(
                lambda: preferences().setValue("figure style", self.styles.currentData())
            )
        self.formats.activated.connect(self._suit_style_to_format)
        for signal in (self.styles.activated, self.formats.activated, self.titled.toggled):
            signal.connect(self._refresh)
        focus_first_control(self)
        self._refresh()

    @property
    def suffix(self) -> str:
        return (STILLS | ANIMATIONS | WEB_PAGE)[self.formats.currentText()]

    @property
    def request(self) -> ExportRequest:
        style, updates = (
            STYLES[self.styles.currentData()],
            self.updates.value() if self._is_animation else 0,
        )
        style = style.for_card() if self.card else style
        return ExportRequest(
            self.scene,
            style,
            self.titled.isChecked(),
            self.pixels.value(),
            updates,
            self.card,
            self.slides,
            sweep=self.sweep.request,
            rate=self.sweep.rate.value(),
            is_web_page=self.suffix == ".html",
        )

    @property
    def _is_animation(self) -> bool:
        return self.formats.currentText() in ANIMATIONS

    def _suit_style_to_format(self) -> None:
        if (self._is_animation or self.suffix == ".html") and self.styles.currentData() == "page":
            self.styles.setCurrentText(STYLES["slide"].title)

    def accept(self) -> None:
        if not self.sweep.fault:
            super().accept()

    def _refresh(self) -> None:
        self.sweep.suit(self.suffix, self._is_animation)
        self.fault.setText(self.sweep.fault)
        self._ok.setEnabled(not self.fault.text())
        usual = styles.ANIMATION_PIXELS if self._is_animation else self.request.style.pixels
        if self.pixels.value() == self._usual_pixels:  # a width that was typed stays
            self.pixels.setValue(usual)
        self._usual_pixels = usual
        self._form.setRowVisible(self.pixels, self.suffix not in (".pdf", ".svg", ".html"))
        self._form.setRowVisible(self.updates, self._is_animation and not self.sweep.request)
        self._form.setRowVisible(
            self.titled, not (self._is_animation or self.slides or self.suffix == ".html")
        )
        self.preview.draw(self.request.page, self.request.style)
