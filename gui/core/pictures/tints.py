"""Regions and images of levels, as colours."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from algorithms.arrays import Floats
from algorithms.regions.grid import SHADES, Image
from gui.core.analysis.region_image import RegionImage

from .palette import Palette, Rgb


def tinted(region_image: RegionImage, colours: Palette) -> tuple[Image, Sequence[Rgb]]:
    """Return each pixel's place in a table of colours, and the table."""
    classes = tuple(region_image.classes.tolist())
    if region_image.shades is None:
        return region_image.image, [colours.region(c) for c in classes]
    merged = next(n for n in (1, 2, 4, 8) if SHADES // n * len(classes) < 256)  # to fit in a byte
    image = region_image.image * np.uint8(SHADES // merged)
    image += region_image.shades if merged == 1 else region_image.shades // np.uint8(merged)
    return image, _shaded(classes, SHADES // merged, colours)


@lru_cache(maxsize=8)
def _shaded(classes: tuple[int, ...], shades: int, colours: Palette) -> tuple[Rgb, ...]:
    strengths = np.linspace(0.3, 2, shades).tolist()
    return tuple(colours.region(c, strength) for c in classes for strength in strengths)


def raster_colours(levels: Floats, heat: bool, colours: Palette) -> NDArray[np.uint8]:
    """Return the colours of an image of levels, as rows × columns × (red, green, blue)."""
    stops = (
        [colours.rgb(0), colours.rgb("faint"), colours.rgb(1)] if heat else [(0,) * 3, (255,) * 3]
    )
    shares, places = np.linspace(0, 1, 255), np.linspace(0, 1, len(stops))
    ramp = np.column_stack([np.interp(shares, places, channel) for channel in np.transpose(stops)])
    return ramp.astype(np.uint8).take((levels * 254).round().astype(np.intp), axis=0)
