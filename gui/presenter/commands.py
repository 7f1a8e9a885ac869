"""Starts and ends a presentation."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gui.talk import Talk

if TYPE_CHECKING:
    from .presenter import Presenter


class PresenterCommands:
    """The commands. The presenter is made when it is first needed, to keep it out of the launch."""

    def __init__(self, talk: Talk, make: Callable[[], "Presenter"]) -> None:
        self.talk, self._make = talk, make
        self.presenter: Presenter | None = None
        self.is_on = False

    def toggle(self) -> None:
        self.presenter, self.is_on = self.presenter or self._make(), not self.is_on
        (self.presenter.begin if self.is_on else self.presenter.end)()

    def start_at(self, place: int) -> None:
        """Present from a scene's start. A clicker's stray F5 does not restart a talk."""
        if not self.is_on:
            self.talk.go_to_scene(place)
            self.toggle()
