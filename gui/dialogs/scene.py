"""The dialog for a scene's title, caption, reveal and card, with a preview of the slide."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QCheckBox,
    QComboBox,
    QDialog,
    QFormLayout,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from algorithms.progress import Cancelled
from gui import theme
from gui.core.analysis.analysis import Analysis
from gui.core.document import edits
from gui.core.document.document import with_words_so_far
from gui.core.document.scene import Reveal, Scene
from gui.core.io.figures.styles import STYLES
from gui.core.pictures import slide
from gui.core.pictures.cards import CARD_TYPES
from gui.core.pictures.formulas import faults
from gui.core.pictures.page import PageBuilder
from gui.core.pictures.page_layout import PageLayout
from gui.widgets.basic import column, describe, label, row
from gui.widgets.focus import focus_first_control
from gui.worker import Worker

from .preview import Preview
from .question import ask_either, ok_and_cancel

_LONGEST_TITLE, _LONGEST_CAPTION, _MOST_LINES = 120, 1000, 12
_REVEALS: dict[Reveal, str] = {
    "nothing": "Everything",
    "boundary": "The points; a click reveals the rest",
    "run": "The start of the run; a click plays it",
}
_ADVICE = "Each further line comes at a click. Write formulas as $w \\cdot x + b$."
_TEXT_ADVICE = "Write - for a bullet, **bold** and $x^2$.\nA line $$x^2$$ is a centred formula."


class SceneDialog(QDialog):
    """Edits a scene's words. For a reveal, `earlier` holds the states that come before it."""

    def __init__(
        self,
        parent: QWidget,
        verb: str,
        scene: Scene,
        analysis: Analysis | None,
        earlier: Sequence[Scene] = (),
    ) -> None:
        super().__init__(parent)
        self._earlier, has_canvas = earlier, scene.slide.layout == "canvas"
        self._advice = _ADVICE if has_canvas else _TEXT_ADVICE
        analysis = analysis if has_canvas else None
        self._scene, self._analysis, self._builder = scene, analysis, PageBuilder(0, 0)
        self.setWindowTitle(verb)
        self.title = QLineEdit(
            scene.slide.title, maxLength=max(_LONGEST_TITLE, len(scene.slide.title))
        )
        self.caption = QPlainTextEdit(scene.slide.caption, tabChangesFocus=True)
        self.notes = QPlainTextEdit(scene.slide.notes, tabChangesFocus=True)
        self.notes.setFixedHeight(64)
        self.is_answer = QCheckBox("This is an answer")
        self.is_answer.setChecked(scene.slide.is_answer)
        self.hides_ending = QCheckBox("Hide how the run ends")
        self.hides_ending.setChecked(scene.slide.hides_ending)
        self.reveal, self.card = QComboBox(), QComboBox()
        for reveal, title in _REVEALS.items():
            if reveal != "run" or reveal == scene.slide.reveal or (analysis and analysis.run):
                self.reveal.addItem(title, reveal)
        self.reveal.setCurrentText(_REVEALS[scene.slide.reveal])
        self.card.addItem("None", "")
        for name in slide.cards_on_offer(scene, analysis) if analysis else ():
            self.card.addItem(CARD_TYPES[name].title, name)
        self._first_card = slide.slide_card(scene, analysis) if analysis else ""
        self.card.setCurrentIndex(self.card.findData(self._first_card))
        self.note, self.preview = label(self._advice, "quiet", wrap=True), Preview(512, 288)
        self.preview.setObjectName("framed")
        form = QFormLayout()
        for title, widget, help in (
            ("Title", self.title, "Over the slide, and under its thumbnail"),
            ("Caption", self.caption, self._advice),
            ("", self.note, self._advice),
            ("Starts with", self.reveal, "What shows first when the scene is presented"),
            (
                "",
                self.hides_ending,
                "Name the step without the run's length, as for a later question",
            ),
            ("Plot", self.card, "A card of the open side panel, to go beside the canvas"),
            ("Notes", self.notes, "For the speaker's view; a handout has them only if you ask"),
            ("", self.is_answer, "A handout without answers stops before this reveal"),
        ):
            form.addRow(title, widget)
            describe(widget, title or "Note", help)
        for box in (self.is_answer, self.hides_ending):
            box.setAccessibleName(box.text())
        form.setRowVisible(self.hides_ending, has_canvas and scene.step is not None)
        form.setRowVisible(self.is_answer, scene.slide.is_reveal)
        form.setRowVisible(self.title, not scene.slide.is_reveal)  # it has its scene's
        form.setRowVisible(self.reveal, has_canvas)
        form.setRowVisible(self.card, has_canvas)
        self.buttons, self._ok = ok_and_cancel(self)
        QShortcut(QKeySequence("Ctrl+Return"), self, self._ok.click)
        self.caption.setMinimumWidth(320)
        self.setLayout(column(row(form, self.preview, spacing=16), self.buttons, margin=14))
        self._checker, self._soon = Worker(self), QTimer(self, singleShot=True, interval=250)
        self._checker.produced.connect(self._tell)
        self._soon.timeout.connect(self._refresh)
        self.caption.textChanged.connect(self._check_length)
        for signal in (
            self.title.textChanged,
            self.caption.textChanged,
            self.card.activated,
            self.hides_ending.toggled,
        ):
            signal.connect(lambda *_: self._soon.start())
        focus_first_control(self)
        if scene.slide.is_reveal:
            self.caption.setPlaceholderText("The lines that this reveal adds, if any")
            self.caption.setFocus()
        self._refresh()

    @property
    def change(self) -> Callable[[Scene], Scene]:
        """The edit that applies the dialog's fields to a scene; usable after the dialog closes."""
        title, caption = " ".join(self.title.text().split()), self.caption.toPlainText().strip()
        reveal, card = self.reveal.currentData(), self.card.currentData()
        notes, is_answer = self.notes.toPlainText().strip(), self.is_answer.isChecked()
        before, hides_ending = self._scene.slide, self.hides_ending.isChecked()
        # A run's chosen card may be on offer only at other steps than this one.
        is_kept = card == self._first_card and before.card and before.reveal == "run"
        sets_card = self._analysis is not None and not is_kept

        def described(scene: Scene) -> Scene:
            scene = slide.with_slide_card(scene, card) if sets_card else scene
            scene = edits.set_slide(
                scene, notes=notes, is_answer=is_answer, hides_ending=hides_ending
            )
            return edits.set_slide(scene, title=title, caption=caption, reveal=reveal)

        return described

    def reject(self) -> None:
        typed, before = self.change(self._scene).slide, self._scene.slide
        is_typed = (typed.caption, typed.notes) != (before.caption, before.notes)
        with suppress(Cancelled):
            if not (
                is_typed and ask_either(self, "Drop the words that you typed?", "Go on", "Drop it")
            ):
                super().reject()

    def _tell(self, fault: str) -> None:
        self.note.setText(fault or self._advice)
        self.note.setStyleSheet(f"color: {theme.palette().hex('alert')}" if fault else "")

    def _so_far(self) -> Scene:
        """Return the scene as typed, with the words of the states before it."""
        scene = self.change(self._scene)
        return edits.set_slide(with_words_so_far([*self._earlier, scene]), title=scene.slide.title)

    def _check_length(self) -> None:
        scene = self._so_far()
        fits = (
            len(scene.slide.caption) <= _LONGEST_CAPTION
            and sum(max(it.count("\n") - 1, 1) for it in slide.caption_lines(scene)) <= _MOST_LINES
        )
        self._ok.setEnabled(fits)
        if not fits:
            self._checker.discard()
            self._tell(
                f"A caption can have {_LONGEST_CAPTION:,} characters and {_MOST_LINES} lines. "
                "Move some of it to another scene."
            )

    def _refresh(self) -> None:
        if not self._ok.isEnabled():
            return
        scene, builder = self._so_far(), self._builder

        def make() -> PageLayout:
            from gui.core.io.figures.slides import lay_out_slide  # matplotlib is slow to load

            return lay_out_slide(scene, "", STYLES["slide"], builder)

        def check() -> Iterator[str]:
            yield "\n".join(fault[:120] for fault in faults(scene)[:3])

        self._checker.submit(check)
        self.preview.draw(make, STYLES["slide"])
