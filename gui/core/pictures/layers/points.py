"""The points, and the rings round those that are wrong or picked out."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

import numpy as np

from algorithms.arrays import Floats
from gui.core.analysis.analysis import Analysis
from gui.core.analysis.held_out import HeldOut, is_confusion_cross_validated
from gui.core.analysis.slice import Slice
from gui.core.document.dataset import UNLABELLED
from gui.core.document.scene import Scene
from gui.core.document.view import Frame

from ..picture import Mark, Markers, Symbol
from .context import CanvasContext
from .layer import Layer
from .table_checks import CROSS_VALIDATION

_MANY_RINGS = 2500
_OPACITIES = (1, 0.75, 0.5, 0.3)  # from a slice outwards
_SIZES = 2 ** (np.arange(-6, 9) / 4)  # of a weighted point, as multiples of the usual radius


def marker_radius(count: int, frame: Frame) -> float:
    """Return the markers' size. It shrinks in steps, so a new point seldom redraws the rest."""
    crowding = count * max(400_000 / (frame.width * frame.height), 1)
    steps = ((70, 6.5), (300, 5.5), (900, 4.2), (3000, 3.2), (10_000, 2.3), (40_000, 1.7))
    return next((radius for most, radius in steps if crowding <= most), 1.2)


def point_marks(scene: Scene, radius: float, sliced: Slice | None = None) -> Markers:
    data = scene.dataset
    symbols = _class_symbols(len(data.classes), radius)
    which = np.where(data.y == UNLABELLED, len(symbols) - 1, 2 * data.y + data.test)
    if sliced and len(sliced.fades) == len(data):
        which = which + len(symbols) * np.where(data.y == UNLABELLED, 0, sliced.fades)
        symbols = tuple(
            # A test point is only an outline, which would vanish if it faded as far.
            replace(it, opacity=it.opacity * (opacity**0.5 if it.hollow else opacity))
            for opacity in _OPACITIES
            for it in symbols
        )
    return Markers(scene.points, symbols, which, name="points", are_data=True)


def marker_areas(scene: Scene, analysis: Analysis | None) -> Floats | None:
    """Return each row's area, as a multiple of the usual, if a layer sizes the points."""
    if analysis is None or len(analysis.scene.dataset) != len(scene.dataset):
        return None
    layers = (it for it in analysis.computed if isinstance(it, Layer) and it.sizes_points)
    return next((analysis.computed[layer] for layer in layers), None)


def sized(markers: Markers, areas: Floats | None) -> Iterator[Markers]:
    """Yield the markers by the nearest of a few sizes, the largest first so as to hide none."""
    if areas is None:
        yield markers
        return
    nearest = np.abs(np.sqrt(areas)[:, None] - _SIZES).argmin(axis=1)
    for size in np.unique(nearest)[::-1]:
        rows, factor = nearest == size, float(_SIZES[size])
        symbols = tuple(replace(it, radius=it.radius * factor) for it in markers.symbols)
        which = None if markers.which is None else markers.which[rows]
        yield replace(markers, points=markers.points[rows], symbols=symbols, which=which, name="")


@lru_cache(maxsize=8)
def _class_symbols(classes: int, radius: float) -> tuple[Symbol, ...]:
    line = min(radius / 3, 1.7)
    known = (Symbol(c, radius, c, test, line) for c in range(classes) for test in (False, True))
    return *known, Symbol("muted", radius * 1.15, opacity=0.45)


def _mistakes(context: CanvasContext) -> Iterator[Mark]:
    scene, analysis = context.scene, context.analysis
    if analysis.wrong is None:
        return
    radius = marker_radius(len(scene.dataset), context.frame)
    same_rows = len(analysis.scene.dataset) == len(scene.dataset)
    points = (scene if same_rows else analysis.scene).points
    rows, areas = analysis.sample.rows[analysis.wrong], marker_areas(scene, analysis)
    wrong = points.take(rows, axis=0)
    line = min(radius / 3.6, 1.6)
    if len(wrong) > _MANY_RINGS:  # at full strength they would merge into one black patch
        line = max(line * _MANY_RINGS / len(wrong), 0.06) // 0.02 * 0.02
    ring = Symbol("ink", radius * 1.75, hollow=True, line=line)
    rings = Markers(wrong, (ring,), name="mistakes", meaning="mistake")
    yield from sized(rings, None if areas is None else areas[rows])


def _one_confusion(context: CanvasContext) -> Iterator[Mark]:
    cell, sample = context.scene.overlays.highlight, context.analysis.sample
    predicted = context.analysis.predicted
    if cell and is_confusion_cross_validated(context.analysis.scene):
        found = context.analysis.computed.get(CROSS_VALIDATION)
        predicted = found.predicted if isinstance(found, HeldOut) else predicted
    if cell and predicted is not None:
        rows = (sample.y == cell[0]) & (predicted == cell[1]) & (sample.test == sample.test.any())
        radius = 12 if rows.sum() < 300 else 4
        ring = Symbol("accent", radius, hollow=True, line=radius / 3.5)
        yield Markers(sample.X[rows], (ring,), name="cell", meaning="in the chosen cell")


MISTAKES = Layer(
    "mistakes",
    "Mistakes",
    "M",
    "Ring the points that the classifier gets wrong",
    depth=10,
    marks=_mistakes,
)
HIGHLIGHT = Layer(depth=30, marks=_one_confusion)
