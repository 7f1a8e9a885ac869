"""The plane in view as a slice through the space of a model that sees more than two features."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Floats, Indices
from algorithms.geometry.plane import Plane
from algorithms.standardise import Scaling
from gui.core.document.dataset import Dataset
from gui.core.document.scene import Scene
from gui.core.document.slice_position import SlicePosition

from .cache import cached
from .reduction import reduced
from .result import Fitted
from .sample import Sample

FADES = (0.25, 0.6, 1.0)  # standard deviations from the plane, as a root mean square


@dataclass(frozen=True, eq=False)
class Slice:
    scene: Scene
    plane: Plane
    fitted: Fitted  # the same model, taking places on the canvas
    fades: Indices  # for each row of the dataset, how many of FADES it lies beyond


def slice_of(
    scene: Scene, fitted: Fitted, on_canvas: Sample, earlier: Slice | None = None
) -> Slice:
    """Return the slice that the scene's view makes. `on_canvas` has the fit's rows, as placed."""
    if earlier and _moved_within(earlier, scene, on_canvas):
        plane = earlier.plane
        return Slice(scene, plane, _on_plane(fitted, plane, on_canvas), earlier.fades)
    plane = _plane(scene, len(fitted.sample.columns))
    X, unit = fitted.sample.X, Scaling.standardising(fitted.sample.training.X).deviation
    if len(on_canvas.rows) < len(X):
        X = X[np.isin(fitted.sample.rows, on_canvas.rows)]
    offsets = X - plane.apply(on_canvas.X)
    offsets /= unit
    distances = np.full(len(scene.dataset), np.inf)
    distances[on_canvas.rows] = np.sqrt(np.vecdot(offsets, offsets) / max(len(unit) - 2, 1))
    fades = np.searchsorted(FADES, distances)
    return Slice(scene, plane, _on_plane(fitted, plane, on_canvas), fades)


def _moved_within(earlier: Slice, scene: Scene, on_canvas: Sample) -> bool:
    """Return whether points have only moved along the plane, which so stays as far from them."""
    old, new, axes = earlier.scene.dataset, scene.dataset, list(scene.view.axes)
    is_alike = replace(earlier.scene, dataset=new) == scene and scene.view.reduction is None
    if not (is_alike and old.y is new.y and old.test is new.test):
        return False
    has_changed = (old.X != new.X).any(axis=0)
    has_changed[axes] = False
    same_rows = np.array_equal(earlier.fitted.sample.rows, on_canvas.rows)
    return same_rows and old.categories == new.categories and not has_changed.any()


def _on_plane(fitted: Fitted, plane: Plane, on_canvas: Sample) -> Fitted:
    seen = plane.scaled(fitted.scaling.mean, 1 / fitted.scaling.deviation)
    return replace(fitted, sample=on_canvas, scaling=Scaling.none(2), stages=(seen, *fitted.stages))


def _plane(scene: Scene, width: int) -> Plane:
    axes, reduction = np.array(scene.view.axes), scene.view.reduction
    count = reduction.components if reduction and scene.fit_on == "all" else width
    directions = (np.arange(count) == axes[:, None]).astype(float)
    if reduction is None:
        return Plane(np.where(directions.any(axis=0), 0, held_values(scene)), directions)
    if scene.fit_on == "components":
        return Plane(np.zeros(width), directions)
    found = reduced(scene.dataset, reduction)
    corners = found.projection.inverse_transform(np.vstack([np.zeros(count), directions]))
    corners = found.scaling.undo(corners)
    return Plane(corners[0], corners[1:] - corners[0])


def held_values(scene: Scene) -> Floats:
    """Return the value at which each feature stands, unless it is on an axis."""
    data, position = scene.dataset, scene.state(SlicePosition)
    values = _medians(data).copy()
    if position.row is not None and position.row < len(data):
        values = np.where(np.isnan(data.X[position.row]), values, data.X[position.row])
    for name, value in position.values:
        if name in data.features:
            values[data.features.index(name)] = value
    return values


@cached(2)
def _medians(data: Dataset) -> Floats:
    """Return the training rows' medians; for a category, its commonest level."""
    X = data.X[data.is_training]
    columns = X.T.copy()
    columns.sort()  # which is quicker than np.median, and puts the missing values last
    known, each = len(X) - np.isnan(columns).sum(axis=1), np.arange(len(columns))
    medians = (columns[each, (known - 1) // 2] + columns[each, known // 2]) / 2
    for category in data.categories:
        counts = np.nansum(X[:, category.columns], axis=0)
        medians[category.columns] = np.arange(len(counts)) == counts.argmax()
    return np.asarray(medians)
