"""Opens a user's own classifier, and runs it again whenever its file is saved."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QInputDialog, QWidget

from algorithms.catalogue import MODELS
from algorithms.errors import Refusal
from algorithms.progress import Cancelled
from algorithms.user_code.loading import Loaded, SeveralClassifiers, absolute_id, load
from algorithms.user_code.script import join_id, split_id
from gui.core.document import edits
from gui.core.document.document import Document
from gui.core.io.disk import reading, writing
from gui.core.io.user_files import user_files_in
from gui.dialogs.paths import ask_to_open, ask_to_save
from gui.dialogs.question import ask_either
from gui.dialogs.task import run_task
from gui.session import Session
from gui.worker import Worker

from .guard import FileCommands, guarded

TEMPLATES = sorted((Path(__file__).parents[2] / "resources/templates").glob("*.py"))
_KIND = {"Python": (".py",)}

Stamps = dict[Path, object]


class UserFiles(FileCommands):
    def __init__(self, window: QWidget, session: Session) -> None:
        super().__init__(window, session)
        self._watched: dict[str, tuple[Loaded, Stamps]] = {}
        self._worker = Worker(window)
        self._worker.produced.connect(self._reloaded)
        self._worker.failed.connect(session.report)
        # Many editors save by replacing the file, which a QFileSystemWatcher loses track of.
        self._timer = QTimer(window, interval=200)
        self._timer.timeout.connect(self._reload_changed)

    @guarded
    def open(self, path: Path | None = None) -> None:
        """Make the classifier in this file the canvas's own."""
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
        """Run the file, register its classifier, and watch it."""
        stamps = _stamps([path := _path_of(id)])
        loaded = run_task(self.window, f"Running {path.name}…", lambda: load(id))
        self._register(id, loaded, stamps)

    def ask_to_run(self, document: Document) -> None:
        """Ask before running the files that a document names. Declined ones stay placeholders."""
        ids = user_files_in(document)
        # Even to look for a file on another computer would tell that computer something.
        present = [
            id
            for id in ids
            if id.startswith(("//", "\\\\")) or _stamps([_path_of(id)])[_path_of(id)]
        ]
        question = "This file uses Python code, which can do anything that you can. Run it?\n\n"
        may_run = bool(present) and ask_either(
            self.window, question + "\n".join(present), "Run it", "Open without it", is_safe=False
        )
        for id in ids:
            self._watched.pop(id, None)
            MODELS.remove(id)
        for id in present if may_run else ():
            try:
                self.load(id)
            except Refusal as refusal:
                self.session.message.emit(str(refusal), True)

    def _register(self, id: str, loaded: Loaded, before: Stamps) -> None:
        self._watched[id] = loaded, _stamps(loaded.files) | before
        MODELS.register(id, loaded.factory)
        self._timer.start()

    def _reload_changed(self) -> None:
        for id, (loaded, stamps) in self._watched.items():
            now = _stamps(list(stamps))
            if now != stamps and not self._worker.busy and now[_path_of(id)]:
                self._watched[id] = loaded, now
                self._worker.submit(partial(_reload, id, loaded, now))

    def _reloaded(self, news: tuple[str, Loaded | Refusal, Stamps]) -> None:
        id, loaded, stamps = news
        if isinstance(loaded, Refusal):
            self.session.message.emit(str(loaded), True)
        elif id in self._watched:
            self._register(id, loaded, stamps)


def _reload(id: str, earlier: Loaded, stamps: Stamps) -> Iterator[object]:
    try:
        yield id, load(id, earlier), stamps
    except Refusal as refusal:
        yield id, refusal, stamps


def _path_of(id: str) -> Path:
    return (split_id(id) or [Path(id)])[0]


def _stamps(files: list[Path]) -> Stamps:
    """Return what changes when each file is saved; None for one that is not there."""
    stamps: Stamps = dict.fromkeys(files)
    for file in files:
        with suppress(OSError, ValueError):
            stamps[file] = (status := file.stat()).st_mtime_ns, status.st_size
    return stamps
