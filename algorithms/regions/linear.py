"""Regions that are convex, as a linear model's are: two pixels that agree settle all between."""

import numpy as np

from ..classifiers import Classifier
from .grid import Grid, Image, image_type


def convex_regions(model: Classifier, grid: Grid) -> Image:
    """Return the regions by bisection for each change of class along a row, all rows at once."""
    height, width = grid.shape
    rows = np.arange(height)
    left = np.zeros_like(rows)
    at_left, last = grid.ask(model, rows, left), grid.ask(model, rows, left + width - 1)
    starts, classes = [rows * width], [at_left]
    while (changes := at_left != last).any():  # one round for each change in the busiest row
        rows, left, at_left, last = rows[changes], left[changes], at_left[changes], last[changes]
        right = np.full(len(rows), width - 1)
        for _ in range(int(width - 1 - left.min()).bit_length()):
            middle = (left + right) // 2
            same = grid.ask(model, rows, middle) == at_left
            left, right = np.where(same, middle, left), np.where(same, right, middle)
        left, at_left = right, grid.ask(model, rows, right)
        starts.append(rows * width + left)
        classes.append(at_left)
    start = np.concatenate(starts)
    order = np.argsort(start)
    runs = np.concatenate(classes)[order].astype(image_type(model))
    return runs.repeat(np.diff(start[order], append=height * width)).reshape(height, width)
