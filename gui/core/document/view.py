"""Which part of the data a scene looks at, and how that maps to pixels."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from algorithms.arrays import LARGEST_VALUE, Extent, Floats

EMPTY_EXTENT: Extent = (-5.0, 5.0, -5.0, 5.0)


@dataclass(frozen=True)
class Reduction:
    method: str
    components: int
    standardise: bool = False
    anchors: tuple[int, ...] = ()  # for each component, the feature whose weight stays positive


@dataclass(frozen=True)
class View:
    axes: tuple[int, int] = (0, 1)  # the features across and up
    extent: Extent = EMPTY_EXTENT  # at least this is in sight
    equal_scales: bool = True
    reduction: Reduction | None = None  # the axes are then its components
    is_best_pair: bool = False  # whether the app chose the axes, by looking at the training rows

    def frame(self, width: float, height: float, pixel_ratio: float = 1) -> "Frame":
        x0, x1, y0, y1 = self.extent
        if self.equal_scales:
            unit = max((x1 - x0) / width, (y1 - y0) / height)
            more_x, more_y = (unit * width - (x1 - x0)) / 2, (unit * height - (y1 - y0)) / 2
            x0, x1, y0, y1 = x0 - more_x, x1 + more_x, y0 - more_y, y1 + more_y
        return Frame((x0, x1, y0, y1), width, height, pixel_ratio)


@dataclass(frozen=True)
class Frame:
    """An extent drawn at a size. Pixels count from the top left, as the mouse does."""

    extent: Extent
    width: float
    height: float
    pixel_ratio: float = 1  # device pixels to a pixel

    @property
    def shape(self) -> tuple[int, int]:
        """The height and the width in device pixels, rounded as Qt rounds."""
        return int(self.height * self.pixel_ratio + 0.5), int(self.width * self.pixel_ratio + 0.5)

    @cached_property
    def unit(self) -> Floats:
        """The step in the data for one pixel right and one down."""
        x0, x1, y0, y1 = self.extent
        return np.array([(x1 - x0) / self.width, (y0 - y1) / self.height])

    @cached_property
    def _top_left(self) -> Floats:
        return np.array([self.extent[0], self.extent[3]], float)

    def to_pixels(self, points: Floats) -> Floats:
        if len(points) < 200:
            return (points - self._top_left) / self.unit
        # Column by column: NumPy is slow to broadcast along an axis of two.
        (across, down), pixels = self.unit, np.empty(np.shape(points))
        pixels[..., 0] = (points[..., 0] - self.extent[0]) / across
        pixels[..., 1] = (points[..., 1] - self.extent[3]) / down
        return pixels

    def to_data(self, pixels: Floats) -> Floats:
        return pixels * self.unit + self._top_left

    def panned(self, pixels: Floats) -> Extent:
        dx, dy = pixels * self.unit
        x0, x1, y0, y1 = self.extent
        return self._if_drawable((x0 - dx, x1 - dx, y0 - dy, y1 - dy))

    def zoomed(self, factor: float, about: Floats) -> Extent:
        centre = self.to_data(about).repeat(2)
        x0, x1, y0, y1 = centre + (np.array(self.extent) - centre) / factor
        return self._if_drawable((x0, x1, y0, y1))

    def grid_steps(self) -> Floats:
        return np.array([round_step(24 * abs(unit)) for unit in self.unit])

    def rounded(self, points: Floats, snap: bool = False) -> Floats:
        """Round points to the grid, or to the digits that a pixel resolves, for sums by hand."""
        steps = self.grid_steps() if snap else 10.0 ** np.floor(np.log10(np.abs(self.unit)))
        shift = 10.0 ** np.maximum(-np.floor(np.log10(steps)), 0)
        return np.asarray(np.round(points / steps) * np.round(steps * shift) / shift + 0.0)

    def _if_drawable(self, extent: Extent) -> Extent:
        x0, x1, y0, y1 = map(float, extent)
        return (x0, x1, y0, y1) if is_drawable(extent) else self.extent


def round_step(least: float) -> float:
    """Return the least step of 1, 2 or 5 times a power of ten that is `least` or more."""
    power = 10.0 ** math.floor(math.log10(least))
    return next(power * n for n in (1, 2, 5, 10, 20) if power * n >= least)


def multiples(step: float, low: float, high: float) -> Floats:
    return np.arange(math.ceil(low / step), math.floor(high / step) + 1, dtype=float) * step


def is_drawable(extent: Extent) -> bool:
    """Return whether an extent is finite, and wide enough for its pixels to be told apart."""
    return all(
        high - low > max(1e-11 * (size := max(abs(low), abs(high))), 1 / LARGEST_VALUE)
        and size <= LARGEST_VALUE
        for low, high in (extent[:2], extent[2:])
    )


def extent_around(points: Floats) -> Extent:
    points = points.compress(~np.isnan(points[:, 0] + points[:, 1]), axis=0)
    if len(points) == 0:
        return EMPTY_EXTENT
    low, high = np.array([[axis.min(), axis.max()] for axis in points.T]).T
    span, size = high - low, np.maximum(np.abs(low), np.abs(high))
    span = np.where(span > 0, span, span.max() or np.maximum(size, 10))
    margin = np.maximum(0.12 * span, np.maximum(1e-10 * size, 1 / LARGEST_VALUE))
    (x0, y0), (x1, y1) = np.clip([low - margin, high + margin], -LARGEST_VALUE, LARGEST_VALUE)
    return float(x0), float(x1), float(y0), float(y1)
