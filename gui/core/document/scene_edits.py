"""Every change to a lesson's list of scenes, as a pure function of the document."""

from collections.abc import Callable
from dataclasses import replace

from algorithms.errors import Refusal

from .document import MAX_SCENES, Document
from .scene import Scene, Slide


def go_to(document: Document, index: int) -> Document:
    return replace(document, at=min(max(index, 0), len(document.scenes) - 1))


def add(document: Document, scene: Scene) -> Document:
    """Add the scene on screen to the lesson, and reset the one that it was improvised on."""
    if not document.is_lesson:
        return Document.lesson([scene])
    return _insert(reset(document), scene, scene)


def duplicate(document: Document) -> Document:
    return _insert(document, document.scene, document.prepared[document.at])


def delete(document: Document) -> Document:
    """Delete the scene on show. The last one leaves an ordinary document with its points."""
    if len(document.scenes) == 1:
        return Document((undescribed(document.scene),))
    others = [index for index in range(len(document.scenes)) if index != document.at]
    return go_to(_in_order(document, others), document.at)


def move(document: Document, to: int) -> Document:
    order, to = list(range(len(document.scenes))), go_to(document, to).at
    order.insert(to, order.pop(document.at))
    return go_to(_in_order(document, order), to)


def reset(document: Document) -> Document:
    return document.showing(document.prepared[document.at]) if document.is_lesson else document


def reset_all(document: Document) -> Document:
    return replace(document, scenes=document.prepared or document.scenes)


def keep(document: Document) -> Document:
    return _prepare(document, document.scene)


def keep_all(document: Document) -> Document:
    return replace(document, prepared=document.scenes) if document.is_lesson else document


def describe(document: Document, change: Callable[[Scene], Scene]) -> Document:
    """Change a scene's slide, and neither keep nor drop its other changes."""
    return _prepare(
        document.showing(change(document.scene)), change(document.prepared[document.at])
    )


def undescribed(scene: Scene) -> Scene:
    return replace(scene, slide=Slide())


def as_saved(document: Document) -> Document:
    """Return what a file holds: the scenes as prepared, to be opened at the first."""
    return go_to(reset_all(document), 0)


def _prepare(document: Document, scene: Scene) -> Document:
    prepared = list(document.prepared)
    prepared[document.at] = scene
    return replace(document, prepared=tuple(prepared))


def _insert(document: Document, now: Scene, prepared: Scene) -> Document:
    if len(document.scenes) >= MAX_SCENES:
        raise Refusal(f"A lesson can have at most {MAX_SCENES} scenes.")
    at = document.at + 1
    return Document(
        (*document.scenes[:at], now, *document.scenes[at:]),
        (*document.prepared[:at], prepared, *document.prepared[at:]),
        at,
    )


def _in_order(document: Document, order: list[int]) -> Document:
    return Document(
        tuple(document.scenes[index] for index in order),
        tuple(document.prepared[index] for index in order),
    )
