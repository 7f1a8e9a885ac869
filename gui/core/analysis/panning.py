"""Keeps the pixels that a pan or a resize leaves in sight, and finds only those it uncovers."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Floats
from algorithms.regions.grid import Grid, Image

_SAME_PLACE = 1e-9  # of a pixel: a pan rounds the extent, and so the centres of its pixels


@dataclass(frozen=True, eq=False)
class Overlap:
    """The rows and the columns that a new grid shares with an old one, as each numbers them."""

    grid: Grid
    old: tuple[slice, slice]
    new: tuple[slice, slice]

    @classmethod
    def between(cls, old: Grid, new: Grid) -> "Overlap | None":
        """Return the overlap, or None unless at least half of the new pixels are old ones."""
        rows, columns = _shared(old.ys, new.ys), _shared(old.xs, new.xs)
        if not (rows and columns):
            return None
        kept = len(new.ys[rows[1]]) * len(new.xs[columns[1]])
        if 2 * kept < len(new.ys) * len(new.xs):
            return None
        return cls(new, (rows[0], columns[0]), (rows[1], columns[1]))

    def completed(self, earlier: Image, find: Callable[[Grid], Image]) -> Image:
        """Return the new grid's image: the earlier one moved, with `find` asked for the strips."""
        image, (rows, columns) = np.empty(self.grid.shape, earlier.dtype), self.new
        image[self.new] = earlier[self.old]
        for down, across in (
            np.s_[: rows.start, :],
            np.s_[rows.stop :, :],
            np.s_[rows, : columns.start],
            np.s_[rows, columns.stop :],
        ):
            if image[down, across].size:
                image[down, across] = find(Grid(self.grid.xs[across], self.grid.ys[down]))
        return image


def _shared(old: Floats, new: Floats) -> tuple[slice, slice] | None:
    """Return where the centres that both axes have lie in the old one and in the new."""
    if len(old) < 2 or new[0] > old[-1] or new[-1] < old[0]:
        return None
    pitch = (old[-1] - old[0]) / (len(old) - 1)
    shift = round((new[0] - old[0]) / pitch)
    start, stop = max(-shift, 0), min(len(old) - shift, len(new))
    if start >= stop:
        return None
    was, now = slice(start + shift, stop + shift), slice(start, stop)
    return (was, now) if np.abs(old[was] - new[now]).max() <= _SAME_PLACE * pitch else None
