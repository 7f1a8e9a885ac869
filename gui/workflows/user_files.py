"""Opens a user's own classifier, and runs it again whenever its file is saved."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QInputDialog, QWidget

from algorithms.catalogue import MODELS
from algorithms.errors import Refusal
from algorithms.progress import Cancelled
from algorithms.user_code.classifier import UserClassifier
from algorithms.user_code.loading import SeveralClassifiers, absolute_id, load, versions_of
from algorithms.user_code.script import Versions, join_id, split_id
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.io.disk import reading, writing
from gui.core.io.user_files import user_files_in
from gui.dialogs.paths import ask_to_open, ask_to_save
from gui.dialogs.question import ask_either
from gui.dialogs.task import has_task, run_task
from gui.session import Session
from gui.worker import Worker

from .guard import FileCommands, guarded

TEMPLATES = sorted((Path(__file__).parents[2] / "resources/templates").glob("*.py"))
_KIND = {"Python": (".py",)}


class UserFiles(FileCommands):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session)
        self._tried: Versions = {}
        self._worker = Worker(window)
        self._worker.produced.connect(self._reloaded)
        self._worker.failed.connect(session.report)
        # Many editors save by replacing the file, which a QFileSystemWatcher loses track of.
        self._timer = QTimer(window, interval=200)
        self._timer.timeout.connect(self._reload_changed)
        self._timer.start()

    @guarded
    def open(self, path: Path | None = None) -> None:
        """Load the classifier in this file, and choose it for the active canvas."""
        path = path or ask_to_open(self.window, "Your own classifier", _KIND)
        id = absolute_id(str(path))
        try:
            self.load(id)
        except SeveralClassifiers as several:
            question = f"{path.name} holds several classifiers. Which one?"
            name, is_chosen = QInputDialog.getItem(
                self.window, "Your own classifier", question, several.names, editable=False
            )
            if not is_chosen:
                raise Cancelled from None
            self.load(id := join_id(id, name))
        self.session.edit("choose classifier", edits.choose_classifier, id)
        self.session.change_view(edits.open_panel, "explain")

    @guarded
    def start_from(self, template: Path) -> None:
        name = "my_" + template.stem.lower().replace(" ", "_")
        path = ask_to_save(self.window, "Save your new classifier", name, _KIND)
        with reading(template) as source, writing(path) as stream:
            stream.write(source.read())
        if self.open(path):
            self.session.message.emit(f"Open {path} in any editor. Each save redraws.", False)

    def load(self, id: str) -> None:
        """Run the file, and register its classifier."""
        text = f"Running {_path_of(id).name}…"
        MODELS.register(id, run_task(self.window, text, lambda: load(id)))

    def ask_to_run(self, document: Document) -> None:
        """Ask before running the files that a document names. Declined ones stay placeholders."""
        ids = user_files_in(document)
        present = list(filter(_may_exist, ids))
        question = "This file uses Python code, which can do anything that you can. Run it?\n\n"
        may_run = bool(present) and ask_either(
            self.window, question + "\n".join(present), "Run it", "Open without it", is_safe=False
        )
        for id in ids:
            MODELS.remove(id)
        for id in present if may_run else ():
            try:
                self.load(id)
            except Refusal as refusal:
                self.session.message.emit(str(refusal), True)

    def _reload_changed(self) -> None:
        for id, model_type in MODELS.items():
            if issubclass(earlier := model_type.factory, UserClassifier):
                now = versions_of(earlier.files)
                is_new = now not in (earlier.files, self._tried) and now[earlier.script.path]
                if is_new and not (self._worker.busy or has_task(self.window)):
                    self._tried = now
                    self._worker.submit(partial(_reload, id, earlier))

    def _reloaded(self, news: tuple[str, type[UserClassifier] | Refusal]) -> None:
        id, found = news
        if has_task(self.window):  # an export must not mix two versions of the code
            self._tried = {}  # so that it is loaded again afterwards
        elif isinstance(found, Refusal):
            self.session.message.emit(str(found), True)
        elif id in MODELS:
            MODELS.register(id, found)


def _reload(id: str, earlier: type[UserClassifier]) -> Iterator[object]:
    try:
        yield id, load(id, earlier)
    except Refusal as refusal:
        yield id, refusal


def _path_of(id: str) -> Path:
    return (split_id(id) or [Path(id)])[0]


def _may_exist(id: str) -> bool:
    # Even to look for a file on another computer would tell that computer something.
    return id.startswith(("//", "\\\\")) or any(versions_of([_path_of(id)]).values())
