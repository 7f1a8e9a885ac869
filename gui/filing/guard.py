"""Ends a file command quietly when it is cancelled, and with a message when it fails."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtWidgets import QWidget

from algorithms.progress import Cancelled
from gui.files.disk import FileError
from gui.session import Session


class FileCommands:
    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session


P = ParamSpec("P")
C = TypeVar("C", bound=FileCommands)


def guarded(command: Callable[Concatenate[C, P], None]) -> Callable[Concatenate[C, P], bool]:
    """The result says whether the command went through."""

    @wraps(command)
    def attempt(self: C, /, *args: P.args, **kwargs: P.kwargs) -> bool:
        try:
            command(self, *args, **kwargs)
        except Cancelled:
            return False
        except FileError as error:
            self.session.said.emit(str(error), True)
            return False
        return True

    return attempt
