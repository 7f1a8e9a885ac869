"""The open document, the one door for changes to it, and its latest analysis."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Concatenate, ParamSpec

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from algorithms.arrays import Floats, Indices
from gui.model.analysis import Analysis
from gui.model.analyst import Analyst
from gui.model.document import Document, Scene
from gui.model.history import History
from gui.model.view import Frame
from gui.pictures.instruments import Context
from gui.worker import Worker

P = ParamSpec("P")
Edit = Callable[Concatenate[Scene, P], Scene]

NO_ROWS: Indices = np.empty(0, np.intp)


@dataclass
class _Gesture:
    text: str
    before: Document


class Session(QObject):
    changed = Signal()  # the document
    analysed = Signal()
    chosen = Signal()  # the tool, the current class, snapping or the selection
    hovered = Signal()
    probed = Signal()  # a probe that follows the cursor has moved
    stored = Signal()  # the path, or whether there is unsaved work
    said = Signal(str, bool)  # a message, and whether it is an error

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.history = Document(), History()
        self.path: Path | None = None
        self.name = "Untitled"
        self.analysis: Analysis | None = None
        self.frame: Frame | None = None
        self.tool, self.current_class, self.snap = "add", 0, False
        self.selection = NO_ROWS
        self.cursor: Floats | None = None
        self._saved_state: int | None = 0
        self._gesture: _Gesture | None = None
        self._size: tuple[float, float, float] | None = None
        self._analyst = Analyst()
        self.worker = Worker(self)
        self.worker.produced.connect(self._show)
        self.worker.failed.connect(self._fail)

    @property
    def scene(self) -> Scene:
        return self.document.scenes[0]

    @property
    def unsaved(self) -> bool:
        """Whether closing would lose something; an empty, untitled canvas holds nothing."""
        worth_keeping = self.path is not None or len(self.scene.dataset) > 0
        return worth_keeping and self.history.state != self._saved_state

    @property
    def up_to_date(self) -> bool:
        known = self.analysis
        return bool(
            known and known.scene is self.scene and known.frame == self.frame and known.complete
        )

    @property
    def probe(self) -> Floats | None:
        if self.scene.probe is None and self.tool == "probe" and self.cursor is not None:
            return self.frame.rounded(self.cursor, self.snap) if self.frame else None
        return self.scene.pinned

    @property
    def context(self) -> Context | None:
        if self.analysis and self.frame:
            return Context(self.scene, self.frame, self.analysis, self.probe)
        return None

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    def load(self, document: Document, name: str, path: Path | None, saved: bool = True) -> None:
        self._gesture, self.history, self._analyst = None, History(), Analyst()
        self.name, self.path, self._saved_state = name, path, 0 if saved else None
        self._forget_analysis()
        self.selection, self.current_class = NO_ROWS, 0
        self._become(document)
        self.chosen.emit()
        self.stored.emit()

    def mark_saved(self, path: Path, state: int) -> None:
        self.name, self.path, self._saved_state = path.stem, path, state
        self.stored.emit()

    def edit(self, text: str, change: Edit[P], *args: P.args, **kwargs: P.kwargs) -> bool:
        """One undo step, or part of the gesture in progress. False if it was refused."""
        try:
            scene = change(self.scene, *args, **kwargs)
        except ValueError as refusal:
            self.said.emit(str(refusal), True)
            return False
        before = self.document
        self._become(before.with_scene(0, scene))
        if self._gesture is None:
            self._record(text, before, moves_view=scene.view != before.scenes[0].view)
        else:
            self._gesture.text = self._gesture.text or text
        return True

    def look(self, change: Edit[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """A change that is no undo step, such as a zoom."""
        self._become(self.document.with_scene(0, change(self.scene, *args, **kwargs)))

    def begin_gesture(self) -> None:
        self.end_gesture()
        self._gesture = _Gesture("", self.document)

    def end_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.text:
            self._record(gesture.text, gesture.before, moves_view=False)

    def cancel_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.text:
            self._become(gesture.before)

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def choose_tool(self, tool: str) -> None:
        self.tool = tool
        self.select(self.selection if tool == "select" else NO_ROWS)
        self.probed.emit()

    def choose_class(self, class_number: int) -> None:
        self.current_class = min(class_number, len(self.scene.dataset.classes) - 1)
        self.chosen.emit()

    def set_snap(self, on: bool) -> None:
        self.snap = on
        self.chosen.emit()

    def select(self, rows: Indices) -> None:
        self.selection = rows
        self.chosen.emit()

    def hover(self, point: Floats | None) -> None:
        self.cursor = point
        self.hovered.emit()
        if self.tool == "probe" and self.scene.probe is None:
            self.probed.emit()

    def resize(self, width: float, height: float, pixel_ratio: float) -> None:
        if self._size != (width, height, pixel_ratio):
            self._size = (width, height, pixel_ratio)
            self._become(self.document)

    def warm_up(self) -> None:
        """Imports what the first boundary needs, while the user is still reaching for the mouse."""
        loader = Worker(self)
        loader.submit(
            lambda: map(import_module, ("shapely", "scipy.spatial", "scipy.sparse.csgraph"))
        )

    def report(self, error: BaseException) -> None:
        traceback.print_exception(error)
        cause = f"{type(error).__name__}: {error}"
        self.said.emit(f"Something went wrong, but your work is unharmed. {cause}", True)

    def _record(self, text: str, before: Document, moves_view: bool) -> None:
        if before != self.document:
            self.history.record(text, before, self.document, moves_view)
            self.stored.emit()

    def _travel(self, move: Callable[[Document], Document]) -> None:
        if self._gesture is None:
            self._become(move(self.document))
            self.stored.emit()

    def _become(self, document: Document) -> None:
        old, self.document = self.scene, document
        scene = self.scene
        if _subject(old) != _subject(scene):
            self._forget_analysis()
        if self._size:
            frame = self.frame = scene.view.frame(*self._size)
            analyst = self._analyst
            self.worker.submit(lambda: analyst.analyse(scene, frame))
        rows_shifted = len(self.selection) and len(old.dataset) != len(scene.dataset)
        if rows_shifted:
            self.selection = NO_ROWS
        if rows_shifted or self.current_class >= len(scene.dataset.classes):
            self.choose_class(self.current_class)
        self.changed.emit()

    def _forget_analysis(self) -> None:
        self.worker.discard()
        self.analysis = None
        # If its successor is slow, the panels must not go on showing it.
        QTimer.singleShot(100, self, lambda: None if self.analysis else self.analysed.emit())

    def _show(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.analysed.emit()

    def _fail(self, error: Exception) -> None:
        self.analysis, self._analyst = None, Analyst()
        self.analysed.emit()
        self.report(error)


def _subject(scene: Scene) -> object:
    """When this changes, the last analysis is not merely late: it is about something else."""
    data = scene.dataset
    return scene.pane.classifier, scene.view.axes, data.source, data.features, len(data.classes)
