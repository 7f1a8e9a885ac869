"""The lines along which a smooth function of the plane has given values."""

from collections.abc import Callable, Sequence

import numpy as np

from ..arrays import Extent, Floats
from ..geometry.lines import joined
from .grid import Grid


def contours(
    function: Callable[[Floats, Floats], Floats],
    extent: Extent,
    levels: Sequence[float],
    steps: int,
) -> Floats:
    """Return the contour lines of a function that maps xs and ys to ys × xs values."""
    from contourpy import contour_generator  # slow to import, so not at launch

    xs, ys = np.linspace(*extent[:2], steps), np.linspace(*extent[2:], steps)
    tracer = contour_generator(xs, ys, function(xs, ys), line_type="Separate")
    return joined(np.asarray(line) for level in levels for line in tracer.lines(level))


def on_lattice(function: Callable[[Floats], Floats]) -> Callable[[Floats, Floats], Floats]:
    """Turn a function of a list of points into a function of a lattice's xs and ys."""
    return lambda xs, ys: function(Grid(xs, ys).centres()).reshape(len(ys), len(xs))
