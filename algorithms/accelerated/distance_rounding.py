"""How far the rounding of coordinates can move a distance, so that it settles no tie in kNN."""

import numpy as np

from ..arrays import EPSILON, Floats, Indices
from ..progress import batches

_OF_COORDINATE = 8 * EPSILON
_OF_DISTANCE = 1e-13  # the least share: it also covers what standardising did to the coordinates
_MOST = 1e-3  # the largest share, so that a point is always its own nearest neighbour


def tie_margin(query_norms: Floats | float, distances: Floats | float) -> Floats:
    """Return the most by which another distance can differ from these and still count as equal.

    `query_norms` are the sums of the queries' absolute coordinates.
    """
    return 2.1 * _capped(query_norms, distances)


def distance_errors(Q: Floats, points: Floats, near: Indices, distances: Floats, p: int) -> Floats:
    """Return the rounding error of each distance from a query to `points[near]`.

    Only the two points compared count, and only in the features that their distance depends on.
    Queries with no two distances close to each other get zeros.
    """
    errors = np.zeros(distances.shape)
    margins = tie_margin(np.abs(Q).sum(axis=1, keepdims=True), distances[:, 1:])
    close = np.flatnonzero((np.diff(distances, axis=1) <= margins).any(axis=1))
    for part in batches(len(close), 200_000 // (near.shape[1] * Q.shape[1])):
        rows = close[part]
        q, x, lengths = Q[rows, None], points[near[rows]], distances[rows]
        is_rounded = (q != x) & ~(_is_exact(q) & _is_exact(x))
        slopes = np.abs(q - x) / lengths[..., None].clip(min=1e-300) if p == 2 else 1
        errors[rows] = _capped(np.sum(np.where(is_rounded, slopes * np.abs(q), 0), axis=2), lengths)
    return errors


def _capped(sizes: Floats | float, distances: Floats | float) -> Floats:
    error = _OF_COORDINATE * sizes + _OF_DISTANCE * distances
    return np.asarray(np.minimum(error, _MOST * distances))


def _is_exact(values: Floats) -> np.ndarray:
    """Mark the whole numbers that a float holds exactly, such as timestamps."""
    return np.asarray((values == values.round()) & (np.abs(values) < 2**53))
