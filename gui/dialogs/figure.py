"""The preview of a figure or an animation, with its style and format."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QComboBox, QDialog, QFormLayout, QWidget

from algorithms.errors import Refusal
from algorithms.models.stepwise import StepwiseClassifier
from gui.core.analysis.analysis import Analysis
from gui.core.document import edits
from gui.core.document.annotation_edits import query_index
from gui.core.document.document import Document
from gui.core.document.figure_style import FigureStyle
from gui.core.document.scene import Scene
from gui.core.io.figures import styles
from gui.core.io.figures.request import ExportRequest
from gui.core.io.figures.styles import ANIMATIONS, STILLS, STYLES, WEB_PAGE, style_for
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.cards.catalogue import PANEL_CARDS
from gui.preferences import preferences
from gui.widgets.basic import column, describe, row
from gui.widgets.focus import focus_first_control
from gui.widgets.number_boxes import WholeNumberBox

from .figure_style import StyleFields
from .preview import Preview
from .question import alert_label, fault_label, ok_and_cancel
from .sweep import SweepRows

# The style's fields that are about the canvas, and so not about a card or a whole lesson.
_OF_THE_CANVAS = {
    "title",
    "xlabel",
    "ylabel",
    "legend",
    "axes",
    "xlim",
    "ylim",
    "tick_step",
    "grid",
    "dots",
    "cards",
}


def last_preset() -> str:
    name = str(preferences().value("figure style"))
    return name if name in STYLES else "page"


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
        self.slides = document.revealed() if slides else ()
        self._document = document
        self.answers, self.notes = QCheckBox("Answers"), QCheckBox("Speaker's notes")
        self.answers.setChecked(True)
        self.setWindowTitle("Export all scenes" if slides else "Export figure")
        self.preview = Preview(560, 480)
        self.styles, self.formats, self.titled = QComboBox(), QComboBox(), QCheckBox("Title")
        for name, style in STYLES.items():
            self.styles.addItem(style.title, name)
        saved = FigureStyle("slide") if slides else self.scene.figure
        self.styles.setCurrentText(STYLES[saved.preset or last_preset()].title)
        cards = [name for name, it in CARD_TYPES.items() if analysis and it.applies(analysis)]
        first = {*PANEL_CARDS["explain"], *PANEL_CARDS["errors"]}  # those about the classifier
        self.details = StyleFields(saved, sorted(cards, key=lambda name: name not in first))
        self.details.setMinimumWidth(270)
        self.formats.addItems(list(STILLS))
        self.titled.setChecked(saved.titled)
        self.question = QCheckBox("Question and answer")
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
            ("", self.titled, "Yours, or else the classifier and its accuracy"),
            ("", self.question, "Two files: the points and the query alone, and the worked answer"),
        ):
            self._form.addRow(title, widget)
            describe(widget, widget.text() if isinstance(widget, QCheckBox) else title, help)
        words = [it.slide for it in document.prepared if slides]
        for box, applies, help in (
            (self.answers, any(it.is_answer for it in words), "Or scenes stop before an answer"),
            (self.notes, any(it.notes for it in words), "Below each slide that has some"),
        ):
            self._form.addRow("", box)
            self._form.setRowVisible(box, applies)
            describe(box, box.text(), help)
            box.toggled.connect(self._refresh)
        self.sweep = SweepRows(self._form, None if card or slides else analysis)
        self.sweep.changed.connect(self._refresh)
        self.fault = alert_label()
        self.fault.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        has_run = issubclass(self.scene.pane.kind, StepwiseClassifier) and not (card or slides)
        if has_run or self.sweep.has_settings:
            self.formats.addItems(list(ANIMATIONS))
        if not card:
            self.formats.addItems(list(WEB_PAGE))
        self.buttons, self._ok = ok_and_cancel(self, "Export…")
        controls = column(
            self._form,
            self.details,
            fault_label(self._ok, self.pixels, self.updates, self.sweep.rate),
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
        for signal in (
            self.styles.activated,
            self.formats.activated,
            self.titled.toggled,
            self.question.toggled,
            self.details.changed,
        ):
            signal.connect(self._refresh)
        focus_first_control(self)
        self._refresh()

    @property
    def suffix(self) -> str:
        return (STILLS | ANIMATIONS | WEB_PAGE)[self.formats.currentText()]

    @property
    def typed(self) -> FigureStyle:
        """The figure style that the fields show. It is refused if one of them cannot be read."""
        preset, titled = self.styles.currentData(), self.titled.isChecked()
        return replace(self.details.value(), preset=preset, titled=titled)

    @property
    def style_to_save(self) -> FigureStyle:
        """The style for the scene to keep. A preset alone is remembered by the preferences."""
        saved, typed = self.scene.figure, self.typed
        if self.card:  # its preset and its title are not the canvas's
            return replace(typed, preset=saved.preset, titled=saved.titled)
        is_plain = not saved.preset and replace(typed, preset=None) == saved
        return saved if is_plain else typed

    @property
    def request(self) -> ExportRequest:
        typed, updates = self.typed, self.updates.value() if self._is_animation else 0
        unused = self._unused_fields()
        style = style_for(replace(typed, **{name: getattr(FigureStyle, name) for name in unused}))
        return ExportRequest(
            edits.set_figure_style(self.scene, typed),
            style.for_card() if self.card else style,
            self.titled.isChecked(),
            self.pixels.value(),
            updates,
            self.card,
            self._chosen_scenes(),
            sweep=self.sweep.request,
            rate=self.sweep.rate.value(),
            is_web_page=self.suffix == ".html",
            notes=self.notes.isChecked(),
            is_question=self._is_question,
        )

    @property
    def _can_be_question(self) -> bool:
        is_other = self.card or self.slides or self.sweep.request
        is_still = self.formats.currentText() in STILLS
        return is_still and not is_other and query_index(self.scene) is not None

    @property
    def _is_question(self) -> bool:
        return self._can_be_question and self.question.isChecked()

    @property
    def _is_animation(self) -> bool:
        return self.formats.currentText() in ANIMATIONS

    def _chosen_scenes(self) -> tuple[Scene, ...]:
        scenes = self._document.states if self.suffix == ".html" else self._document.revealed
        return scenes(self.answers.isChecked()) if self.slides else ()

    def _suit_style_to_format(self) -> None:
        if (self._is_animation or self.suffix == ".html") and self.styles.currentData() == "page":
            self.styles.setCurrentText(STYLES["slide"].title)

    def _unused_fields(self) -> set[str]:
        unused = {
            ".gif": {"transparent"},
            ".mp4": {"transparent"},
            ".html": {"size", "font_size", "transparent", "title", "cards"},
        }.get(self.suffix, set())
        if self._is_question:
            return {"grid", "cards"}
        if self.card or self.slides:
            return unused | _OF_THE_CANVAS | {"size" if self.card else "font_size"}
        return unused | ({"cards"} if self._is_animation or self.sweep.request else set())

    def _check_fields(self) -> bool:
        """Say what is wrong in the style's fields, and return whether all is well."""
        self.details.hide_fields(self._unused_fields())
        try:
            _ = self.request
            self.fault.setText(self.sweep.fault)
        except Refusal as refusal:
            self.fault.setText(str(refusal))
        self._ok.setEnabled(not self.fault.text())
        return not self.fault.text()

    def accept(self) -> None:
        if self._check_fields():
            super().accept()

    def _refresh(self) -> None:
        self.sweep.suit(self.suffix, self._is_animation)
        self._form.setRowVisible(self.question, self._can_be_question)
        if not self._check_fields():
            return
        usual = styles.ANIMATION_PIXELS if self._is_animation else self.request.style.pixels
        if self.pixels.value() == self._usual_pixels:  # a width that was typed stays
            self.pixels.setValue(usual)
        self._usual_pixels = usual
        self._form.setRowVisible(self.pixels, self.suffix not in (".pdf", ".svg", ".html"))
        self._form.setRowVisible(self.updates, self._is_animation and not self.sweep.request)
        self._form.setRowVisible(self.titled, not (self.slides or self.suffix == ".html"))
        self.preview.draw(self.request.page, self.request.style)
