"""Moves through the steps of a training run."""

import time

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from algorithms.models.training_run import TrainingRun
from gui.core.document import edits
from gui.session import Session

SPEEDS = (0.25, 0.5, 1, 2, 5, 20, 100, 1000)
_STEPS_A_SECOND = 1.25  # at 1×: time to find the point and see the line swing
_GRADUAL_STEPS_A_SECOND = 32


class Playback(QObject):
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.session = session
        self.speed: float = 1
        self._owed, self._last_tick = 0.0, 0.0
        self._timer = QTimer(self, interval=8, timerType=Qt.TimerType.PreciseTimer)
        self._timer.timeout.connect(self._tick)
        session.scene_switched.connect(self.pause)

    @property
    def run(self) -> TrainingRun | None:
        analysis = self.session.analysis
        return analysis.run if analysis else None

    @property
    def playing(self) -> bool:
        return self._timer.isActive()

    @property
    def position(self) -> int:
        """The timeline's position. The result stands one place after the last step."""
        step = self.session.scene.step
        if self.run is None:
            return 0
        return self.length if step is None else min(step, self.run.length)

    @property
    def length(self) -> int:
        return self.run.length + 1 if self.run else 0

    def toggle(self) -> None:
        if self.playing or self.run is None:
            self.pause()
            return
        if self.session.scene.step is None:
            self._show(0)
        self._owed, self._last_tick = 0.4, time.monotonic()
        self._timer.start()
        self.changed.emit()

    def pause(self) -> None:
        self._timer.stop()
        self.session.end_film()
        self.changed.emit()

    def go_to(self, position: int) -> None:
        self.pause()
        self._show(position)

    def step(self, updates: int) -> None:
        """Move by so many steps; forward from the result starts over."""
        at_end = self.session.scene.step is None
        self.go_to(updates if at_end and updates > 0 else self.position + updates)

    def next_pass(self) -> None:
        if self.run:
            now = self.session.scene.step or 0
            self.go_to(next((end for end in self.run.round_ends() if end > now), self.length))

    def change_speed(self, stops: int) -> None:
        self.speed = SPEEDS[min(max(SPEEDS.index(self.speed) + stops, 0), len(SPEEDS) - 1)]
        self.changed.emit()

    def go_on_or_stop(self) -> None:
        """Raise the limit that ended the run, or lower it to end the run now."""
        if self.run and (settings := self.run.settings_to_go_on_or_stop()):
            self.session.edit("set the limit", edits.set_parameters, settings)

    def _show(self, position: int) -> None:
        if self.run:
            step = max(position, 0) if position < self.length else None
            self.session.change_view(edits.go_to_step, step)

    def _tick(self) -> None:
        now = time.monotonic()
        pace = _GRADUAL_STEPS_A_SECOND if self.run and self.run.is_gradual else _STEPS_A_SECOND
        self._owed += (now - self._last_tick) * self.speed * pace
        self._last_tick = now
        if self.run is None or self.session.scene.step is None:
            self.pause()
        elif self._owed >= 1:
            updates, self._owed = divmod(self._owed, 1)
            target = self.position + int(updates)
            if not self.run.finished:
                target = min(target, self.length - 1)
            if self.run.is_gradual and target < self.length:
                self.session.show_film_step(target)
            else:
                self.session.end_film()
                self._show(target)
