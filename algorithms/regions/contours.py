"""The lines along which a smooth function of the plane has given values."""

from collections.abc import Callable, Sequence

import numpy as np

from ..arrays import Extent, Floats
from ..geometry.lines import joined


def contours(
    function: Callable[[Floats], Floats], extent: Extent, levels: Sequence[float], steps: int
) -> Floats:
    from contourpy import contour_generator  # slow to import, so not at launch

    xs, ys = np.linspace(*extent[:2], steps), np.linspace(*extent[2:], steps)
    values = function(np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)).reshape(steps, steps)
    tracer = contour_generator(xs, ys, values, line_type="Separate")
    return joined(np.asarray(line) for level in levels for line in tracer.lines(level))
