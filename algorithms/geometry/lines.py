"""Straight boundaries, cut to a rectangle."""

import math
from collections.abc import Iterable
from itertools import combinations

import numpy as np

from ..arrays import EPSILON, Extent, Floats, Indices

_SQUARE = (1, 0, 1), (-1, 0, 1), (0, 1, 1), (0, -1, 1)  # f ≥ 0 inside


def visible_part(f: Floats, extent: Extent, where: Floats | None = None) -> Floats | None:
    """Return the two ends of the line f = (w₁, w₂, b) within the extent, or None.

    The line is also cut to where the score of each row of `where` is at least 0.
    """
    # The extent becomes the square from −1 to 1, so that its place and its units do not matter.
    # Plain floats are several times quicker than such small arrays.
    x0, x1, y0, y1 = extent
    x, y, half_x, half_y = (x0 + x1) / 2, (y0 + y1) / 2, (x1 - x0) / 2, (y1 - y0) / 2
    given = np.array([f] if where is None else [f, *where], float)
    line, *others = ((u * half_x, v * half_y, u * x + v * y + b) for u, v, b in given.tolist())
    length = math.hypot(*line[:2])
    if not length or abs(line[2]) > 2 * length:
        return None
    u, v, b = (it / length for it in line)  # the line is −b·(u, v) + t·(−v, u)

    if others:
        # A third class that ties all along this line either lies between the two, or hides one.
        rows = np.array(others)
        rounding = 16 * EPSILON * (np.abs(given) @ np.abs([x, y, 1]))
        share = rows[:, :2] @ [u, v] / length
        unlike = np.abs(rows - np.outer(share, line)).max(axis=1)
        noise = rounding[1:] + np.abs(share) * rounding[0]
        is_alike = unlike <= 1e-12 * np.abs(rows).max(axis=1) + noise
        if np.any(is_alike & ((share < 0) | (share > 1 + 1e-9))):
            return None
        others = rows[~is_alike].tolist()

    start, end = -math.inf, math.inf
    for across, up, bias in (*_SQUARE, *others):
        value, slope = bias - b * (across * u + up * v), up * u - across * v
        if slope > 0:
            start = max(start, -value / slope)
        elif slope < 0:
            end = min(end, -value / slope)
        elif value < 0:
            return None
    ends = [(x - half_x * (b * u + t * v), y - half_y * (b * v - t * u)) for t in (start, end)]
    return np.array(ends) if start < end else None


def linear_boundary(pairwise_weights: Floats, extent: Extent) -> list[Floats]:
    """Return a segment for each pair of classes, where those two tie and beat all others."""
    parts = (
        visible_part(pairwise_weights[i, j], extent, np.delete(pairwise_weights[i], [i, j], axis=0))
        for i, j in combinations(range(len(pairwise_weights)), 2)
    )
    return [part for part in parts if part is not None]


def joined(lines: Iterable[Floats]) -> Floats:
    """Join lines into one array, with a row of NaN after each."""
    gap = np.full((1, 2), np.nan)
    return np.concatenate([gap[:0], *(part for line in lines for part in (line, gap))])


def joined_by(points: Floats, line: Indices) -> Floats:
    """Join lines as `joined` does, given all their points and each point's rising line number."""
    spaced = np.full((len(points) + line.max(initial=-1) + 1, 2), np.nan)
    spaced[np.arange(len(points)) + line] = points
    return spaced


def line_along(direction: Floats, through: Floats) -> Floats:
    """Return (w₁, w₂, b) of the line with the given direction through a point."""
    w = np.array([direction[1], -direction[0]])
    return np.append(w, -w @ through)


def signed_distance(f: Floats, point: Floats) -> float:
    """Return the distance from the line f to a point; negative where the score is."""
    return float((f[:-1] @ point + f[-1]) / np.linalg.norm(f[:-1]))


def foot(f: Floats, point: Floats) -> Floats:
    """Return the foot of the perpendicular from a point to the line f."""
    return np.asarray(point - signed_distance(f, point) * f[:-1] / np.linalg.norm(f[:-1]))


def polygon_where(limits: Floats, extent: Extent) -> Floats:
    """Return the corners of the part of the extent in which every row's f is positive."""
    x0, x1, y0, y1 = extent
    return cut_polygon(np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]), limits)


def cut_polygon(corners: Floats, limits: Floats) -> Floats:
    """Return the corners of the part of a polygon in which every row's f is positive."""
    for f in limits:
        value = corners @ f[:2] + f[2]
        following, later = np.roll(corners, -1, axis=0), np.roll(value, -1)
        crosses = (value > 0) != (later > 0)
        share = value / np.where(crosses, value - later, 1)
        both = np.stack([corners, corners + share[:, None] * (following - corners)], axis=1)
        corners = both[np.column_stack([value > 0, crosses])]
    return corners
