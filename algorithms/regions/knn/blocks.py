"""Square blocks of pixels, placed in the space where kNN's distance is a plain one."""

from functools import cached_property
from math import ceil

import numpy as np
from numpy.typing import NDArray

from ...arrays import Floats, Indices, Mask, largest, tolerance
from ...models.neighbours import NeighbourClassifier
from ..grid import Grid, Image
from .outcomes import Outcomes

TILE = 64  # the side of the largest block


# Having once freed a buffer this large, glibc stops handing NumPy's temporary arrays back to the
# system. Faulting them in again took a third of a frame. The buffer is never touched.
np.empty(24 << 20, np.uint8)


class Blocks:
    """An image that is filled block by block.

    A block is named by its size and its first pixel's row and column. A pixel holds a value of
    `Outcomes`.
    """

    def __init__(self, model: NeighbourClassifier, grid: Grid, shades: bool = False) -> None:
        self.model, self.grid, self.outcomes = model, grid, Outcomes(model, shades)
        self.height, self.width = grid.shape
        padded = ceil(self.height / TILE) * TILE, ceil(self.width / TILE) * TILE
        self.pixels = np.zeros(padded, self.outcomes.type)
        xs, ys = grid.xs * model.scales[0], grid.ys * model.scales[1]
        self.is_flat = model.distinct.points.shape[1] == 2  # on a slice, points have a height too
        self.origin = np.array([xs[0], ys[0]] if self.is_flat else [xs[0], ys[0], 0])
        self.pitch = np.array([np.ptp(axis) / max(len(axis) - 1, 1) for axis in (xs, ys)])
        uneven = sum(
            float(np.abs(axis - axis[0] - step * np.arange(len(axis))).max())
            for axis, step in zip((xs, ys), self.pitch, strict=True)
        )
        # Any k points bound the distance to the k-th nearest; spare ones keep outliers out of it.
        some = np.abs(model.distinct.points[: 2 * model.k_used + 16] - self.origin).sum(axis=1)
        radius = np.sort(some)[model.k_used - 1] + np.ptp(xs) + np.ptp(ys)
        ties = model.tie_margin(largest(xs) + largest(ys), radius)
        # A comparison of distances is trusted only beyond this, so `predict` settles every tie.
        self.slack = 4 * (ties + tolerance(xs) + tolerance(ys) + uneven)
        self._open = [np.empty((2, 0), np.intp)]

    @cached_property
    def places(self) -> Floats:
        """The training points in pixels, as 2 × points."""
        points = np.ascontiguousarray(self.model.distinct.points.T)
        return np.asarray((points - self.origin[:, None]) / self.pitch[:, None])

    @cached_property
    def locations(self) -> NDArray[np.int32]:
        """The column and the row of the pixel that each training point lies in."""
        return np.floor(self.places + 0.5).clip(-(2**30), 2**30).astype(np.int32)

    @property
    def image(self) -> Image:
        return self.pixels[: self.height, : self.width]

    def tiles(self, size: int) -> tuple[Indices, Indices]:
        rows, columns = np.mgrid[: self.height : size, : self.width : size]
        return rows.ravel(), columns.ravel()

    def centres(self, rows: Indices, columns: Indices, size: int) -> Floats:
        middles = np.column_stack([columns, rows]) + (size - 1) / 2
        centres = np.tile(self.origin, (len(middles), 1))
        centres[:, :2] += middles * self.pitch
        return centres

    def margin(self, size: int) -> float:
        """Return the most by which the difference of two distances can change within a block."""
        return float(np.linalg.norm((size - 1) * self.pitch, self.model.p)) + self.slack

    def stay_farther(self, centres: Floats, these: Floats, those: Floats, size: int) -> Mask:
        """Mark the pairs in which one of `these` is farther than one of `those` all over a block.

        Both are blocks × points × axes, and the result is these × those × blocks. The difference of
        two squared Euclidean distances is linear, so far from the points this beats `margin`.
        """
        a, b = (np.ascontiguousarray((points - centres[:, None]).T) for points in (these, those))
        width, far = (size - 1) * self.pitch, (a * a).sum(axis=0)
        far -= 2 * self.slack * (np.sqrt(far) + self.margin(size))
        change = np.abs(a[0, :, None] * width[0] - b[0] * width[0])
        change += np.abs(a[1, :, None] * width[1] - b[1] * width[1])
        change += (b * b).sum(axis=0)
        return np.asarray(change < far[:, None])

    def contain(self, rows: Indices, columns: Indices) -> np.ndarray:
        return (rows < self.height) & (columns < self.width)

    def quarters(self, rows: Indices, columns: Indices, size: int) -> tuple[Indices, Indices]:
        rows = (rows[:, None] + np.array([0, 0, 1, 1]) * (size // 2)).ravel()
        columns = (columns[:, None] + np.array([0, 1, 0, 1]) * (size // 2)).ravel()
        inside = self.contain(rows, columns)
        return rows[inside], columns[inside]

    def pixels_in(self, rows: Indices, columns: Indices, size: int) -> Indices:
        """Return the flat indices into `pixels` of each block in turn, row after row."""
        steps, width = np.arange(size), self.pixels.shape[1]
        within = (steps[:, None] * width + steps).ravel()
        return np.asarray((rows * width + columns)[:, None] + within).ravel()

    def paint(self, rows: Indices, columns: Indices, size: int, classes: np.ndarray) -> None:
        """Fill blocks, given a class for each block or a square of classes for each."""
        if classes.ndim == 1:
            classes = classes[:, None, None]
        # A block's row is moved as one item, which is far quicker than pixel by pixel.
        side = classes.shape[1]
        lines = np.ascontiguousarray(classes, self.pixels.dtype).repeat(size // side, axis=2)
        line = np.dtype((np.void, size * self.pixels.itemsize))
        across = self.pixels.shape[1] // size
        target = self.pixels.view(line).reshape(-1, side, size // side, across)
        target[rows // size, :, :, columns // size] = lines.view(line)

    def ask_later(self, rows: Indices, columns: Indices) -> None:
        """Note pixels that only the model itself can settle."""
        self._open.append(np.stack([rows, columns]).compress(self.contain(rows, columns), axis=1))

    def finish(self) -> None:
        """Fill the pixels noted by `ask_later` with the model's own answers."""
        rows, columns = np.concatenate(self._open, axis=1)
        result = self.model.count_votes(
            np.column_stack([self.grid.xs[columns], self.grid.ys[rows]])
        )
        self.pixels[rows, columns] = self.outcomes.of(result.winners, result.votes.T)
