"""New, open, paste and save. Open work is replaced only once the new file has been read."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import partial
from operator import attrgetter
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from algorithms.progress import Cancelled
from gui.core.analysis.best_features import as_best_pair, best_axes
from gui.core.analysis.examples import with_example
from gui.core.document import edits, feature_edits, scene_edits
from gui.core.document.dataset import Dataset
from gui.core.document.document import Document
from gui.core.document.scene import Scene
from gui.core.io import blab
from gui.core.io.course import lessons
from gui.core.io.disk import FileError, is_same_file, protect_inputs
from gui.core.pictures.formulas import faults
from gui.core.pictures.text import counted, shortened
from gui.core.shortcuts import with_own_keys
from gui.dialogs.paths import ask_to_open, ask_to_save
from gui.dialogs.question import ask_either, require_accepted, require_confirmed
from gui.dialogs.task import run_task
from gui.panels.overlays import Banner
from gui.preferences import preferences
from gui.recovery import Recovery, RecoveryFile
from gui.session import ANNOTATIONS_GONE, Session

from .guard import FileCommands, guarded
from .user_files import UserFiles

if TYPE_CHECKING:
    from gui.core.io.datasets import Imported
    from gui.dialogs.columns import Reading

_OWN_KIND = {"Boundary Lab": (blab.SUFFIX,)}
_MOST_RECENT = 8


def recent_files() -> list[Path]:
    return [Path(name) for name in preferences().value("recent", [], list)]  # type: ignore[attr-defined]


def _with_own_keys(scene: Scene) -> Scene:
    caption, notes = map(with_own_keys, (scene.slide.caption, scene.slide.notes))
    return replace(scene, slide=replace(scene.slide, caption=caption, notes=notes))


class Documents(FileCommands):
    """The commands that create, open, paste and save documents.

    The dataset readers are imported on first use, to keep the launch quick.
    """

    def __init__(self, window: QWidget, session: Session, banner: Banner, offer: Banner) -> None:
        super().__init__(window, session)
        self.banner, self.recovery = banner, Recovery(session)
        self.user_files = UserFiles(window, session)
        self.offer = offer  # of recovered work; its own banner, so that no message displaces it
        self._readings: dict[str, tuple[Reading, Dataset]] = {}  # by the dataset's source
        self._pastes = 0
        self._written: dict[Path, int] = {}  # when each file was, as we last saw it

    @property
    def reading(self) -> "Reading | None":
        found = self._readings.get(self.session.scene.dataset.source)
        return found[0] if found else None

    @guarded
    def new(self) -> None:
        self._replace_with(Document(), "Untitled")

    @guarded
    def open(self, path: Path | None = None) -> None:
        from gui.core.io.datasets import READABLE, read_table
        from gui.dialogs.columns import Reading

        file = path or ask_to_open(self.window, "Open", _OWN_KIND | READABLE)
        text = f"Reading {file.name}…"
        if file.suffix.lower() == ".py":
            self.user_files.open(file)
        elif blab.is_blab(file):
            document = self.load(text, file)
            self._require_discarded()
            if self.session.path and is_same_file(self.session.path, file):
                document = self.load(text, file)  # the answer may have been to save over it
            self.user_files.ask_to_run(document)
            self._show(document, file.stem, file)
            self._written[file] = _modified(file)
        else:
            self._import(text, lambda: Reading.guessed(file, read_table(file)))
        _remember(file)

    @guarded
    def open_lesson(self, title: str) -> None:
        """Open a lesson of the course without its path, so that Save cannot overwrite it."""
        lesson = self.load(f"Opening {title}…", lessons()[title])
        self._replace_with(Document.lesson(list(map(_with_own_keys, lesson.scenes))), title)

    @guarded
    def paste(self) -> None:
        from gui.core.io.datasets import parse_text
        from gui.dialogs.columns import Reading

        content = QGuiApplication.clipboard().mimeData()
        if content and content.hasUrls() and content.urls()[0].isLocalFile():
            self.open(Path(content.urls()[0].toLocalFile()))
        elif text := QGuiApplication.clipboard().text():
            self._pastes += 1
            name = f"Pasted data {self._pastes}".removesuffix(" 1")
            self._import("Reading…", lambda: Reading.guessed(None, parse_text(text, name)))
        else:
            raise FileError("The clipboard holds no text. Copy cells from a spreadsheet first.")

    @guarded
    def choose_columns(self) -> None:
        reading = self.reading
        if reading is None:
            raise FileError("Open or paste a dataset first; then its columns can be chosen.")
        self._import("Reading…", lambda: reading, again=True)

    @guarded
    def open_test_rows(self) -> None:
        from gui.core.io.datasets import READABLE
        from gui.core.io.datasets.matching import NoClassColumn
        from gui.core.io.second_file import with_test_file

        path = ask_to_open(self.window, "Test points", _OWN_KIND | READABLE)
        data = self.session.scene.dataset
        reading, text, labels = self.reading, f"Reading {path.name}…", None
        others = [column.name for column in reading.table.columns] if reading else []
        join = partial(with_test_file, data, path, unused=others)
        try:
            joined = run_task(self.window, text, join)
        except NoClassColumn as error:
            question = f"{error} Are its labels in another file?"
            require_confirmed(self.window, question, "Choose the labels…")
            labels = ask_to_open(self.window, "Labels of the test points", READABLE)
            joined = run_task(self.window, text, partial(join, labels=labels))
        self.session.edit("add test points", edits.keep_view_with, joined.dataset)
        self.session.inputs.update(filter(None, (path, labels)))
        added = counted(int(joined.dataset.test.sum()), "test point")
        news, offers = f"Added {added} from {path.name}.", {}
        if gaps := int(np.isnan(joined.dataset.X[joined.dataset.test]).any(axis=1).sum()):
            note = f"A test on all features leaves out {counted(gaps, 'row')} with a missing value."
            joined = replace(joined, merges=(note, *joined.merges))
            offers["Fill with medians"] = self.fill_gaps
        self._tell(news, joined, offers)

    @guarded
    def load_example(self, name: str) -> None:
        scene = self.session.scene
        shown = run_task(
            self.window,
            f"Loading {name}…",
            lambda: self.session.cache.run(with_example, scene, name),
        )
        self.session.replace_data(f"load {name}", lambda _: shown)

    @guarded
    def save(self, ask: bool = False) -> None:
        session = self.session
        path = session.path
        if path and not ask and self._written.get(path, 0) != _modified(path) != 0:
            question = f"{path.name} has been changed elsewhere since it was opened here."
            ask = ask_either(self.window, question, "Save as…", "Replace it")
        is_copy = session.save_state.is_course(session.document)  # the course itself stays as it is
        if not is_copy:
            self.ask_to_keep_changes("Save")
        if ask or path is None:
            path = ask_to_save(self.window, "Save", session.name, _OWN_KIND)
            if not blab.is_blab(path):  # it would not open again under that name
                path = path.with_name(path.name + blab.SUFFIX)
                if _modified(path):
                    raise FileError(f"{path.name} exists; choose it by name to replace it.")
            protect_inputs(session.inputs - self._written.keys(), [path])
        if is_copy:
            session.edit_scenes("keep the changes", scene_edits.keep_all)
        document, state = scene_edits.as_saved(session.document), session.history.state
        run_task(self.window, f"Saving {path.name}…", lambda: blab.save_document(document, path))
        session.mark_saved(path, state)
        self._written[path] = _modified(path)
        _remember(path)

    @guarded
    def confirm_discard(self) -> None:
        """Ask whether to save any unsaved work; the result is False if the user cancels."""
        question = f"Save the changes to “{self.session.name}”?"
        if (
            self.session.unsaved
            and ask_either(self.window, question, "Save", "Discard")
            and not self.save()
        ):
            raise Cancelled

    def offer_recovery(self) -> None:
        """Offer to restore work left by a crash. An ignored offer returns at the next launch."""
        if copy := self.recovery.orphan():
            when = datetime.fromtimestamp(copy.path.stat().st_mtime)

            def discard() -> None:
                copy.discard()
                self.offer_recovery()

            offers = {
                "Restore": lambda: self.offer.setVisible(not self._restore(copy)),
                "Discard": discard,
            }
            text = f"Unsaved work on “{copy.name}” from {when:%d %b, %H:%M} was recovered."
            self.offer.say(text, offers=offers, lasting=True)

    @guarded
    def _restore(self, copy: RecoveryFile) -> None:
        document = self.load("Restoring…", copy.path)
        self._require_discarded()
        self.user_files.ask_to_run(document)
        self._show(document, copy.name, None, saved=False)
        self.recovery.adopt(copy)
        self.session.save_state_changed.emit()

    def load(self, text: str, path: Path) -> Document:
        """Read a file and set its formulas, with `text` on show if that takes long."""

        def load() -> Document:
            document = blab.load_document(path)
            faults(*document.prepared)
            return document

        return run_task(self.window, text, load)

    def _import(self, text: str, read: "Callable[[], Reading]", again: bool = False) -> None:
        from gui.dialogs.columns import ColumnsDialog

        reading = run_task(self.window, text, read)
        if again or reading.choice.doubt:
            shown = self.session.scene.dataset
            is_edited = again and shown != self._readings[shown.source][1]
            warning = "Reading it again undoes your changes to the points." if is_edited else ""
            require_accepted(dialog := ColumnsDialog(self.window, reading, warning))
            choices = attrgetter("choice", "table", "labels")
            if again and choices(dialog.reading) == choices(reading):
                return
            reading, imported = dialog.reading, dialog.imported
        else:
            imported = run_task(self.window, text, reading.imported)

        data = imported.dataset
        axes = (0, 1) if reading.is_curve else run_task(self.window, text, lambda: best_axes(data))

        def show(scene: Scene) -> Scene:
            scene = edits.use_dataset(scene, data, axes)
            if reading.is_curve:  # x and y are then different kinds of thing
                scene = edits.set_equal_scales(scene, False)
            else:
                scene = as_best_pair(scene)
            return edits.suit_model_to(scene, has_classes=not reading.is_curve)

        now = self.session.document
        if again:
            self.session.edit("choose columns", show)
        elif reading.path is None:
            self.session.replace_data("paste", show)
        elif now.is_lesson and not self.session.save_state.is_course(now):
            self.session.replace_data(f"open {reading.path.name}", show)  # for its next scene
        else:
            scene = show(Scene() if now.is_lesson else Scene(panes=now.scene.panes))
            self._replace_with(Document((scene,)), reading.path.stem)
        self._readings[data.source] = reading, self.session.scene.dataset
        self.session.inputs.update(filter(None, (reading.path, reading.labels_path)))
        self.session.save_state_changed.emit()
        features = counted(data.feature_count, "feature")
        sizes = f"{counted(len(data), 'row')}, {features}"
        if data.categories:
            sizes += f" ({len(data.categories):,} categorical)"
        label = "" if reading.is_curve else f" The class column is “{shortened(data.label)}”."
        news, offers = f"{sizes}.{label}", {"Change…": self.choose_columns}
        if gaps := int(np.isnan(data.X).any(axis=1).sum()):
            note = f"A fit on all features leaves out {counted(gaps, 'row')} with a missing value."
            imported = replace(imported, merges=(note, *imported.merges))
            offers = {"Fill with medians": self.fill_gaps} | offers
        if now.scene.annotations and self.session.history.undo_text:  # else it is a new document
            news += f" {ANNOTATIONS_GONE}"
        self._tell(news, imported, offers)

    @guarded
    def fill_gaps(self) -> None:
        scene = self.session.scene
        filled = run_task(self.window, "Filling gaps…", lambda: feature_edits.fill_gaps(scene))
        if cells := scene.dataset.gaps() - filled.dataset.gaps():
            self.session.edit("fill gaps", lambda now: replace(now, dataset=filled.dataset))
        self.banner.say(f"Filled {counted(cells, 'gap')} with the training rows' medians.")

    def _tell(
        self,
        news: str,
        imported: "Imported",
        offers: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        """Show a message with the import's notes. A message with notes stays until closed."""
        notes = imported.notes
        self.banner.say(" ".join([news, *notes]), offers=offers, lasting=bool(notes))

    def _replace_with(self, document: Document, name: str) -> None:
        self._require_discarded()
        self._show(document, name, None)

    def _require_discarded(self) -> None:
        if not self.confirm_discard():
            raise Cancelled

    def _show(self, document: Document, name: str, path: Path | None, saved: bool = True) -> None:
        self._readings.clear()
        self.session.load(document, name, path, saved)


def _modified(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _remember(path: Path) -> None:
    paths = dict.fromkeys([path.resolve(), *recent_files()])
    preferences().setValue("recent", [str(path) for path in paths][:_MOST_RECENT])
