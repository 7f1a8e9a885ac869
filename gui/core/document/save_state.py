"""Where the work is saved, and whether closing would lose any of it."""

from dataclasses import dataclass
from pathlib import Path

from algorithms.catalogue import MODELS

from .dataset import Dataset
from .document import Document
from .scene import Scene


@dataclass(frozen=True, eq=False)
class SaveLocation:
    name: str = "Untitled"
    path: Path | None = None


class SaveState:
    """Gives each state of the history a location, so that Undo brings a name back too."""

    def __init__(self, opened: Document, location: SaveLocation, is_saved: bool) -> None:
        self.locations, self._opened = {0: location}, opened
        self._saved_state = 0 if is_saved else None
        self._stock_states: set[int] = set()  # data as it came, over no unsaved work

    def mark_saved(self, state: int, path: Path) -> None:
        old, new, self._saved_state = self.locations[state], SaveLocation(path.stem, path), state
        self.locations = {
            at: new if location is old else location for at, location in self.locations.items()
        }

    def mark_replaced(self, state: int, was_unsaved: bool) -> None:
        """Make the work untitled, so that Save cannot put other data over the open file."""
        self.locations[state] = SaveLocation()
        if not was_unsaved:
            self._stock_states.add(state)

    def is_course(self, document: Document) -> bool:
        """Return whether this is a lesson that came with the app, with its scenes as they came."""
        is_borrowed = self.locations[0].path is None and self._saved_state == 0
        return is_borrowed and document.is_lesson and document.prepared is self._opened.prepared

    def is_unsaved(self, state: int, document: Document) -> bool:
        """Return whether closing would lose work.

        An untitled, blank canvas holds none, and nor does a lesson of the course whose settings
        have been played with.
        """
        pairs = zip(document.scenes, document.prepared, strict=False)
        if any(_content(now) != _content(prepared) for now, prepared in pairs):
            return True
        if state == self._saved_state or state in self._stock_states or self.is_course(document):
            return False
        return bool(self.locations[state].path or document.is_lesson or _holds_work(document.scene))


def _content(scene: Scene) -> tuple[object, ...]:
    return scene.dataset, scene.annotations, _card_work(scene)


def _card_work(scene: Scene) -> dict[str, object]:
    return {state.key: state.work for state in scene.cards if state.work != type(state)().work}


def _holds_work(scene: Scene) -> bool:
    """Return whether the scene has the user's points, annotations, matrix, class names or line."""
    data = scene.dataset
    has_own_classes = not data.is_table and data.classes != Dataset.classes
    has_own_line = any(
        own and not MODELS.find(name).factory.learns
        for pane in scene.panes
        for name, own in pane.settings.items()
    )
    has_notes = bool(scene.annotations or _card_work(scene))
    return len(data) > 0 or has_own_classes or has_own_line or has_notes
