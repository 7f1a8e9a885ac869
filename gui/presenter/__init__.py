"""Presenter mode: a scene as a live, full-screen slide."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from PySide6.QtGui import QAction
from PySide6.QtWidgets import QBoxLayout, QMainWindow

from gui.canvas.stage import Stage
from gui.playback import Playback

if TYPE_CHECKING:
    from .presenter import Presenter


class Presenting:
    """The commands. The rest is loaded when they are first used, to keep it out of the launch."""

    def __init__(
        self,
        window: QMainWindow,
        home: QBoxLayout,
        stage: Stage,
        playback: Playback,
        actions: Mapping[str, QAction],
    ) -> None:
        self._parts, self._session = (window, home, stage, playback, actions), stage.session
        self.presenter: Presenter | None = None
        self.is_on = False

    def toggle(self) -> None:
        from .presenter import Presenter

        self.presenter = self.presenter or Presenter(*self._parts)
        self.is_on = not self.is_on
        (self.presenter.begin if self.is_on else self.presenter.end)()

    def turn(self, steps: int) -> None:
        """In the window, a scene shows all of itself at once."""
        if self.presenter and self.is_on:
            (self.presenter.talk.forward if steps > 0 else self.presenter.talk.back)()
        else:
            self._session.go_to(self._session.document.at + steps)
