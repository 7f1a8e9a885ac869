"""Every change to a lesson's list of scenes, as a pure function of the document."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from algorithms.errors import Refusal

from .document import MAX_SCENES, Document
from .scene import Scene, Slide
from .slide_image import require_room


def go_to(document: Document, index: int) -> Document:
    return replace(document, at=min(max(index, 0), len(document.scenes) - 1))


def go_to_group(document: Document, place: int) -> Document:
    """Go to a scene by its place in the strip, before its first reveal."""
    return go_to(document, document.groups[min(max(place, 0), len(document.groups) - 1)].start)


def add(document: Document, *scenes: Scene) -> Document:
    """Add scenes after the one on show, and reset that one, on which they were improvised.

    They take the place of a blank scene.
    """
    if not document.is_lesson:
        return Document.lesson(scenes)
    if _is_blank(document):
        others = [at for at in range(len(document.scenes)) if at != document.at]
        return _insert(_in_order(document, others), document.at, scenes, scenes)
    return _insert(reset(document), document.group.stop, scenes, scenes)


def insert(document: Document, scenes: Sequence[Scene]) -> Document:
    """Put scenes from elsewhere after the one on show. Points outside a lesson become a scene."""
    if document.is_lesson:
        return _insert(document, document.group.stop, scenes, scenes)
    own = document.scenes if len(document.scene.dataset) or document.scene.annotations else ()
    return _insert(Document.lesson(own), len(own), scenes, scenes)


def add_reveal(document: Document, scene: Scene) -> Document:
    """Make a state of the scene on show the next thing that a click reveals."""
    title = document.scenes[document.group.start].slide.title
    reveal = replace(scene, slide=replace(scene.slide, title=title, is_reveal=True))
    document = keep(document) if _is_blank(document) else reset(document)
    return _insert(document, document.at + 1, [reveal], [reveal])


def duplicate(document: Document) -> Document:
    group = slice(document.group.start, document.group.stop)
    return _insert(document, group.stop, document.scenes[group], document.prepared[group])


def delete(document: Document) -> Document:
    """Delete the reveal on show, or the scene with its reveals.

    The last scene leaves an ordinary document with its points.
    """
    is_reveal = document.at != document.group.start
    doomed = [document.at] if is_reveal else document.group
    if len(doomed) == len(document.scenes):
        return Document((undescribed(document.scene),))
    rest = _in_order(document, [at for at in range(len(document.scenes)) if at not in doomed])
    return go_to(rest, document.at - 1) if is_reveal else go_to_group(rest, document.place)


def move(document: Document, to: int) -> Document:
    """Move the scene on show, with its reveals, to a place in the strip."""
    groups = list(document.groups)
    groups.insert(max(to, 0), groups.pop(document.place))
    order = [at for group in groups for at in group]
    return go_to(_in_order(document, order), order.index(document.at))


def reset(document: Document) -> Document:
    if not document.is_lesson:
        return document
    return replace(document, scenes=_taken(document.scenes, document.prepared, document.group))


def reset_all(document: Document) -> Document:
    return replace(document, scenes=document.prepared or document.scenes)


def keep(document: Document) -> Document:
    return replace(document, prepared=_taken(document.prepared, document.scenes, document.group))


def keep_all(document: Document) -> Document:
    return replace(document, prepared=document.scenes) if document.is_lesson else document


def describe(document: Document, change: Callable[[Scene], Scene]) -> Document:
    """Change a scene's slide, and neither keep nor drop its other changes, unless it was blank."""
    document = keep(document) if _is_blank(document) else document
    scenes, prepared = list(document.scenes), list(document.prepared)
    for states in (scenes, prepared):
        states[document.at] = change(states[document.at])
        title = states[document.at].slide.title
        for at in document.group:
            states[at] = replace(states[at], slide=replace(states[at].slide, title=title))
    return Document(tuple(scenes), tuple(prepared), document.at)


def undescribed(scene: Scene) -> Scene:
    return replace(scene, slide=Slide())


def as_saved(document: Document) -> Document:
    """Return what a file holds: the scenes as prepared, to be opened at the first."""
    return go_to(reset_all(document), 0)


def _is_blank(document: Document) -> bool:
    """Return whether the scene on show is a new canvas, of which nothing has been kept yet."""
    return (
        document.is_lesson
        and len(document.group) == 1
        and document.prepared[document.at] == Scene()
    )


def _taken(own: tuple[Scene, ...], others: tuple[Scene, ...], group: range) -> tuple[Scene, ...]:
    return own[: group.start] + others[group.start : group.stop] + own[group.stop :]


def _insert(
    document: Document, at: int, now: Sequence[Scene], prepared: Sequence[Scene]
) -> Document:
    longer = Document(
        (*document.scenes[:at], *now, *document.scenes[at:]),
        (*document.prepared[:at], *prepared, *document.prepared[at:]),
        at,
    )
    if len(longer.groups) > MAX_SCENES:
        raise Refusal(f"A lesson can have at most {MAX_SCENES} scenes.")
    require_room(longer.images)
    return longer


def _in_order(document: Document, order: list[int]) -> Document:
    return Document(
        tuple(document.scenes[index] for index in order),
        tuple(document.prepared[index] for index in order),
    )
