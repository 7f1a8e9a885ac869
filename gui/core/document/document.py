"""The frozen value from which everything on screen follows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise, takewhile

from .reveals import following
from .scene import Scene
from .slide_image import SlideImage

MAX_SCENES = 200


@dataclass(frozen=True)
class Document:
    """The open work: one scene, or a lesson of several.

    A lesson has each of its scenes twice: as it was prepared, and as it is now. Edits reach only
    the second, so improvising damages nothing.

    A scene's reveals follow it in the list, each as the whole scene after one more click. A scene
    and its reveals are a group, and users count groups.
    """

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

    @cached_property
    def groups(self) -> list[range]:
        """The indices of each scene and its reveals."""
        starts = [at for at, it in enumerate(self.scenes) if not it.slide.is_reveal]
        return [range(*ends) for ends in pairwise([*starts, len(self.scenes)])]

    @property
    def group(self) -> range:
        """The group that is on show."""
        return next(group for group in self.groups if self.at in group)

    @property
    def place(self) -> int:
        """The index of the group that is on show."""
        return self.groups.index(self.group)

    @property
    def images(self) -> list[SlideImage]:
        """The pictures of all the scenes, each once."""
        found = (it.slide.image for it in (*self.prepared, *self.scenes))
        return [*dict.fromkeys(filter(None, found))]

    def revealed(self, with_answers: bool = True) -> tuple[Scene, ...]:
        """Return each prepared scene after its last click, as a handout shows it."""
        return tuple(map(with_words_so_far, self._prepared_groups(with_answers)))

    def states(self, with_answers: bool = True) -> tuple[Scene, ...]:
        """Return each prepared scene followed by its reveals, as a web page steps through them."""
        return tuple(state for group in self._prepared_groups(with_answers) for state in group)

    def _prepared_groups(self, with_answers: bool) -> Iterator[list[Scene]]:
        scenes = self.prepared or self.scenes
        for first, *reveals in (scenes[it.start : it.stop] for it in self.groups):
            yield [first, *takewhile(lambda it: with_answers or not it.slide.is_answer, reveals)]

    def showing(self, scene: Scene) -> "Document":
        """Return the document after an edit to the scene on show, which its reveals follow."""
        scenes, edit = list(self.scenes), (self.scene, scene)
        for at in self.group:
            if at != self.at:
                prepared = self.prepared[self.at], self.prepared[at]
                scenes[at] = following(scenes[at], edit, prepared, is_later=at > self.at)
        scenes[self.at] = scene
        return replace(self, scenes=tuple(scenes))

    def is_changed(self, index: int) -> bool:
        """Return whether a lesson's scene has changes that are not kept."""
        if not self.is_lesson:
            return False
        now, prepared = self.scenes[index], self.prepared[index]
        if now.slide.reveal == "run" and now.step != prepared.step:  # the clicks set its step
            now = replace(now, step=prepared.step)
        return now is not prepared and now != prepared

    @property
    def changed_scenes(self) -> list[int]:
        return [index for index in range(len(self.scenes)) if self.is_changed(index)]


def with_words_so_far(states: Sequence[Scene]) -> Scene:
    """Return the last of a scene's states, with the first one's title and the words of them all."""
    slides, last = [it.slide for it in states], states[-1]
    caption = "\n".join(it.caption for it in slides if it.caption)
    notes = "\n".join(it.notes for it in slides if it.notes)
    slide = replace(last.slide, title=slides[0].title, is_reveal=False, is_answer=False)
    return replace(last, slide=replace(slide, caption=caption, notes=notes))
