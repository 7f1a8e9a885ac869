"""The outline, the hatching and the deepest place of a set of pixels."""

import numpy as np

from algorithms.arrays import Floats, Mask
from algorithms.regions.boundary import trace_boundary
from algorithms.regions.grid import Grid
from gui.core.document.view import Frame

from .disagreement import HatchedArea
from .region_image import in_data


def resampled(image: np.ndarray, height: int, width: int) -> np.ndarray:
    """Return the image's values at the pixel centres of another shape."""
    if image.shape == (height, width):
        return image
    rows = (np.arange(height) + 0.5) * image.shape[0] / height
    columns = (np.arange(width) + 0.5) * image.shape[1] / width
    return np.asarray(image[np.ix_(rows.astype(np.intp), columns.astype(np.intp))])


def hatched_area(
    pixels: Mask, frame: Frame, most_edges: float, slope: int, spacing: float
) -> HatchedArea:
    """Return the pixels with an outline, and hatching whose lines lie `spacing` pixels apart."""
    outline = trace_boundary(pixels.view(np.uint8), most_edges)
    if outline is not None:
        outline = in_data(outline, frame.extent, pixels.shape)
    step = max(round(spacing * np.hypot(1, slope) * frame.pixel_ratio), 2)
    hatching = _hatching(resampled(pixels, *frame.shape), slope, step)
    count = int(np.count_nonzero(pixels))
    return HatchedArea(pixels, count, outline, in_data(hatching, frame.extent, frame.shape))


def _hatching(pixels: Mask, slope: int, step: int) -> Floats:
    """Return the stretches of parallel lines that run over marked pixels, with NaN after each."""
    height, width = pixels.shape
    columns, intercepts = np.arange(width), np.arange(-slope * width, height, step)
    rows = intercepts[:, None] + slope * columns
    is_marked = pixels[rows.clip(0, height - 1), columns] & (rows >= 0) & (rows < height)
    line, x = np.nonzero(np.diff(is_marked, axis=1, prepend=False, append=False))
    ends = np.column_stack([x, intercepts[line] + 0.5 + slope * (x - 0.5)]).reshape(-1, 2, 2)
    return np.concatenate([ends, np.full((len(ends), 1, 2), np.nan)], axis=1).reshape(-1, 2)


def deepest_place(pixels: Mask, grid: Grid) -> Floats:
    """Return the pixel centre in the largest connected area that is farthest from its edge."""
    from scipy import ndimage  # slow to import, so not at launch

    labels, _ = ndimage.label(pixels)
    largest = labels == np.bincount(labels[pixels]).argmax()
    depths = ndimage.distance_transform_cdt(np.pad(largest, 1))[1:-1, 1:-1]
    row, column = np.unravel_index(depths.argmax(), depths.shape)
    return np.array([grid.xs[column], grid.ys[row]])
