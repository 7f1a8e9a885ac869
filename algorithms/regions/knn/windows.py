"""Lists the points in a square window round each of many blocks, without a search."""

import numpy as np

from ...arrays import Floats, Indices
from .blocks import Blocks

SIDE = 4  # cells along a block
WIDEST = 8  # cells of margin round a block


class Windows:
    """The points sorted into square cells, row after row, so that a window is one run a row."""

    def __init__(self, blocks: Blocks, rows: Indices, columns: Indices, size: int) -> None:
        cell = size // SIDE
        top, left = rows.min() - WIDEST * cell, columns.min() - WIDEST * cell
        self._rows, self._columns = (rows - top) // cell, (columns - left) // cell
        height, width = self._rows.max() + SIDE + WIDEST, self._columns.max() + SIDE + WIDEST
        shift = int(cell).bit_length() - 1
        across, down = (
            (blocks.locations[0] - int(left)) >> shift,
            (blocks.locations[1] - int(top)) >> shift,
        )
        near = np.flatnonzero((across >= 0) & (across < width) & (down >= 0) & (down < height))
        bits = len(across).bit_length()
        kind = np.uint32 if int(height * width) << bits < 2**32 else np.uint64  # which sorts faster
        cells = down[near] * width + across[near]
        keys = np.sort((cells << bits | near).astype(kind)).astype(np.intp)
        self._points, locations = keys & (2**bits - 1), keys >> bits
        gaps = np.diff(locations, prepend=-1, append=height * width)
        self._before = np.arange(len(gaps), dtype=np.int32).repeat(gaps)  # points before each cell
        self._width, self._y = width, blocks.model.distinct.y

    def _runs(self, at: Indices, margins: Indices) -> tuple[Indices, Indices, Indices]:
        """Return each run's start and length, window after window, and each window's first run."""
        sides = SIDE + 2 * margins
        rows = ranges(self._rows[at] - margins, sides)
        first = rows * self._width + (self._columns[at] - margins).repeat(sides)
        starts = self._before[first].astype(np.intp)
        return starts, self._before[first + sides.repeat(sides)] - starts, sides.cumsum() - sides

    def statistics(self, margin: int) -> tuple[Floats, Floats]:
        """Return each window's points per cell, and the variance of their class numbers."""
        blocks = len(self._rows)
        starts, lengths, _ = self._runs(np.arange(blocks), np.full(blocks, margin))
        y = self._y[self._points]
        sums = np.zeros((2, len(y) + 1), np.intp)
        np.cumsum([y, y * y], axis=1, out=sums[:, 1:])
        within = sums.take(starts + lengths, axis=1) - sums.take(starts, axis=1)
        points = lengths.reshape(blocks, -1).sum(axis=1)
        mean, mean_square = within.reshape(2, blocks, -1).sum(axis=2) / points.clip(min=1)
        return points / (SIDE + 2 * margin) ** 2, mean_square - mean**2

    def sizes(self, at: Indices, margins: Indices) -> Indices:
        """Return the number of points in each window."""
        _, lengths, firsts = self._runs(at, margins)
        return np.add.reduceat(lengths, firsts)

    def members(self, at: Indices, margins: Indices) -> tuple[Indices, Indices]:
        """Return the points, window after window, and how many each window has."""
        starts, lengths, firsts = self._runs(at, margins)
        return self._points[ranges(starts, lengths)], np.add.reduceat(lengths, firsts)


def ranges(starts: Indices, lengths: Indices) -> Indices:
    """Return range(start, start + length) for each pair, joined into one array."""
    ends = lengths.cumsum()
    return np.asarray(np.arange(ends[-1]) + (starts - ends + lengths).repeat(lengths))
