"""The commands that add scenes without a canvas, and scenes of other lessons."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from gui.core.document import scene_edits
from gui.core.document.document import MAX_SCENES, Document
from gui.core.document.scene import Layout, Scene, Slide
from gui.core.document.slide_image import LONGEST_SIDE, SlideImage
from gui.dialogs.paths import ask_to_open
from gui.dialogs.question import require_accepted
from gui.dialogs.task import run_task
from gui.talk import Talk

from .documents import Documents
from .guard import guarded
from .scenes import SceneCommands


class InsertCommands(SceneCommands):
    """The Insert commands. They import the readers of pictures on first use, for a quick launch."""

    def __init__(self, documents: Documents, talk: Talk) -> None:
        super().__init__(documents.window, talk)
        self._documents = documents

    def drop(self, path: Path) -> None:
        """Insert a PDF, or a picture that is dropped on a lesson. Open any other file."""
        from gui.core.io.images import KINDS

        if path.suffix.lower() == ".pdf":
            self.insert_pages(path)
        elif path.suffix.lower() in KINDS["Pictures"] and self.session.document.is_lesson:
            self.add_picture(path)
        else:
            self._documents.open(path)

    @guarded
    def add_words(self, layout: Layout) -> None:
        scene = Scene(slide=Slide(layout=layout))
        scene_edits.insert(self.session.document, [scene])  # refuses before any words are typed
        self._insert(f"add a {layout} scene", [self._ask(f"Add a {layout} scene", scene)(scene)])

    @guarded
    def add_picture(self, path: Path | None = None) -> None:
        from gui.core.io.images import KINDS
        from gui.core.io.slide_images import read_picture

        file = path or ask_to_open(self.window, "Add a picture", KINDS)
        text = f"Reading {file.name}…"
        image, is_reduced = run_task(self.window, text, partial(read_picture, file))
        self._insert("add a picture", [_scene_of(image)])
        if is_reduced:
            news = f"The lesson's copy of {file.name} is reduced to {LONGEST_SIDE:,} pixels."
            self.session.message.emit(news, False)

    @guarded
    def insert_pages(self, path: Path | None = None) -> None:
        from gui.core.io.slide_images import page_count, read_pages
        from gui.dialogs.insert import PagesDialog

        file = path or ask_to_open(self.window, "Insert pages from a PDF", {"PDF": (".pdf",)})
        text, document = f"Reading {file.name}…", self.session.document
        count = run_task(self.window, text, partial(page_count, file))
        room = MAX_SCENES + 1 - len(scene_edits.insert(document, [Scene()]).groups)
        require_accepted(dialog := PagesDialog(self.window, file.name, count, room))
        read = partial(read_pages, file, dialog.pages, document.images)
        self._insert("insert pages", [*map(_scene_of, run_task(self.window, text, read))])
        self.session.inputs.add(file)  # so that the slides are not exported over it

    @guarded
    def copy_scenes(self) -> None:
        from gui.dialogs.insert import CopyScenesDialog

        dialog = CopyScenesDialog(self.window, partial(self._documents.load, "Reading…"))
        require_accepted(dialog)
        scenes = dialog.scenes
        self._documents.user_files.ask_to_run(Document.lesson(scenes))
        self._insert("copy scenes", scenes)

    def _insert(self, text: str, scenes: Sequence[Scene]) -> None:
        longer = scene_edits.insert(self.session.document, scenes)
        self.session.edit_scenes(text, lambda _: longer)


def _scene_of(image: SlideImage) -> Scene:
    return Scene(slide=Slide(layout="picture", image=image))
