"""Regions of models that score a whole grid at once for each pair of classes."""

import numpy as np

from ..arrays import Floats, Mask
from ..classifiers import Classifier
from ..models.abilities import ScoresGrids
from ..progress import checkpoint
from .grid import Grid, Image, image_type


def pairwise_regions(model: Classifier, grid: Grid) -> Image:
    """Return the first class that wins most pairs; the model settles scores near zero."""
    assert isinstance(model, ScoresGrids)
    pairs = model.pairwise_scores(grid.xs, grid.ys)
    if len(model.classes) == 2:
        ((_, _, f),) = pairs
        image, close = (f > 0).astype(image_type(model)), _is_close(f)
    else:
        wins = np.zeros((len(model.classes), *grid.shape), np.uint8)
        close = np.zeros(grid.shape, bool)
        for first, second, f in pairs:
            checkpoint()
            wins[first] += f < 0
            wins[second] += f > 0
            close |= _is_close(f)
        image, most = np.zeros(grid.shape, image_type(model)), wins.max(axis=0)
        for c in reversed(range(len(wins))):
            np.copyto(image, c, where=wins[c] == most)
    rows, columns = np.divmod(np.flatnonzero(close), len(grid.xs))
    image[rows, columns] = grid.ask(model, rows, columns)
    return image


def _is_close(f: Floats) -> Mask:
    return (f > -1e-6) & (f < 1e-6)
