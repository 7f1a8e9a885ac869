"""The canvas's legend: the classes, and what every other mark in use means."""

from collections.abc import Iterable, Iterator

import numpy as np

from gui.core.analysis.analysis import Analysis
from gui.core.document.scene import Scene

from .layers.points import marker_areas
from .palette import Colour
from .picture import Area, Lines, Mark, Markers, Regions
from .text import MarkSwatch, Rich, Run, Swatch, class_name

_SCALE = 0.86  # so that the classes stand out


def point_entries(scene: Scene) -> list[Rich]:
    """Return the entries for the points themselves, which are the same on every canvas."""
    data = scene.dataset
    classes = np.flatnonzero(data.class_sizes()).tolist() if scene.pane.has_classes else []
    entries = [class_name(data.classes, c) for c in classes]
    if data.test.any():
        entries.append(_entry(Swatch(0, hollow=True), "test point"))
    if len(data.unlabelled):
        entries.append(_entry(MarkSwatch("circle", "muted", opacity=0.45), "no label"))
    return entries


def mark_entries(scene: Scene, analysis: Analysis | None, marks: Iterable[Mark]) -> list[Rich]:
    """Return an entry for each meaning among the marks, with a swatch like its first mark."""
    found: dict[str, MarkSwatch] = {}
    if analysis and analysis.slice and analysis.slice.fades.any():
        found["far from the slice"] = MarkSwatch("circle", "ink", opacity=0.3)
    if marker_areas(scene, analysis) is not None:
        found["larger: more weight"] = MarkSwatch("circle", "muted", radius=6.5)
    for mark in marks:
        for meaning, swatch in _meanings(mark):
            found.setdefault(meaning, swatch)
    return [_entry(swatch, meaning) for meaning, swatch in found.items() if meaning]


def _meanings(mark: Mark) -> Iterator[tuple[str, MarkSwatch]]:
    match mark:
        case Regions(image, filled, outlined):
            if outlined and (image.boundary is None or len(image.boundary)):
                yield "boundary", MarkSwatch("line", line=2.6)
            if filled and image.shades is not None:
                yield "deeper: surer", MarkSwatch("area", "muted", opacity=0.4)
        case Lines(points, colour, width, opacity, dashed) if len(points):
            line, opacity = min(width, 2.6), max(opacity, 0.45)
            yield mark.meaning, MarkSwatch("line", _neutral(colour), dashed, opacity, line)
        case Area(corners, colour, opacity) if len(corners):
            yield mark.meaning, MarkSwatch("area", _neutral(colour), opacity=max(opacity, 0.15))
        case Markers(points, (*_, it)) if len(points):
            shape = it.shape if isinstance(it.shape, str) else "circle"
            line, radius = min(max(it.line, 1), 2), min(it.radius, 5.5)
            yield (
                mark.meaning,
                MarkSwatch(shape, _neutral(it.colour), it.hollow, it.opacity, line, radius),
            )


def _neutral(colour: Colour) -> Colour:
    """Return grey for a class's colour, since one entry stands for every class's mark."""
    return colour if isinstance(colour, str) else "muted"


def _entry(swatch: Swatch | MarkSwatch, meaning: str) -> Rich:
    return swatch, Run(meaning, "muted", scale=_SCALE)
