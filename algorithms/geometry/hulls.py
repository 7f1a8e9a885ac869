"""Convex hulls in the plane. A hull is its corners in order: one for a point, two for a segment."""

from typing import TYPE_CHECKING

import numpy as np

from ..arrays import Floats, tolerance

if TYPE_CHECKING:
    from shapely import Geometry


def convex_hull(points: Floats) -> Floats:
    """Return the corners of the points' convex hull."""
    return _corners(_shape(points))


def overlap(a: Floats, b: Floats) -> Floats:
    """Return the hull of the intersection of two hulls; empty if they do not meet."""
    import shapely

    return _corners(shapely.intersection(_shape(a), _shape(b)))


def shortest_segment(a: Floats, b: Floats) -> Floats:
    """Return the two ends of the shortest segment between two hulls."""
    import shapely

    return shapely.get_coordinates(shapely.shortest_line(_shape(a), _shape(b)))


def are_apart(a: Floats, b: Floats) -> bool:
    """Return whether two hulls have a gap between them that is more than rounding."""
    both = np.concatenate([a, b])
    units = np.abs(both).max(axis=0)
    units[units == 0] = 1  # each feature rounds at its own size
    start, end = shortest_segment(a / units, b / units)
    return bool(np.hypot(*(end - start)) > tolerance(both / units))


def _shape(points: Floats) -> "Geometry":
    import shapely  # slow to import, so not at launch

    # A line through the points is far quicker to build than a set of them.
    line = shapely.linestrings(np.concatenate([points, points[:1]]))
    return shapely.convex_hull(line)  # type: ignore[return-value]


def _corners(shape: "Geometry") -> Floats:
    import shapely

    corners = shapely.get_coordinates(shape)
    return corners[:-1] if isinstance(shape, shapely.Polygon) else corners
