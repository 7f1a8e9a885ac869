"""Where the work is saved, and whether closing would lose any of it."""

from dataclasses import dataclass
from pathlib import Path

from .document import MODELS, Document, Scene


@dataclass(frozen=True, eq=False)
class SaveLocation:
    name: str = "Untitled"
    path: Path | None = None


class SaveState:
    """Each state of the history has a home, so that Undo brings a name back with its points."""

    def __init__(self, opened: Document, home: SaveLocation, is_saved: bool) -> None:
        self.locations, self._opened = {0: home}, opened
        self._saved_state = 0 if is_saved else None
        self._stock_states: set[int] = set()  # data as it came, over no unsaved work

    def mark_saved(self, state: int, path: Path) -> None:
        old, new, self._saved_state = self.locations[state], SaveLocation(path.stem, path), state
        self.locations = {at: new if home is old else home for at, home in self.locations.items()}

    def mark_replaced(self, state: int, was_unsaved: bool) -> None:
        """Save must not put other data altogether over the open file, so it is untitled."""
        self.locations[state] = SaveLocation()
        if not was_unsaved:
            self._stock_states.add(state)

    def is_course(self, document: Document) -> bool:
        """Whether it is a lesson that came with the app, with its scenes as they came."""
        is_borrowed = self.locations[0].path is None and self._saved_state == 0
        return is_borrowed and document.is_lesson and document.prepared is self._opened.prepared

    def is_unsaved(self, state: int, document: Document) -> bool:
        """Content that was changed and not kept is in no file. An untitled, blank canvas holds
        nothing, and nor does a lesson of the course whose settings have been played with."""
        pairs = zip(document.scenes, document.prepared, strict=False)
        if any(_content(now) != _content(prepared) for now, prepared in pairs):
            return True
        if state == self._saved_state or state in self._stock_states or self.is_course(document):
            return False
        return bool(self.locations[state].path or document.is_lesson or _holds_work(document.scene))


def _content(scene: Scene) -> tuple[object, ...]:
    return scene.dataset, scene.matrix.content


def _holds_work(scene: Scene) -> bool:
    """Return whether the scene has points, a matrix, class names or a line of the user's own."""
    data, blank = scene.dataset, Scene()
    has_own_classes = not data.source and data.classes != blank.dataset.classes
    has_own_line = any(
        own and not MODELS[name].learns
        for pane in scene.panes
        for name, own in pane.settings.items()
    )
    has_own_matrix = scene.matrix.content != blank.matrix.content
    return len(data) > 0 or has_own_classes or has_own_line or has_own_matrix
