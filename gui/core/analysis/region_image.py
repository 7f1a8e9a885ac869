"""From a fitted model to the pixels and lines of one frame."""

from dataclasses import dataclass, replace

import numpy as np

from algorithms.arrays import Extent, Floats, Indices, Mask
from algorithms.geometry.lines import joined, linear_boundary
from algorithms.models.abilities import HasProbabilities, LinearClassifier
from algorithms.polynomial import Polynomial
from algorithms.progress import batches
from algorithms.regions import is_certified, regions_on, shades_on
from algorithms.regions.boundary import edge_pixels, trace_boundary
from algorithms.regions.grid import Grid, Image, shade_of
from algorithms.regions.preview import sketch_regions
from gui.core.document.document import Pane
from gui.core.document.view import Frame

from .pipeline import Fitted

_QUICK_PIXELS = 12_000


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


def region_image_of(
    fitted: Fitted, image: Image, extent: Extent, most_edges: float = np.inf
) -> RegionImage:
    boundary: Floats | None
    if isinstance(fitted.model, LinearClassifier):
        boundary = _straight_boundary(fitted, fitted.model, extent)
    elif (boundary := trace_boundary(image, most_edges)) is not None:
        boundary = in_data(boundary, extent, image.shape)
    edges = edge_pixels(image) if boundary is None else None
    return RegionImage(image, fitted.model.classes, extent, boundary, edges)


def preview_image(fitted: Fitted, frame: Frame, pane: Pane, most_edges: float) -> RegionImage:
    """What is shown while the exact one is worked out."""
    coarse = is_certified(fitted.model)
    shrink = np.sqrt(_QUICK_PIXELS / (frame.width * frame.height))
    shape = (
        (int(frame.height * shrink) + 1, int(frame.width * shrink) + 1) if coarse else frame.shape
    )
    grid = fitted.model_grid(Grid.over(frame.extent, shape))
    region_image = region_image_of(fitted, _unverified(fitted, grid), frame.extent, most_edges)
    return replace(region_image, exact=False, coarse=coarse, shades=shades_of(fitted, grid, pane))


def rough_boundary(fitted: Fitted, frame: Frame, shrink: int = 1) -> Floats:
    if isinstance(fitted.model, LinearClassifier):
        return _straight_boundary(fitted, fitted.model, frame.extent)
    shape = int(frame.height // shrink) + 1, int(frame.width // shrink) + 1
    image = _unverified(fitted, fitted.model_grid(Grid.over(frame.extent, shape)))
    return np.asarray(region_image_of(fitted, image, frame.extent).boundary)


def shades_of(fitted: Fitted, grid: Grid, pane: Pane) -> Image | None:
    if not pane.shows("regions"):
        return None
    if pane.shows("probability") and isinstance(core := fitted.core, HasProbabilities):
        shades = np.empty(grid.shape, np.uint8)
        for part in batches(len(grid.ys), 16_000 // len(grid.xs)):
            Z = Grid(grid.xs, grid.ys[part]).centres()
            share = core.probabilities(fitted.lifted(Z)).max(axis=1)
            shades[part] = shade_of(share, len(fitted.model.classes)).reshape(-1, len(grid.xs))
        return shades
    return shades_on(fitted.model, grid) if pane.shows("shades") else None


def curve_line(curve: Polynomial, frame: Frame) -> Floats:
    x0, x1, y0, y1 = frame.extent
    x, room = np.linspace(x0, x1, int(frame.width) + 1), 20 * (y1 - y0)
    return np.column_stack([x, curve.predict(x).clip(y0 - room, y1 + room)])


def in_data(pixels: Floats, extent: Extent, shape: tuple[int, ...]) -> Floats:
    x0, x1, y0, y1 = extent
    return np.asarray(pixels * np.divide([x1 - x0, y1 - y0], shape[::-1]) + [x0, y0])


def _unverified(fitted: Fitted, grid: Grid) -> Image:
    return (regions_on if is_certified(fitted.model) else sketch_regions)(fitted.model, grid)


def _straight_boundary(fitted: Fitted, model: LinearClassifier, extent: Extent) -> Floats:
    return joined(linear_boundary(fitted.scaling.raw_weights(model.contests()), extent))
