"""For models that give no bound: a picture that is right wherever a coarse lattice finds an edge.

Islands smaller than the lattice can be missed, so every pixel is still verified afterwards.
"""

import numpy as np

from ..classifiers import Classifier
from .grid import Grid, Image, image_type

_STEP = 8


def preview_regions(model: Classifier, grid: Grid) -> Image:
    """Return approximate regions, from a coarse lattice that is refined along the boundary."""
    height, width = grid.shape

    def ask(rows: np.ndarray, columns: np.ndarray, step: int) -> np.ndarray:
        rows, columns = (rows * step).clip(max=height - 1), (columns * step).clip(max=width - 1)
        return grid.ask(model, rows, columns)

    step, shape = _STEP, (height // _STEP + 2, width // _STEP + 2)
    rows, columns = np.indices(shape).reshape(2, -1)
    image = ask(rows, columns, step).astype(image_type(model)).reshape(shape)
    while step > 1:
        corner = image[:-1, :-1]
        mixed = (corner != image[1:, :-1]) | (corner != image[:-1, 1:]) | (corner != image[1:, 1:])
        rows, columns = np.divmod(np.flatnonzero(mixed), mixed.shape[1])
        image, step = image.repeat(2, axis=0).repeat(2, axis=1)[:-1, :-1].copy(), step // 2
        # The middle of each mixed cell, and of its four sides.
        stride = image.shape[1]
        middles = (2 * rows + 1) * stride + 2 * columns + 1
        rows, columns = np.divmod(np.unique(middles[:, None] + [0, -1, 1, -stride, stride]), stride)
        image[rows, columns] = ask(rows, columns, step)
    return image[:height, :width]
