"""From a fitted model to the pixels and lines of one frame."""

import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from algorithms.arrays import Extent, Floats, Indices, Mask
from algorithms.geometry.lines import joined, linear_boundary
from algorithms.models.linear import LinearClassifier
from algorithms.regions import has_fast_regions, regions_on
from algorithms.regions.boundary import edge_pixels, trace_boundary
from algorithms.regions.grid import Grid, Image
from algorithms.regions.preview import preview_regions
from gui.core.document.view import Frame

from .panning import Overlap
from .result import Fitted, FittedCurve, Result

Shade = Callable[[Fitted, Grid], Image]  # how clearly each pixel's class wins

_QUICK_PIXELS, _QUICK_SECONDS = 12_000, 0.2
_BLOCKS = (96, 48, 24, 12, 8)  # pixels
_SHADE_BLOCK = 5
MOST_EDGES = 16_000  # on screen, a boundary longer than this many pixels is not traced


@dataclass(frozen=True, eq=False)
class RegionImage:
    """The model's class at each pixel of an extent, and the lines between the classes."""

    image: Image  # indices into `classes`
    classes: Indices
    extent: Extent
    boundary: Floats | None  # lines with NaN between them; None if too intricate to stroke
    edges: Mask | None  # then these pixels stand in for the lines
    exact: bool = True
    coarse: bool = False
    shades: Image | None = None  # how clearly the class wins

    def class_at(self, place: Floats) -> int | None:
        """Return the class of the pixel that holds this place, if any does."""
        (x0, x1, y0, y1), (height, width) = self.extent, self.image.shape
        if not (x0 <= place[0] < x1 and y0 <= place[1] < y1):
            return None
        row, column = (place[1] - y0) / (y1 - y0) * height, (place[0] - x0) / (x1 - x0) * width
        return int(self.classes[self.image[min(int(row), height - 1), min(int(column), width - 1)]])


def region_image_of(
    fitted: Fitted, image: Image, extent: Extent, most_edges: float = np.inf
) -> RegionImage:
    boundary: Floats | None
    if isinstance(fitted.rule, LinearClassifier):
        boundary = _straight_boundary(fitted, fitted.rule, extent)
    elif (boundary := trace_boundary(image, most_edges)) is not None:
        boundary = in_data(boundary, extent, image.shape)
    edges = edge_pixels(image) if boundary is None else None
    return RegionImage(image, fitted.rule.classes, extent, boundary, edges)


def panned_image(
    fitted: Fitted,
    earlier: RegionImage,
    frame: Frame,
    most_edges: float,
    shade: Shade | None,
) -> RegionImage | None:
    """Return a frame's regions from the same model's earlier ones, if those hold most of them."""
    if bool(shade) != (earlier.shades is not None):
        return None
    if (earlier.extent, earlier.image.shape) == (frame.extent, frame.shape):
        return earlier
    old, new = Grid.over(earlier.extent, earlier.image.shape), Grid.over(frame.extent, frame.shape)
    if not (overlap := Overlap.between(old, new)):
        return None
    image = overlap.completed(
        earlier.image, lambda strip: regions_on(fitted.rule, fitted.model_grid(strip))
    )
    regions = region_image_of(fitted, image, frame.extent, most_edges)
    if shade and earlier.shades is not None:
        return replace(regions, shades=overlap.completed(earlier.shades, partial(shade, fitted)))
    return regions


def preview_image(
    fitted: Fitted, frame: Frame, most_edges: float, shade: Shade | None
) -> RegionImage:
    """Return the regions that are shown while the exact ones are worked out."""
    coarse, shape, block = has_fast_regions(fitted.rule), frame.shape, _SHADE_BLOCK
    if coarse:
        shape = _shrunk(frame, np.sqrt(frame.width * frame.height / _QUICK_PIXELS))
    elif fitted.core.is_external:
        block = _BLOCKS[-1]
    elif fitted.run and fitted.run.is_gradual:  # thirty of these are needed a second
        shape, block = _shrunk(frame, 2), 3
    grid = Grid.over(frame.extent, shape)
    image = _unverified(fitted, fitted.model_grid(grid))
    regions = region_image_of(fitted, image, frame.extent, most_edges)
    shades = None
    if shade and not coarse:  # asking at every pixel would take longer than all the rest
        shades = shade(fitted, Grid(grid.xs[::block], grid.ys[::block]))
        shades = shades.repeat(block, axis=0).repeat(block, axis=1)[: shape[0], : shape[1]]
    elif shade:
        shades = shade(fitted, grid)
    return replace(regions, exact=False, coarse=coarse, shades=shades)


def coarse_images(fitted: Fitted, frame: Frame) -> Iterator[RegionImage]:
    """Yield finer and finer pictures, for as long as the model is too slow for a preview."""
    for block in _BLOCKS:
        started, shape = time.monotonic(), _shrunk(frame, block)
        image = fitted.model_grid(Grid.over(frame.extent, shape)).ask_everywhere(fitted.rule)
        seconds_for_finest = (time.monotonic() - started) * (block / _BLOCKS[-1]) ** 2
        if seconds_for_finest < _QUICK_SECONDS / 2:
            return
        yield replace(region_image_of(fitted, image, frame.extent), exact=False, coarse=True)


def _shrunk(frame: Frame, block: float) -> tuple[int, int]:
    return int(frame.height // block) + 1, int(frame.width // block) + 1


def outline(result: Result, frame: Frame, shrink: int = 1) -> Floats:
    """Return a curve's line, or a classifier's boundary as found on a grid so much coarser."""
    if isinstance(result, FittedCurve):
        x0, x1, y0, y1 = frame.extent
        x, room = np.linspace(x0, x1, int(frame.width) + 1), 20 * (y1 - y0)
        return np.column_stack([x, result.heights(x).clip(y0 - room, y1 + room)])
    assert isinstance(result, Fitted)
    if isinstance(result.rule, LinearClassifier):
        return _straight_boundary(result, result.rule, frame.extent)
    shape = _shrunk(frame, shrink)
    image = _unverified(result, result.model_grid(Grid.over(frame.extent, shape)))
    return np.asarray(region_image_of(result, image, frame.extent).boundary)


def in_data(pixels: Floats, extent: Extent, shape: tuple[int, ...]) -> Floats:
    x0, x1, y0, y1 = extent
    return np.asarray(pixels * np.divide([x1 - x0, y1 - y0], shape[::-1]) + [x0, y0])


def _unverified(fitted: Fitted, grid: Grid) -> Image:
    return (regions_on if has_fast_regions(fitted.rule) else preview_regions)(fitted.rule, grid)


def _straight_boundary(fitted: Fitted, model: LinearClassifier, extent: Extent) -> Floats:
    return joined(linear_boundary(fitted.scaling.raw_weights(model.pairwise_weights()), extent))
