"""The edits of a scene's annotations, and where they are on the canvas."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats
from algorithms.errors import Refusal

from .annotation import MAX_TEXT, Annotation, Axes
from .card_state import Place
from .scene import Scene


def as_places(points: Floats) -> tuple[Place, ...]:
    return tuple((x, y) for x, y in points.tolist())


def places_of(annotation: Annotation, scene: Scene) -> Floats:
    """Return an annotation's places on the canvas. A label has its point's, which may be NaN."""
    if annotation.row is None:
        return np.array(annotation.places)
    return scene.dataset.X[[annotation.row]].take(scene.view.axes, axis=1)


def shown(scene: Scene) -> dict[int, Annotation]:
    """Return the annotations on the scene's axes, by their indices."""
    return {index: it for index, it in enumerate(scene.annotations) if it.is_on(scene.view)}


def query_index(scene: Scene) -> int | None:
    return next((index for index, it in shown(scene).items() if it.kind == "query"), None)


def put(scene: Scene, index: int, annotation: Annotation) -> Scene:
    """Replace the annotation at an index. The index after the last adds one."""
    before, after = scene.annotations[:index], scene.annotations[index + 1 :]
    return replace(scene, annotations=(*before, annotation, *after))


def place_query(scene: Scene, place: Floats) -> Scene:
    """Put the query down, or move it there: a pair of axes has one at most."""
    query = Annotation("query", as_places(place[None]), Axes.of(scene.view))
    index = query_index(scene)
    return put(scene, len(scene.annotations) if index is None else index, query)


def write(scene: Scene, index: int, annotation: Annotation, text: str) -> Scene:
    """Put an annotation with this text. Without any text, it is removed."""
    if len(text := text.strip()) > MAX_TEXT:
        raise Refusal(f"An annotation can have at most {MAX_TEXT} characters.")
    return put(scene, index, replace(annotation, text=text)) if text else remove(scene, [index])


def remove(scene: Scene, indices: Collection[int]) -> Scene:
    kept = (it for index, it in enumerate(scene.annotations) if index not in indices)
    return replace(scene, annotations=tuple(kept))


def clear(scene: Scene) -> Scene:
    """Remove the annotations that are on the scene's axes."""
    return remove(scene, shown(scene))
