"""The dialogs that choose pages of a PDF, and scenes of another lesson."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QComboBox, QDialog, QLineEdit, QListWidget, QWidget

from algorithms.errors import Refusal
from algorithms.progress import Cancelled
from gui import theme
from gui.core.document.document import MAX_SCENES, Document
from gui.core.document.scene import Scene
from gui.core.io.blab import SUFFIX
from gui.core.io.course import lessons
from gui.core.io.slide_images import page_numbers
from gui.core.pictures.formulas import written
from gui.core.pictures.text import as_string, counted, shortened
from gui.core.shortcuts import with_own_keys
from gui.widgets.basic import button, column, describe, label, row
from gui.widgets.focus import focus_first_control

from .paths import ask_to_open
from .question import ok_and_cancel

_ADVICE = "Hold Ctrl or Shift to choose several scenes."


class PagesDialog(QDialog):
    def __init__(self, parent: QWidget, name: str, count: int, room: int) -> None:
        """`room` is the number of scenes that the lesson can still take."""
        super().__init__(parent)
        self.setWindowTitle("Insert pages from a PDF")
        self._count, self._room, self.pages = count, room, list[int]()
        self.range, self.note = QLineEdit(f"1-{count}", maxLength=200), label(wrap=True)
        describe(self.range, "Pages", "Such as 1-3, 7")
        buttons, self._ok = ok_and_cancel(self, "Insert")
        heading = label(f"{shortened(name, 40)} has {counted(count, 'page')}.")
        pages = row(label("Pages"), self.range, spacing=8)
        self.setLayout(column(heading, pages, self.note, buttons, margin=14, spacing=10))
        self.setMinimumWidth(400)
        self.range.textChanged.connect(self._check)
        self.range.selectAll()
        focus_first_control(self)
        self._check()

    def _check(self) -> None:
        try:
            self.pages, fault = page_numbers(self.range.text(), self._count), ""
        except Refusal as refusal:
            self.pages, fault = [], str(refusal)
        if len(self.pages) > self._room:
            fault = f"A lesson can have {MAX_SCENES} scenes, so there is room for {self._room}."
        self._ok.setEnabled(not fault)
        self.note.setText(fault or "Each page becomes a scene. Choose some as in 1-3, 7.")
        self.note.setStyleSheet(f"color: {theme.palette().hex('alert' if fault else 'muted')}")


class CopyScenesDialog(QDialog):
    def __init__(self, parent: QWidget, load: Callable[[Path], Document]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Copy scenes of another lesson")
        self._load, self._document = load, Document()
        self.lesson = QComboBox(placeholderText="A lesson of the course")
        for title, path in lessons().items():
            self.lesson.addItem(title, str(path))
        self.browse = button("A file…", lambda: self._open(None), "A lesson of your own")
        self.list = QListWidget()
        self.list.setSelectionMode(QListWidget.SelectionMode.ExtendedSelection)
        describe(self.lesson, "Lesson", "The lesson to copy from")
        describe(self.list, "Scenes", "The scenes to copy, each with its reveals")
        self.note = label(with_own_keys(_ADVICE), "quiet", wrap=True)
        buttons, ok = ok_and_cancel(self, "Copy")
        ok.setEnabled(False)
        source = row(self.lesson, self.browse, spacing=8)
        source.setStretch(0, 1)
        self.setLayout(column(source, self.list, self.note, buttons, margin=14, spacing=10))
        self.resize(480, 420)
        focus_first_control(self)
        self.lesson.activated.connect(lambda: self._open(Path(self.lesson.currentData())))
        self.list.itemSelectionChanged.connect(lambda: ok.setEnabled(bool(self.scenes)))

    @property
    def scenes(self) -> list[Scene]:
        """The chosen scenes as they were prepared, each followed by its reveals."""
        document, rows = self._document, sorted(it.row() for it in self.list.selectedIndexes())
        prepared = document.prepared or document.scenes
        return [prepared[at] for place in rows for at in document.groups[place]]

    def _open(self, path: Path | None) -> None:
        try:
            file = path or ask_to_open(self, "Copy scenes from", {"Boundary Lab": (SUFFIX,)})
            document = self._load(file)
        except Cancelled:
            return
        except Refusal as refusal:
            self.note.setText(str(refusal))
            return
        if path is None:
            self.lesson.addItem(file.stem, str(file))
            self.lesson.setCurrentIndex(self.lesson.count() - 1)
        self.list.clear()
        self._document = document
        for number, group in enumerate(document.groups, 1):
            slide = document.scenes[group.start].slide
            name = as_string([written(slide.title)]) or (slide.image and slide.image.description)
            reveals = f"  ({counted(len(group) - 1, 'reveal')})" if len(group) > 1 else ""
            self.list.addItem(f"{number}. {shortened(name or 'Untitled', 60)}{reveals}")
        self.note.setText(with_own_keys(_ADVICE))
        self.list.setCurrentRow(0)
        self.list.selectAll()
        self.list.setFocus()
