"""Regions of models that can prove one class for a whole rectangle."""

from math import ceil

import numpy as np

from ..arrays import Floats
from ..classifiers import Classifier
from ..models.abilities import BoundsScores
from ..progress import batches
from .grid import Grid, Image, image_type

_SIZES = (16, 4)  # of the blocks, in pixels
_PARTS = 4  # along each side of a block that is split


def bounded_regions(model: Classifier, grid: Grid) -> Image:
    """Split blocks until bounds prove their class; the model settles the pixels that are left."""
    assert isinstance(model, BoundsScores)
    height, width = grid.shape
    image = np.zeros((ceil(height / _SIZES[0]), ceil(width / _SIZES[0])), image_type(model))
    rows, columns = np.indices(image.shape).reshape(2, -1)
    for size in _SIZES:
        (x, across), (y, up) = _spans(grid.xs, size), _spans(grid.ys, size)
        classes = model.sure_classes(
            np.column_stack([x[columns], y[rows]]), np.column_stack([across[columns], up[rows]])
        )
        image[rows, columns] = classes.clip(min=0)
        image = image.repeat(_PARTS, axis=1).repeat(_PARTS, axis=0)
        image = image[: ceil(height * _PARTS / size), : ceil(width * _PARTS / size)]
        corners = _PARTS * np.array([rows, columns])[:, classes < 0, None]
        rows, columns = (corners + np.indices((_PARTS, _PARTS)).reshape(2, 1, -1)).reshape(2, -1)
        is_inside = (rows < image.shape[0]) & (columns < image.shape[1])
        rows, columns = rows[is_inside], columns[is_inside]
    for part in batches(len(rows), 8192):
        image[rows[part], columns[part]] = grid.ask(model, rows[part], columns[part])
    return np.ascontiguousarray(image)


def _spans(places: Floats, size: int) -> tuple[Floats, Floats]:
    """Return the middle of each run of so many pixels, and how far the run reaches from there."""
    starts = np.arange(0, len(places), size)
    low, high = np.minimum.reduceat(places, starts), np.maximum.reduceat(places, starts)
    return (low + high) / 2, (high - low) / 2
