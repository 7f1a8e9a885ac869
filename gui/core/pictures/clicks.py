"""What each click of a lesson shows: in the window, on a slide and on a web page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from gui.core.document import edits
from gui.core.document.document import with_words_so_far
from gui.core.document.scene import Scene

from .formulas import lines_of

Phase = Literal["shown", "hidden", "waiting", "playing"]


@dataclass(frozen=True)
class Click:
    """What is on show between two clicks. `states` always means a scene and its reveals."""

    state: int  # the index among the states
    lines: int  # how many lines of their captions show
    phase: Phase = "shown"  # the result may be hidden, or its run may be waiting or playing

    @property
    def conceals(self) -> bool:
        return self.phase == "hidden"


def clicks_of(states: Sequence[Scene]) -> list[Click]:
    return [click for index in range(len(states)) for click in _clicks_in(states, index)]


def _clicks_in(states: Sequence[Scene], index: int) -> Iterator[Click]:
    """Yield a state's clicks. A result that waits for a click comes with the second line."""
    slide = states[index].slide
    last = len(lines_of(with_words_so_far(states[: index + 1]).slide.caption))
    if slide.layout != "canvas":
        yield Click(index, last)
        return
    first = min(last - len(lines_of(slide.caption)) + 1, last)
    phases: dict[str, list[Phase]] = {"boundary": ["hidden"], "run": ["waiting", "playing"]}
    if lead_in := phases.get(slide.reveal):
        yield from (Click(index, first, phase) for phase in lead_in)
        first = min(first + 1, last)
    yield from (Click(index, lines) for lines in range(first, last + 1))


def with_all_words(states: Sequence[Scene], index: int) -> Scene:
    """Return a state with the captions of them all, so that no click moves the layout."""
    whole = with_words_so_far(states).slide
    return edits.set_slide(states[index], title=whole.title, caption=whole.caption)


def keeps_room_for_card(states: Sequence[Scene]) -> bool:
    """Return whether a card may come or go at a click, so that every state must leave it room."""
    causes = {
        (
            (it.slide.has_plot, it.panel, it.pane.classifier),
            (it.overlays.probe is None, it.step is None and it.slide.reveal != "run"),
        )
        for it in states
    }
    return len(causes) > 1 and any(it.slide.has_plot for it in states)


def scene_at(states: Sequence[Scene], click: Click) -> Scene:
    """Return the scene to draw for a click, with all the words and at the right step."""
    scene = with_all_words(states, click.state)
    if scene.slide.reveal == "run":
        return edits.go_to_step(scene, None if click.phase == "shown" else 0)
    return scene
