"""Steps through a lesson: each click reveals the next thing, and then the next scene."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, Signal

from gui.core.document import edits
from gui.core.document.scene import Scene
from gui.core.pictures.clicks import Click, clicks_of, with_all_words
from gui.playback import Playback


class Talk(QObject):
    """The click that the lesson has reached, which the window and the presenter share."""

    moved = Signal()

    def __init__(self, playback: Playback) -> None:
        super().__init__(playback)
        self.playback, self.session = playback, playback.session
        self.clicks, self.index = [Click(0, 0)], 0  # of the scene on show and its reveals
        self._place: object = None
        self._is_turning = self._owes_run = False
        self.session.scene_switched.connect(self._follow_scene)
        self.session.analysed.connect(self._start_run)
        playback.changed.connect(self._follow_run)

    @property
    def states(self) -> Sequence[Scene]:
        document = self.session.document
        return document.scenes[document.group.start : document.group.stop]

    @property
    def click(self) -> Click:
        return self.clicks[self.index]

    @property
    def scene(self) -> Scene:
        """The scene on show with the words of all its reveals, of which `click.lines` show."""
        document = self.session.document
        return with_all_words(self.states, document.at - document.group.start)

    @property
    def clicks_left(self) -> int:
        """How many clicks reveal something more in this scene."""
        return len(self.clicks) - 1 - self.index

    @property
    def can_go_forward(self) -> bool:
        document = self.session.document
        return self.clicks_left > 0 or document.group.stop < len(document.scenes)

    @property
    def can_go_back(self) -> bool:
        return self.index > 0 or self.session.document.place > 0

    def forward(self) -> None:
        session = self.session
        if session.conceals and not self.click.conceals:  # it was hidden by hand
            session.conceal(False)
        elif self.playback.playing and self.click.phase != "playing":  # it was started by hand
            self.playback.go_to(self.playback.length)
        elif self.clicks_left:
            self._show(self.index + 1)
        elif self.can_go_forward:
            self.go_to_scene(session.document.place + 1)

    def back(self) -> None:
        if self.index:
            skips_run = self.clicks[self.index - 1].phase == "playing"
            self._show(self.index - 1 - skips_run)
        elif self.can_go_back:
            self.go_to_scene(self.session.document.place - 1, click=-1)

    def go_to_scene(self, place: int, click: int = 0) -> None:
        """Go to one of a scene's clicks. Negative numbers count from the end."""
        document = self.session.document
        group = document.groups[place]
        clicks = clicks_of(document.scenes[group.start : group.stop])
        self._turn_to(group.start + clicks[click].state)
        self.clicks = clicks
        self._show(click % len(clicks))

    def show_whole_state(self) -> None:
        """Go to the last click before the next reveal, as an author wants to see it."""
        self._show(max(at for at, it in enumerate(self.clicks) if it.state == self.click.state))

    def _turn_to(self, at: int) -> None:
        if at == self.session.document.at:
            return
        self._is_turning = True
        try:
            self.session.go_to(at)
        finally:
            self._is_turning = False

    def _show(self, index: int) -> None:
        session, self.index = self.session, index
        self._turn_to(session.document.group.start + self.click.state)
        place, phase = self._place_now, self.click.phase
        is_result_already = phase == "shown" and place == self._place and not session.awaits_run
        self._place, self._owes_run = place, False
        session.awaits_run = phase in ("waiting", "playing")
        if session.scene.slide.reveal == "run" and not is_result_already:
            self.playback.pause()
            for analyser in session.pane_analysers:  # or the run's result might flash up first
                analyser.worker.discard()
            session.change_view(edits.go_to_step, 0 if session.awaits_run else None)
        session.conceal(
            self.click.conceals, is_asking=session.document.is_lesson and self.clicks_left > 0
        )
        self._owes_run = phase == "playing"
        self._start_run()
        self.moved.emit()

    def _start_run(self) -> None:
        """Play the run that a click asked for, once there is one."""
        if self._owes_run and self.playback.run:
            self._owes_run = False
            self.playback.toggle()

    def _follow_run(self) -> None:
        """Pass over a click that would show nothing new, as the run has ended by itself."""
        has_ended = self.click.phase == "playing" and self.session.scene.step is None
        is_ours = not self._is_turning and self._place == self._place_now
        if has_ended and is_ours and self.clicks[self.index + 1].lines == self.click.lines:
            self._show(self.index + 1)

    @property
    def _place_now(self) -> object:
        return self.session.history, self.session.document.at, self.session.scene.slide

    def _follow_scene(self) -> None:
        """Follow a turn made elsewhere: by the strip, Undo, Reset or another file."""
        if self._is_turning:
            return
        document, click = self.session.document, self.click
        self.clicks, state = clicks_of(self.states), document.at - document.group.start
        if self._place == self._place_now and click in self.clicks:
            self._show(self.clicks.index(click) - (click.phase == "playing"))
        else:
            self._show(next(at for at, it in enumerate(self.clicks) if it.state == state))
