"""Starts and ends a presentation, and turns its pages."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from gui.session import Session

if TYPE_CHECKING:
    from .presenter import Presenter


class PresenterCommands:
    """The commands. The presenter is made when it is first needed, to keep it out of the launch."""

    def __init__(self, session: Session, make: Callable[[], "Presenter"]) -> None:
        self._session, self._make = session, make
        self.presenter: Presenter | None = None
        self.is_on = False

    def toggle(self) -> None:
        self.presenter, self.is_on = self.presenter or self._make(), not self.is_on
        (self.presenter.begin if self.is_on else self.presenter.end)()

    def turn(self, steps: int) -> None:
        """In the window, a scene shows all of itself at once."""
        if self.presenter and self.is_on:
            (self.presenter.talk.forward if steps > 0 else self.presenter.talk.back)()
        else:
            self._session.go_to(self._session.document.at + steps)
