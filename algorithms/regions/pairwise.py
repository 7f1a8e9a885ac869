"""Regions of models that score a whole grid at once for each pair of classes."""

import numpy as np

from ..classifiers import Classifier
from ..models.abilities import ScoresGrids
from ..progress import checkpoint
from .grid import Grid, Image, image_type


def pairwise_regions(model: Classifier, grid: Grid) -> Image:
    """Return the first class that wins most pairs; the model settles scores near zero."""
    assert isinstance(model, ScoresGrids)
    wins, close = np.zeros((len(model.classes), *grid.shape), np.uint8), np.zeros(grid.shape, bool)
    for first, second, f in model.pairwise_scores(grid.xs, grid.ys):
        checkpoint()
        wins[first] += f < 0
        wins[second] += f > 0
        close |= np.abs(f) < 1e-6
    image, most = np.zeros(grid.shape, image_type(model)), wins.max(axis=0)
    for c in reversed(range(len(wins))):
        np.copyto(image, c, where=wins[c] == most)
    rows, columns = np.nonzero(close)
    image[rows, columns] = grid.ask(model, rows, columns)
    return image
