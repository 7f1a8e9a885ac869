"""A linear model's regions, which are convex: two pixels that agree settle all between."""

import numpy as np

from ..arrays import Floats, Indices
from ..models.linear import LinearClassifier
from .grid import Grid, Image, image_type


def convex_regions(model: LinearClassifier, grid: Grid) -> Image:
    """Return the regions by a search for each change of class along a row, all rows at once."""
    height, width = grid.shape
    rows = np.arange(height)
    left = np.zeros_like(rows)
    at_left, last = _ask_twice(model, grid, rows, left, left + width - 1)
    starts, classes = [rows * width], [at_left]
    while (changes := at_left != last).any():  # one round for each change in the busiest row
        rows, left, at_left, last = rows[changes], left[changes], at_left[changes], last[changes]
        guess = _last_columns(model, grid, rows, at_left).clip(left, width - 2)
        before, after = _ask_twice(model, grid, rows, guess, guess + 1)
        is_right = (before == at_left) & (after != at_left)
        if len(at := np.flatnonzero(~is_right)):
            guess[at] = _bisect(model, grid, rows[at], left[at], at_left[at])
            after[at] = grid.ask(model, rows[at], guess[at] + 1)
        left, at_left = guess + 1, after
        starts.append(rows * width + left)
        classes.append(at_left)
    start = np.concatenate(starts)
    order = np.argsort(start)
    runs = np.concatenate(classes)[order].astype(image_type(model))
    return runs.repeat(np.diff(start[order], append=height * width)).reshape(height, width)


def bands(line: Floats, levels: Floats, grid: Grid) -> Image:
    """Return how many of the rising, positive levels |w·x + b| has passed at each pixel."""
    slope, rise, bias = line if line[0] >= 0 else -line
    edges = np.r_[-np.inf, -levels[::-1], levels, np.inf]
    # Edge by edge, since a search is several times quicker among values that come in order.
    columns = (slope * grid.xs).searchsorted(edges[:, None] - (rise * grid.ys + bias)).T
    passed = np.abs(np.arange(-len(levels), len(levels) + 1)).astype(np.uint8)
    return np.tile(passed, len(grid.ys)).repeat(np.diff(columns).ravel()).reshape(grid.shape)


def _ask_twice(
    model: LinearClassifier, grid: Grid, rows: Indices, first: Indices, second: Indices
) -> Indices:
    """Return the model's classes at two columns of each row, as 2 × rows."""
    both = grid.ask(model, np.concatenate([rows, rows]), np.concatenate([first, second]))
    return both.reshape(2, -1)


def _last_columns(model: LinearClassifier, grid: Grid, rows: Indices, classes: Indices) -> Indices:
    """Return the column after which, but for rounding, another class overtakes each row's."""
    W = model.discriminants.T
    slope, rise, bias = W[:, :, None] - W[:, None, classes]
    with np.errstate(all="ignore"):
        crossings = np.where(slope > 0, -(rise * grid.ys[rows] + bias) / slope, np.inf)
    return np.asarray(grid.xs.searchsorted(crossings.min(axis=0)) - 1)


def _bisect(
    model: LinearClassifier, grid: Grid, rows: Indices, left: Indices, classes: Indices
) -> Indices:
    """Return the last column of each row's class, which holds at `left` and not at the end."""
    right = np.full(len(rows), len(grid.xs) - 1)
    while (right - left).max() > 1:
        middle = (left + right) // 2
        same = grid.ask(model, rows, middle) == classes
        left, right = np.where(same, middle, left), np.where(same, right, middle)
    return left
