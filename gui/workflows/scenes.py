"""The commands that ask for a scene's title and caption."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from gui.core.document import edits, scene_edits
from gui.core.document.document import MAX_SCENES
from gui.core.document.scene import Scene
from gui.core.io.disk import FileError
from gui.core.pictures.formulas import faults
from gui.dialogs.question import require_accepted
from gui.dialogs.task import run_task
from gui.talk import Talk

from .guard import FileCommands, guarded


class SceneCommands(FileCommands):
    def __init__(self, window: QWidget, talk: Talk) -> None:
        super().__init__(window, talk.session)
        self.talk = talk

    @guarded
    def add_scene(self) -> None:
        if len(self.session.document.groups) >= MAX_SCENES:  # before any words are typed
            raise FileError(f"A lesson can have at most {MAX_SCENES} scenes.")
        if self.session.scene.slide.layout != "canvas":  # there is nothing to describe yet
            self.session.edit_scenes("add scene", lambda it: scene_edits.insert(it, [Scene()]))
            return
        scene = scene_edits.undescribed(self.session.scene)
        scene = edits.set_slide(scene, title=scene.pane.kind.title, has_plot=len(scene.panes) == 1)
        described = self._ask("Add scene", scene)(scene)
        self.session.edit_scenes("add scene", lambda it: scene_edits.add(it, described))
        self.talk.show_whole_state()

    @guarded
    def add_reveal(self) -> None:
        scene = edits.set_slide(
            self.session.scene, caption="", notes="", reveal="nothing", is_reveal=True,
            is_answer=False,
        )  # fmt: skip
        described = self._ask("Add reveal", scene, self._states_before(1))(scene)
        self.session.edit_scenes("add reveal", lambda it: scene_edits.add_reveal(it, described))
        self.talk.show_whole_state()

    @guarded
    def edit_scene(self) -> None:
        change = self._ask("Title and caption", self.session.scene, self._states_before(0))
        self.session.edit_scenes("edit the caption", partial(scene_edits.describe, change=change))
        self.talk.show_whole_state()

    def _states_before(self, ahead: int) -> Sequence[Scene]:
        return self.talk.states[: self.talk.click.state + ahead]

    def _ask(
        self, verb: str, scene: Scene, earlier: Sequence[Scene] = ()
    ) -> Callable[[Scene], Scene]:
        from gui.dialogs.scene import SceneDialog

        dialog = SceneDialog(self.window, verb, scene, self.session.latest_analysis, earlier)
        require_accepted(dialog)
        change = dialog.change
        if problems := run_task(self.window, "Typesetting…", lambda: faults(change(scene))):
            self.session.message.emit(problems[0], False)
        return change
