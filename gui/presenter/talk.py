"""Steps through a lecture: each click reveals the next thing, and then the next scene."""

from PySide6.QtCore import QObject, Signal

from gui.core.document import edits
from gui.core.pictures.slide import caption_lines
from gui.playback import Playback


class Talk(QObject):
    """Counts the presenter's clicks in a scene, and reveals what each click brings.

    A hidden boundary appears with the caption's second line. A run takes a click to start, and the
    second line appears with the run's result.
    """

    moved = Signal()

    def __init__(self, playback: Playback, parent: QObject) -> None:
        super().__init__(parent)
        self.playback, self.session = playback, playback.session
        self._clicks = 0
        self._place: object = None  # of the scene that the clicks count in; None between talks
        self.session.scene_switched.connect(self._follow_scene)

    @property
    def lines_shown(self) -> int:
        is_run = self.session.scene.slide.reveal == "run"  # whose first click shows no line
        return max(self._clicks, 1) if is_run else self._clicks + 1

    def begin(self) -> None:
        self._place = self._place_now
        self._show(0)

    def end(self) -> None:
        self._leave_scene()
        self._place = None

    def forward(self) -> None:
        session = self.session
        is_question = session.scene.slide.reveal == "boundary" and self._clicks == 0
        if session.conceals and not is_question:  # it was hidden by hand
            session.conceal(False)
        elif self._clicks < self._last_click:
            self._show(self._clicks + 1)
        elif session.document.at + 1 < len(session.document.scenes):
            self._leave_scene()
            session.go_to(session.document.at + 1)

    def back(self) -> None:
        if self._clicks:
            self._show(self._clicks - 1)
        elif self.session.document.at:
            self._leave_scene()
            self.session.go_to(self.session.document.at - 1)
            self._show(self._last_click)

    @property
    def _place_now(self) -> object:
        return self.session.history, self.session.document.at, self.session.scene.slide.title

    @property
    def _last_click(self) -> int:
        scene = self.session.scene
        lines = max(len(caption_lines(scene)) - 1, int(scene.slide.reveal != "nothing"))
        return lines + 1 if scene.slide.reveal == "run" else lines

    def _show(self, clicks: int) -> None:
        session, reveal, before = self.session, self.session.scene.slide.reveal, self._clicks
        self._clicks = clicks
        session.conceal(reveal == "boundary" and clicks == 0)
        if reveal == "run" and min(clicks, before) < 2:
            self.playback.pause()
            session.change_view(edits.go_to_step, 0 if clicks < 2 else None)
            if clicks == 1:
                self.playback.toggle()
        self.moved.emit()

    def _leave_scene(self) -> None:
        """Undo what the clicks hid or played, so that the scene does not count as changed."""
        session = self.session
        session.conceal(False)
        if session.scene.slide.reveal == "run" and session.document.is_lesson:
            self.playback.pause()
            session.change_view(
                edits.go_to_step, session.document.prepared[session.document.at].step
            )

    def _follow_scene(self) -> None:
        if self._place not in (None, self._place_now):
            self.begin()
