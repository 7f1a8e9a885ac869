"""The speaker's view, for a second screen: the notes, what comes next, and a clock."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QElapsedTimer, Qt, QTime, QTimer
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from gui.canvas.views import SheetView
from gui.core.document.document import with_words_so_far
from gui.core.document.scene import Scene
from gui.core.io.figures.styles import STYLES
from gui.core.pictures.clicks import Click, clicks_of
from gui.core.pictures.formulas import lines_of, paragraph, written
from gui.core.pictures.page_layout import PageLayout
from gui.core.pictures.text import counted, plain
from gui.dialogs.preview import Preview
from gui.talk import Talk
from gui.widgets.basic import VerticalScrollArea, button, column, label, row

_PREVIEW_SHARE = 0.42  # of the width, at most


class SpeakerView(QWidget):
    def __init__(
        self, parent: QWidget, talk: Talk, swap: Callable[[], object], leave: Callable[[], object]
    ) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.talk, self.session = talk, talk.session
        self.setWindowTitle("Speaker's view")
        self.title, self.notes, self._page = SheetView(), SheetView(), VerticalScrollArea()
        self.notes.setAccessibleName("Notes")
        self._page.hold(column(self.notes, None))
        self.place, self.clock = label(style="quiet"), label()
        self.clock.setStyleSheet("font-size: 34px")
        self.place.setStyleSheet("font-size: 20px")
        self.previews = {name: Preview(320, 180) for name in ("Next click", "Next scene")}
        self._drawn: dict[str, object] = {}
        self.buttons = {
            text: button(text, run, help)
            for text, run, help in (
                ("Back", talk.back, "One click back"),
                ("Next", talk.forward, "The next reveal or scene"),
                ("Restart the timer", self.restart, "Count the time from now"),
                ("Swap screens", swap, "Put the slide on this screen"),
                ("Leave", leave, "Back to the window"),
            )
        }
        for widget in self.buttons.values():
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        ahead = column(spacing=6)
        for name, preview in self.previews.items():
            preview.setObjectName("framed")
            ahead.addLayout(column(label(name.upper(), "heading"), preview, spacing=4))
        ahead.addStretch()
        words = column(self.title, self.place, self._page, spacing=10)
        self.setLayout(
            whole := column(
                row(words, ahead, spacing=24),
                row(self.clock, None, *self.buttons.values()),
                margin=20,
            )
        )
        whole.setSizeConstraint(whole.SizeConstraint.SetNoConstraint)
        self._elapsed, self._ticker = QElapsedTimer(), QTimer(self, interval=500)
        self._ticker.timeout.connect(self._tick)
        self._soon = QTimer(self, singleShot=True, interval=400)  # the slide is drawn first
        self._soon.timeout.connect(self._draw_previews)
        talk.moved.connect(self._refresh)
        self.restart()

    def restart(self) -> None:
        self._elapsed.start()
        self._tick()

    def showEvent(self, event: QShowEvent) -> None:
        self._ticker.start()
        self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        self._ticker.stop()
        self._soon.stop()
        self._drawn.clear()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = max(min(_PREVIEW_SHARE * self.width(), (self.height() - 150) * 8 / 9), 160)
        for preview in self.previews.values():
            preview.setFixedSize(round(width), round(width * 9 / 16))
        self._drawn.clear()
        self._refresh()

    def _tick(self) -> None:
        minutes, seconds = divmod(self._elapsed.elapsed() // 1000, 60)
        now = self.locale().toString(QTime.currentTime(), self.locale().FormatType.ShortFormat)
        self.clock.setText(f"{now}   ·   {minutes}:{seconds:02} so far")

    def _refresh(self) -> None:
        if self.isHidden():
            return
        talk, document = self.talk, self.session.document
        slide, zoom = with_words_so_far(talk.states).slide, max(self.height() / 440, 1.2)
        self.title.show_sheet([written(slide.title, bold=True)], zoom)
        notes = [paragraph(line) for line in lines_of(slide.notes)]
        self.notes.show_sheet(notes or [plain("This scene has no notes.", "muted")], zoom)
        self.place.setText(
            f"Scene {document.place + 1} of {len(document.groups)}  ·  "
            f"{counted(talk.clicks_left, 'reveal')} to come"
        )
        self._soon.start()

    def _draw_previews(self) -> None:
        talk, document = self.talk, self.session.document
        following = [document.scenes[it.start : it.stop] for it in document.groups]
        states = next(iter(following[document.place + 1 :]), ())
        click = talk.clicks[talk.index + 1] if talk.clicks_left else None
        self._draw("Next click", talk.states, click, "The next scene")
        self._draw("Next scene", states, clicks_of(states)[0] if states else None, "The end")

    def _draw(self, name: str, states: Sequence[Scene], click: Click | None, instead: str) -> None:
        preview = self.previews[name]
        if self._drawn.get(name) == (states, click):
            return
        self._drawn[name] = states, click
        preview.worker.discard()
        if click is None:
            preview.setText(instead if self.talk.can_go_forward else "The end")
            return
        if click.phase == "playing":  # its first frame is what the slide already shows
            preview.setText("The run plays")
            return

        def make() -> PageLayout:
            from gui.core.io.figures.slides import lay_out_click  # matplotlib is slow to load

            return lay_out_click(states, click, STYLES["slide"])

        preview.setText("Drawing…")
        preview.draw(make, STYLES["slide"])
