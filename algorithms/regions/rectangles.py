"""The regions of trees, whose leaves are rectangles: cumulative sums add up all the votes at once.

The rectangles' sides cut the grid into cells, and all the pixels of a cell share one answer.
"""

from collections.abc import Callable

import numpy as np

from ..arrays import Floats, Indices
from ..classifiers import Classifier
from ..models.abilities import VotesInRectangles
from ..progress import batches, checkpoint
from .grid import Grid, Image, image_type, shade_of

_CLOSE = 1e-9  # a lead that the rounding of the sums may have made
_MOST_SUMS = 2_000_000  # held at a time


def rectangle_regions(model: Classifier, grid: Grid) -> Image:
    """Return the class at every pixel. The model itself settles close votes."""

    def winners(votes: Floats, cells: Grid) -> Image:
        image = np.zeros(cells.shape, image_type(model))
        is_taken, is_tied = np.zeros((2, *cells.shape), bool)
        for number, is_winner in enumerate(votes >= votes.max(axis=0) - _CLOSE):
            np.copyto(image, number, where=is_winner)
            is_tied |= is_taken & is_winner
            is_taken |= is_winner
        rows, columns = np.divmod(np.flatnonzero(is_tied), len(cells.xs))
        image[rows, columns] = cells.ask(model, rows, columns)
        return image

    assert isinstance(model, VotesInRectangles)
    return _painted(model, grid, winners)


def rectangle_shades(model: VotesInRectangles, grid: Grid) -> Image:
    """Return the shade for the winner's probability at every pixel."""

    def shades(votes: Floats, cells: Grid) -> Image:
        return shade_of(model.probabilities_of(np.moveaxis(votes, 0, -1)).max(axis=-1), len(votes))

    return _painted(model, grid, shades)


def _painted(model: VotesInRectangles, grid: Grid, paint: Callable[[Floats, Grid], Image]) -> Image:
    """Return the image that `paint` makes of the cells' votes, as classes × rows × columns."""
    spans, votes = model.rectangles(grid.xs, grid.ys)
    is_seen = (spans[:, 0] < spans[:, 1]) & (spans[:, 2] < spans[:, 3])
    spans, votes = spans[is_seen], votes[is_seen]
    across = np.union1d(spans[:, :2], [0, len(grid.xs)])
    up = np.union1d(spans[:, 2:], [0, len(grid.ys)])
    columns, rows = across.searchsorted(spans[:, :2]), up.searchsorted(spans[:, 2:])
    bands = []
    for band in batches(len(up) - 1, _MOST_SUMS // (len(across) * votes.shape[1])):
        cells = Grid(grid.xs[across[:-1]], grid.ys[up[band]])
        in_band = rows.clip(band.start, band.stop) - band.start
        bands.append(paint(_sums(in_band, columns, votes, cells.shape), cells))
    return np.concatenate(bands).repeat(np.diff(across), axis=1).repeat(np.diff(up), axis=0)


def _sums(rows: Indices, columns: Indices, votes: Floats, shape: tuple[int, int]) -> Floats:
    """Return the sum of the votes over each cell, from the changes at the rectangles' corners."""
    height, width = shape[0] + 1, shape[1] + 1
    corners = (rows[:, :, None] * width + columns[:, None, :]).ravel()
    sums = np.empty((votes.shape[1], *shape))
    for total, vote in zip(sums, votes.T, strict=True):
        checkpoint()
        changes = np.bincount(corners, np.outer(vote, [1, -1, -1, 1]).ravel(), height * width)
        changes.reshape(height, width)[:-1, :-1].cumsum(axis=0).cumsum(axis=1, out=total)
    return sums
