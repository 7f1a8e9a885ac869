"""Ends a file command quietly on Cancel, and with a message on a refusal."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtWidgets import QWidget

from algorithms.errors import Refusal
from algorithms.progress import Cancelled
from gui.core.document import scene_edits
from gui.dialogs.question import ask_either
from gui.session import Session


class FileCommands:
    """The base of a group of commands that work on a session and show dialogs."""

    def __init__(self, window: QWidget, session: Session) -> None:
        self.window, self.session = window, session

    def ask_to_keep_changes(self, verb: str) -> None:
        """Ask whether to keep changes to a lesson's scenes, before a file is written.

        A file holds the scenes as prepared, so changes that are not kept are left out.
        """
        session = self.session
        states = session.document.changed_scenes
        changed = [at for at, it in enumerate(session.document.groups) if set(it) & set(states)]
        if not changed:
            return
        numbers = ", ".join(str(index + 1) for index in changed)
        subject = f"Scenes {numbers} have" if len(changed) > 1 else f"Scene {numbers} has"
        question = f"{subject} changes that you have not kept."
        answers = f"Keep them, and {verb.lower()}", f"{verb} without them"
        if ask_either(self.window, question, *answers, is_safe=False):
            session.edit_scenes("keep the changes", scene_edits.keep_all)


P = ParamSpec("P")
C = TypeVar("C", bound=FileCommands)


def guarded(command: Callable[Concatenate[C, P], None]) -> Callable[Concatenate[C, P], bool]:
    """Make a command catch Cancelled and show a Refusal, and return whether it completed."""

    @wraps(command)
    def attempt(self: C, /, *args: P.args, **kwargs: P.kwargs) -> bool:
        try:
            command(self, *args, **kwargs)
        except Cancelled:
            return False
        except Refusal as error:
            self.session.message.emit(str(error), True)
            return False
        return True

    return attempt
