"""kNN's regions for every k of the slider, from one ranking of each pixel's neighbours."""

import numpy as np
from numpy.typing import NDArray

from ...accelerated.neighbour_search import nearest
from ...arrays import Indices, Mask
from ...classifiers import KNN, Classifier
from ...progress import batches
from ..grid import Grid, Image
from .blocks import Blocks

_MOST_CLASSES, _MOST_POINTS = 8, 5000
_MOST_PIXELS = 2_000_000  # each takes a byte for each k
_SIZE = 8  # of a block
_LISTED = {17: 40, 51: 96}  # for k up to this, a block is measured against so many points
_STEPS = 2**27  # in a block's longest distance, which leaves a key three bits for the class
_IN_DOUBT = 255


class RegionsForEveryK:
    """The winner at each pixel for each k. It has no answer until `fill` has come that far."""

    def __init__(self, model: KNN, grid: Grid) -> None:
        self._model, self._grid = model, grid
        self._winners: NDArray[np.uint8] | None = None  # k × blocks × rows × columns

    @classmethod
    def between(cls, old: Classifier, new: Classifier, grid: Grid) -> "RegionsForEveryK | None":
        """Return an unfilled table if only k has changed, and the table would be of modest size."""
        if not (isinstance(old, KNN) and isinstance(new, KNN) and old.k != new.k):
            return None
        is_modest = (
            new.k <= max(_LISTED)
            and len(new.classes) <= _MOST_CLASSES
            and np.prod(grid.shape) <= _MOST_PIXELS
        )
        if not (is_modest and max(_LISTED.values()) < len(new.distinct.points) <= _MOST_POINTS):
            return None
        table = cls(new, grid)
        return table if table.is_for(old, grid) else None

    def is_for(self, model: Classifier, grid: Grid) -> bool:
        """Return whether the model and the grid are the table's own, but for k."""
        own = self._model
        if not (isinstance(model, KNN) and model.settings() | {"k": own.k} == own.settings()):
            return False
        these = model.distinct.points, model.distinct.y, grid.xs, grid.ys
        those = own.distinct.points, own.distinct.y, self._grid.xs, self._grid.ys
        return all(map(np.array_equal, these, those))

    def fill(self) -> None:
        """Work the table out, first for small k, which is ready in a third of the time."""
        blocks = Blocks(self._model, self._grid)
        rows, columns = blocks.tiles(_SIZE)
        for most_k in (it for it in _LISTED if it >= self._model.k_used):
            winners = np.empty((most_k, len(rows), _SIZE, _SIZE), np.uint8)
            for part in batches(len(rows), 12_000 // _LISTED[most_k]):
                classes, is_close = _ranked(blocks, rows[part], columns[part], most_k)
                winners[:, part] = _running_winners(classes, is_close, len(self._model.classes))
            self._winners = winners

    def regions(self, model: Classifier) -> Image | None:
        """Return the regions of a model that the table `is_for`, or None if it is of no help."""
        assert isinstance(model, KNN)
        if self._winners is None or model.k_used > len(self._winners):
            return None
        winners, blocks = self._winners[model.k_used - 1], Blocks(model, self._grid)
        in_doubt = np.flatnonzero(winners == _IN_DOUBT)
        if len(in_doubt) > winners.size / 50:  # as among many coincident points
            return None
        rows, columns = blocks.tiles(_SIZE)
        blocks.paint(rows, columns, _SIZE, winners)
        block, row, column = np.unravel_index(in_doubt, winners.shape)
        blocks.ask_later(rows[block] + row, columns[block] + column)
        blocks.finish()
        return blocks.image


def _ranked(
    blocks: Blocks, rows: Indices, columns: Indices, ranks: int
) -> tuple[NDArray[np.uint8], Mask]:
    """Return each pixel's neighbours' classes, nearest first, and whether the next may be as near.

    Both are ranks × blocks × rows × columns.
    """
    distinct, p, margin = blocks.model.distinct, blocks.model.p, blocks.margin(_SIZE)
    centres = blocks.centres(rows, columns, _SIZE)
    distances, near = nearest(distinct.point_tree, centres, _LISTED[ranks], p)
    scale = 1 / (distances[:, -1, None, None] + margin)
    offsets = distinct.points.T.take(near, axis=1) - centres.T[:, :, None]
    steps = np.outer(blocks.pitch, np.arange(_SIZE) - (_SIZE - 1) / 2)
    along = np.abs(offsets[:, :, None] - steps[:, None, :, None]) * scale
    across, down = (along**p * _STEPS).astype(np.uint32) << 3  # blocks × pixels × points
    across |= distinct.y.astype(np.uint32)[near][:, None]
    keys = across[:, None] + down[:, :, None]
    keys.sort()
    keys = np.ascontiguousarray(np.moveaxis(keys[..., : ranks + 1], -1, 0))
    classes = keys[:-1].astype(np.uint8) & np.uint8(7)

    # A point that is not listed is at least this far, so all the neighbours beyond count as tied.
    reach = ((distances[:, -1, None, None] - margin / 2) * scale).clip(min=0) ** p
    np.minimum(keys, (reach * _STEPS).astype(np.uint32) << 3, out=keys)
    rounding = (2 * p * blocks.slack * scale * _STEPS + 5).astype(np.uint32)
    return classes, (keys[1:] - keys[:-1]) >> 3 <= rounding


def _running_winners(classes: NDArray[np.uint8], is_close: Mask, count: int) -> NDArray[np.uint8]:
    """Return the winner among the first k neighbours, for each k."""
    numbers = np.arange(count, dtype=np.uint8)[:, None, None, None]
    # From the highest bits: a class's votes, how early its nearest member comes, and its number.
    merit = np.zeros((count, *classes.shape[1:]), np.uint16)
    winners, in_doubt = np.empty_like(classes), is_close.copy()
    may_swap = np.zeros(classes.shape[1:], bool)  # which could change who wins a tied vote
    for rank in range(len(classes)):
        votes = (classes[rank] == numbers).astype(np.uint16)
        np.maximum(merit, votes * (numbers + np.uint16((len(classes) - rank) << 3)), out=merit)
        merit += votes << 9
        winners[rank] = merit.max(axis=0) & 7
        if rank:
            may_swap |= is_close[rank - 1] & (classes[rank] != classes[rank - 1])
        in_doubt[rank] |= may_swap
    winners[in_doubt] = _IN_DOUBT
    return winners
