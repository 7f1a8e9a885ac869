"""The frozen value from which everything on screen follows."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from .scene import Scene

MAX_SCENES = 200


@dataclass(frozen=True)
class Document:
    """An ordinary document is one scene. A lesson has each of its scenes twice: as it was
    prepared, and as it is now. Edits reach only the second, so improvising damages nothing."""

    scenes: tuple[Scene, ...] = (Scene(),)
    prepared: tuple[Scene, ...] = ()
    at: int = 0  # the scene on show

    @classmethod
    def lesson(cls, scenes: Iterable[Scene]) -> "Document":
        prepared = tuple(scenes)
        return cls(prepared, prepared)

    @property
    def is_lesson(self) -> bool:
        return bool(self.prepared)

    @property
    def scene(self) -> Scene:
        return self.scenes[self.at]

    def showing(self, scene: Scene) -> "Document":
        return replace(self, scenes=(*self.scenes[: self.at], scene, *self.scenes[self.at + 1 :]))

    def is_changed(self, index: int) -> bool:
        """Whether that scene has changes that are not kept."""
        if not self.is_lesson:
            return False
        now, prepared = self.scenes[index], self.prepared[index]
        return now is not prepared and now != prepared

    @property
    def changed_scenes(self) -> list[int]:
        return [index for index in range(len(self.scenes)) if self.is_changed(index)]
