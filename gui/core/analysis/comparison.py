"""Compares two panes' analyses. No model is fitted again, or asked for its classes again."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from algorithms.arrays import Floats, Indices, Mask
from algorithms.models.abilities import HasTies
from algorithms.progress import batches
from algorithms.regions.grid import Grid
from gui.core.document.view import Frame

from .analysis import Analysis
from .areas import deepest_place, hatched_area, resampled
from .disagreement import DifferingPixels, DifferingPoints, Disagreement
from .region_image import MOST_EDGES
from .result import Fitted

_QUICK_QUERIES = 4000  # for ties, in a first estimate


def are_in_step(own: Analysis, other: Analysis) -> bool:
    """Return whether two analyses are of the same points, models and view."""
    a, b = own.source, other.source
    same_models = a.panes == b.panes and a.step == b.step and a.components == b.components
    return same_models and a.dataset is b.dataset and own.frame == other.frame


def compare(own: Analysis, other: Analysis, on_screen: bool = True) -> Iterator[Disagreement]:
    """Yield the disagreement of two analyses of one frame; on screen, an estimate may be first."""
    found = Disagreement(other.source.active, own.frame)
    a, b = own.result, other.result
    if not (isinstance(a, Fitted) and isinstance(b, Fitted)):
        lacking = other if own.classifies else own
        why = "fits a curve" if lacking.curve else "has no model"
        yield replace(found, problem=f"Canvas {lacking.source.active + 1} {why}")
        return
    points = _differing_points(own, other, a, b)
    exact = are_in_step(own, other) and a.finished and b.finished
    found = replace(found, points=points, exact=exact)
    if not (own.region_image and other.region_image):
        yield replace(found, exact=exact and own.sees_more and not own.slice)
        return
    if own.slice and other.slice:
        a, b = own.slice.fitted, other.slice.fitted

    # At the coarser picture's pixels, or its every step would count as a difference.
    images = own.region_image, other.region_image
    height, width = min(it.image.shape for it in images)
    ours, theirs = (it.classes.take(resampled(it.image, height, width)) for it in images)
    differs, grid = ours != theirs, Grid.over(own.frame.extent, (height, width))
    rows, columns = np.nonzero(differs)
    exact = exact and all(it.exact for it in images)
    most_edges = MOST_EDGES * own.frame.pixel_ratio if on_screen else np.inf
    estimate = int(np.sqrt(len(rows) / _QUICK_QUERIES)) + 1
    has_ties = _tie_finder(a) or _tie_finder(b)
    for block in (estimate, 1) if on_screen and has_ties and estimate > 1 else (1,):
        # One differing pixel answers for its whole block.
        blocks = rows // block * width + columns // block
        _, first, inverse = np.unique(blocks, return_index=True, return_inverse=True)
        at = rows[first], columns[first]
        Q, ties = np.column_stack([grid.xs[at[1]], grid.ys[at[0]]]), np.zeros_like(differs)
        ties[rows, columns] = _tie_cases(a, b, Q, ours[at], theirs[at])[inverse]
        pixels = _hatched(differs & ~ties, ties, own.frame, most_edges)
        found = replace(found, pixels=pixels, exact=exact and block == 1)
        if len(rows) and points and not len(points.rows):
            area = pixels.real if pixels.real.count else pixels.ties
            found = replace(found, inside=deepest_place(area.pixels, grid))
        yield found


def _hatched(real: Mask, ties: Mask, frame: Frame, most_edges: float) -> DifferingPixels:
    return DifferingPixels(
        hatched_area(real, frame, most_edges, slope=1, spacing=9),
        hatched_area(ties, frame, most_edges, slope=0, spacing=5),
    )


def _differing_points(
    own: Analysis, other: Analysis, a: Fitted, b: Fitted
) -> DifferingPoints | None:
    ours, theirs, sample = own.predicted, other.predicted, own.sample
    if ours is None or theirs is None or not np.array_equal(sample.rows, other.sample.rows):
        return None
    if a.sample.columns != b.sample.columns:
        return None
    at = np.flatnonzero(ours != theirs)
    is_tie = _tie_cases(a, b, a.sample.X[at], ours[at], theirs[at])
    order = np.argsort(is_tie, kind="stable")
    at, size = at[order], len(own.scene.dataset)
    return DifferingPoints(sample.rows[at], sample.X[at], ours[at], theirs[at], is_tie[order], size)


def _tie_cases(a: Fitted, b: Fitted, Q: Floats, from_a: Indices, from_b: Indices) -> Mask:
    """Mark the queries at which either model could have given the other's answer."""
    is_tie = _could_answer(a, Q, from_b)
    rest = ~is_tie
    is_tie[rest] = _could_answer(b, Q[rest], from_a[rest])
    return is_tie


def _could_answer(fitted: Fitted, Q: Floats, answers: Indices) -> Mask:
    could = np.zeros(len(Q), bool)
    if model := _tie_finder(fitted):
        for part in batches(len(Q), 4000):
            is_answer = answers[part, None] == fitted.model.classes
            could[part] = (model.tied_classes(fitted.features(Q[part])) & is_answer).any(axis=1)
    return could


def _tie_finder(fitted: Fitted) -> HasTies | None:
    """Return the model after the stages, if that can be asked for its ties."""
    if fitted.core.is_external or fitted.threshold:
        return None
    model = fitted.core if fitted.stages else fitted.model
    return model if isinstance(model, HasTies) else None
