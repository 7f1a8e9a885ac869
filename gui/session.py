"""The open document, the one door for changes to it, and its latest analysis."""

import traceback
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Concatenate, ParamSpec

from PySide6.QtCore import QObject, Signal

from algorithms.arrays import Floats
from algorithms.catalogue import MODELS
from algorithms.errors import Refusal
from algorithms.models.parameters import Value
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.cache import Cache
from gui.core.analysis.reduction import unplaced
from gui.core.document import edits, scene_edits
from gui.core.document.document import Document
from gui.core.document.history import History, UndoScope
from gui.core.document.save_state import SaveLocation, SaveState
from gui.core.document.scene import MAX_PANES, Scene
from gui.core.document.view import Frame
from gui.core.pictures.cards import CardContext
from gui.core.pictures.layers import CanvasContext
from gui.pane_analyser import PaneAnalyser
from gui.pane_comparer import PaneComparer
from gui.tool_state import NO_ROWS, ToolState

P = ParamSpec("P")
Edit = Callable[Concatenate[Scene, P], Scene]

ANNOTATIONS_GONE = "The annotations went with the old data. Undo brings both back."


@dataclass
class _Gesture:
    text: str
    before: Document
    is_on_canvas: bool
    scope: UndoScope = UndoScope.CONTENT


class Session(QObject):
    changed = Signal()  # the document
    rested = Signal()  # as `changed`, but once for a whole drag on the canvas, at its end
    scene_switched = Signal()  # another scene is on show, or this one as it was prepared
    analysed = Signal()  # the active pane
    tool_changed = Signal()  # anything in `tool`, or whether results are hidden
    gesture_ended = Signal()
    text_wanted = Signal(int, object)  # for an annotation: its index, and the annotation
    hovered = Signal()
    probed = Signal()  # a probe that follows the cursor has moved
    save_state_changed = Signal()  # the path, or whether there is unsaved work
    replaced = Signal()  # the data, by other data altogether
    message = Signal(str, bool)  # a message, and whether it is an error
    models_changed = Signal()  # one was added, replaced or removed
    hold_out_wanted = Signal(str, object)  # an edit that changes the test rows, after its name
    definition_wanted = Signal(str)  # of the card with this id
    crashed = Signal(object)  # an exception that is no Refusal, and so a bug

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.document, self.history = Document(), History()
        self.save_state = SaveState(self.document, SaveLocation(), is_saved=True)
        self.inputs: set[Path] = set()  # the files that this work was read from or saved to
        self.cache = Cache()
        self.frame: Frame | None = None
        self.tool = ToolState(self)
        self.tool.changed.connect(self.tool_changed)
        self.tool.chosen.connect(self.probed)
        self.conceals = False  # whether the points show alone, and every result is hidden
        self.is_asking = False  # whether the scene has more to reveal, which nothing may give away
        self.awaits_run = False  # whether a run's result is still to be revealed
        self.in_film = False  # whether a run plays so fast that the panels leave the canvas room
        self.cursor: Floats | None = None
        self._gesture: _Gesture | None = None
        self._size: tuple[float, float, float] | None = None
        self.pane_analysers = [PaneAnalyser(self) for _ in range(MAX_PANES)]
        for pane_analyser in self.pane_analysers:
            pane_analyser.analysed.connect(partial(self._announce, pane_analyser))
            pane_analyser.worker.failed.connect(self.report)
        self._comparers = [PaneComparer(self, self.pane_analysers, i) for i in range(MAX_PANES)]
        for comparer in self._comparers:
            comparer.worker.failed.connect(self.report)
        for signal in (self.changed, self.gesture_ended):
            signal.connect(self._announce_rest)
        MODELS.listeners.append(listener := self._follow_models)
        self.destroyed.connect(lambda: MODELS.listeners.remove(listener))

    @property
    def scene(self) -> Scene:
        return self.document.scene

    @property
    def unsaved(self) -> bool:
        return self.save_state.is_unsaved(self.history.state, self.document)

    @property
    def shown(self) -> Scene:
        return self.shown_on(self.scene.active)

    def shown_on(self, pane: int) -> Scene:
        """Return the scene as that canvas has it, with any projection's latest components."""
        scene, analysis = edits.activate_pane(self.scene, pane), self.pane_analysers[pane].analysis
        if scene.view.reduction is None:
            return scene
        known = analysis.scene.dataset if analysis else None
        if (
            known
            and len(known) == len(scene.dataset)
            and max(scene.view.axes) < len(known.features)
        ):
            return replace(scene, dataset=known)
        return unplaced(scene)

    @property
    def name(self) -> str:
        return self.save_state.locations[self.history.state].name

    @property
    def path(self) -> Path | None:
        return self.save_state.locations[self.history.state].path

    @property
    def analysis(self) -> Analysis | None:
        """The active pane's analysis, if it may be shown."""
        return None if self.conceals else self.latest_analysis

    @property
    def latest_analysis(self) -> Analysis | None:
        return self.pane_analysers[self.scene.active].analysis

    @property
    def settings_in_use(self) -> dict[str, Value]:
        """The model's settings, with the number that each automatic one has come to."""
        model = self.scene.pane.new_model()
        fitted = self.analysis.model if self.analysis else model
        return (fitted if fitted.settings() == model.settings() else model).settings_in_use()

    @property
    def busy(self) -> bool:
        return self.pane_analysers[self.scene.active].worker.busy

    @property
    def up_to_date(self) -> bool:
        return all(
            pane_analyser.up_to_date
            for pane_analyser in self.pane_analysers[: len(self.scene.panes)]
        )

    @property
    def probe(self) -> Floats | None:
        if self._probe_follows_cursor and self.cursor is not None:
            return self.frame.rounded(self.cursor, self.tool.snap) if self.frame else None
        return self.scene.pinned

    @property
    def _probe_follows_cursor(self) -> bool:
        return self.tool.name == "probe" and self.scene.overlays.probe is None

    @property
    def context(self) -> CanvasContext | None:
        if self.analysis and self.frame:
            return CanvasContext(self.shown, self.frame, self.analysis, self.probe)
        return None

    def card_context(self, analysis: Analysis) -> CardContext:
        return CardContext(self.scene, analysis.frame, analysis, self.probe, cursor=self.cursor)

    @property
    def in_gesture(self) -> bool:
        return self._gesture is not None

    @property
    def is_dragging(self) -> bool:
        """Whether a gesture is moving the points or the view, so that the canvas comes first."""
        before = self._gesture.before.scene if self._gesture else self.scene
        return before.dataset is not self.scene.dataset or before.view != self.scene.view

    def load(self, document: Document, name: str, path: Path | None, saved: bool = True) -> None:
        self._gesture, self.history = None, History()
        self.save_state = SaveState(document, SaveLocation(name, path), saved)
        self.tool.name, self.tool.current_class = self.tool.usual, 0
        self.cache = Cache()
        self.inputs = {path} if path else set()
        for pane_analyser in self.pane_analysers:
            pane_analyser.forget()
        self._turn_to(document)
        self.replaced.emit()
        self.save_state_changed.emit()

    def mark_saved(self, path: Path, state: int) -> None:
        self.save_state.mark_saved(state, path)
        self.inputs.add(path)
        self.save_state_changed.emit()

    def edit(self, text: str, change: Edit[P], *args: P.args, **kwargs: P.kwargs) -> bool:
        """Make a change as an undo step, or as part of a gesture. Return False if refused."""
        try:
            self.scene.require_canvas()  # or the change could not be seen
            scene = change(self.scene, *args, **kwargs)
        except Refusal as refusal:
            self.message.emit(str(refusal), True)
            return False
        before = self.document
        scope = UndoScope.CONTENT if scene.view == self.scene.view else UndoScope.VIEW
        self._become(before.showing(scene))
        self._record(text, before, scope)
        return True

    def edit_scenes(self, text: str, change: Callable[[Document], Document]) -> None:
        """Change the list of scenes, as one undo step."""
        try:
            document = change(before := self.document)
        except Refusal as refusal:
            self.message.emit(str(refusal), True)
            return
        self._turn_to(document)
        self._record(text, before, UndoScope.SCENES)

    def go_to(self, index: int) -> None:
        self.end_gesture()
        if (document := scene_edits.go_to(self.document, index)).at != self.document.at:
            if document.at not in self.document.group:
                self.tool.name = self.tool.usual  # the next scene's words count on it
            self._turn_to(document)

    def replace_data(self, text: str, change: Edit[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make an edit that brings other data. Unless it is a lesson, the work is then untitled."""
        if self.scene.slide.layout != "canvas":
            self.edit_scenes("add scene", lambda it: scene_edits.insert(it, [Scene()]))
        state, was_unsaved = self.history.state, self.unsaved
        was_annotated = bool(self.scene.annotations)
        if not self.edit(text, lambda it: replace(change(it, *args, **kwargs), slide=it.slide)):
            return
        self.replaced.emit()
        if was_annotated and not self.scene.annotations:
            self.message.emit(ANNOTATIONS_GONE, False)
        if self.history.state != state:
            if not self.document.is_lesson:
                self.save_state.mark_replaced(self.history.state, was_unsaved)
            self.tool.select(NO_ROWS)
            self.save_state_changed.emit()

    def change_view(self, change: Edit[P], *args: P.args, **kwargs: P.kwargs) -> None:
        """Make a change that is no undo step, such as a zoom."""
        self._become(self.document.showing(change(self.scene, *args, **kwargs)))

    def show_film_step(self, step: int) -> None:
        """Go to a step without emitting `changed`, which `end_film` makes up for."""
        self.in_film = True
        self.document = self.document.showing(edits.go_to_step(self.scene, step))
        self._watch()

    def end_film(self) -> None:
        if self.in_film:
            self.in_film = False
            self.changed.emit()
            self.analysed.emit()

    def begin_gesture(self, on_canvas: bool = False) -> None:
        self.end_gesture()
        self._gesture = _Gesture("", self.document, on_canvas)

    def end_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.text:
            self._record(gesture.text, gesture.before, gesture.scope)
        if gesture:
            self.gesture_ended.emit()

    def cancel_gesture(self) -> None:
        gesture, self._gesture = self._gesture, None
        if gesture and gesture.text:
            self._become(gesture.before)
        if gesture:
            self.gesture_ended.emit()

    def undo(self) -> None:
        self._travel(self.history.undo)

    def redo(self) -> None:
        self._travel(self.history.redo)

    def conceal(self, on: bool, is_asking: bool | None = None) -> None:
        before = self.conceals, self.is_asking
        self.conceals, self.is_asking = on, self.is_asking if is_asking is None else is_asking
        if before != (self.conceals, self.is_asking):
            self.analysed.emit()
        self.tool_changed.emit()

    def hover(self, point: Floats | None) -> None:
        self.cursor = point
        self.hovered.emit()
        if self._probe_follows_cursor:
            self.probed.emit()

    def resize(self, width: float, height: float, pixel_ratio: float) -> None:
        if self._size != (width, height, pixel_ratio):
            self._size = (width, height, pixel_ratio)
            self._watch()

    def report(self, error: BaseException) -> None:
        if isinstance(error, MemoryError):
            self.message.emit(
                "There is not enough memory for that; use fewer rows or features.", True
            )
            return
        traceback.print_exception(error)
        cause = f"{type(error).__name__}: {error}"
        self.message.emit(f"Something went wrong, but your work is unharmed. {cause}", True)
        self.crashed.emit(error)

    def _follow_models(self) -> None:
        self.models_changed.emit()
        self._become(self.document)

    def _record(self, text: str, before: Document, scope: UndoScope) -> None:
        if gesture := self._gesture:
            gesture.text, gesture.scope = gesture.text or text, max(gesture.scope, scope)
        elif before != self.document:
            location = self.save_state.locations[self.history.state]
            self.history.record(text, before, self.document, scope)
            self.save_state.locations[self.history.state] = location
            self.save_state_changed.emit()

    def _travel(self, move: Callable[[Document], Document]) -> None:
        if self._gesture is None:
            document = move(self.document)
            stays = document.at == self.document.at and document.prepared is self.document.prepared
            (self._become if stays else self._turn_to)(document)
            self.save_state_changed.emit()

    def _turn_to(self, document: Document) -> None:
        if document.scene.dataset != self.scene.dataset:  # the old picture would be a wrong one
            for pane_analyser in self.pane_analysers:
                pane_analyser.forget()
            self.replaced.emit()
        self.tool.selection = NO_ROWS
        self._become(document)
        self.tool_changed.emit()
        self.scene_switched.emit()

    def _become(self, document: Document) -> None:
        old, self.document = self.scene, document
        scene = self.scene
        for pane_analyser in self.pane_analysers[len(scene.panes) : len(old.panes)]:
            pane_analyser.forget()
        self._watch()
        rows_shifted = len(self.tool.selection) and len(old.dataset) != len(scene.dataset)
        if rows_shifted:
            self.tool.selection = NO_ROWS
        last_class = len(scene.dataset.classes) - 1
        if rows_shifted or self.tool.current_class > last_class:
            self.tool.choose_class(min(self.tool.current_class, last_class))
        self.changed.emit()

    def _watch(self) -> None:
        if self._size:
            scene = self.scene
            self.frame = scene.view.frame(*self._size)
            for index, pane_analyser in enumerate(self.pane_analysers[: len(scene.panes)]):
                pane_analyser.watch(edits.activate_pane(scene, index), self.frame, self.cache)
            for comparer in self._comparers:
                comparer.watch(scene)

    def _announce(self, pane_analyser: PaneAnalyser) -> None:
        if pane_analyser is self.pane_analysers[self.scene.active]:
            self.analysed.emit()

    def _announce_rest(self) -> None:
        if not (self._gesture and self._gesture.is_on_canvas and self.is_dragging):
            self.rested.emit()
