"""The marks of a scene's annotations."""

from collections.abc import Iterator

import numpy as np

from algorithms.arrays import Floats
from gui.core.document.annotation import Annotation
from gui.core.document.annotation_edits import places_of, shown
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from .formulas import written
from .picture import Arrow, Label, Lines, Mark, Markers, Symbol
from .text import Rich, larger, plain

_QUERY = Symbol("paper", 10), Symbol("ink", 10, hollow=True)
_LINE_WIDTH = 2


def annotation_marks(scene: Scene, probe: Floats | None) -> Iterator[Mark]:
    for annotation in shown(scene).values():
        places = places_of(annotation, scene)
        match annotation.kind:
            case "text" | "label" if np.isfinite(places).all():
                yield Label(places[0], text_of(annotation), offset=annotation.offset)
            case "arrow":
                yield Arrow(places[0], places[1], width=_LINE_WIDTH)
            case "line" | "pen":
                yield Lines(places, width=_LINE_WIDTH)
            case "query" if probe is None or (probe != places[0]).any():  # else the probe answers
                yield Markers(places.repeat(2, axis=0), _QUERY, np.arange(2))
                yield Label(places[0], plain("?", bold=True))


def text_of(annotation: Annotation) -> Rich:
    return larger(written(annotation.text), 1.1)


def annotated_pixels(scene: Scene, frame: Frame) -> list[Floats]:
    """Return the pixels of each annotation's places, for a legend to keep clear of."""
    return [frame.to_pixels(places_of(it, scene)) + it.offset for it in shown(scene).values()]
