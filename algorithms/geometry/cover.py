"""Cover's theorem: how many of the labellings of some points a hyperplane can produce."""

import numpy as np

from ..arrays import Floats, feature_tolerances
from ..models.parameters import whole_number
from ..progress import batches, checkpoint
from .proofs import common_point

_EXACT_UP_TO = 20_000  # points; beyond, whole numbers of n bits are slow, and rounding is harmless


def cover_fraction(n: int, d: int) -> float:
    """Return the share of the labellings of n points that a hyperplane can separate.

    Cover's theorem gives F(n, d) = 2^(1−n) · Σ_{i ≤ d} C(n−1, i) for points in general position.

    Parameters
    ----------
    n : int
        The number of points, from 1.
    d : int
        The number of dimensions, from 0.

    Returns
    -------
    float
        The share, from 0 to 1.

    Examples
    --------
    >>> cover_fraction(4, 2)  # all but the two XOR labellings of 16
    0.875
    """
    n, d = whole_number("n", n, low=1), whole_number("d", d, low=0)
    if n <= d + 1:
        return 1.0
    if n > _EXACT_UP_TO:
        from scipy.special import bdtr  # slow to import, so not at launch

        return float(bdtr(d, n - 1, 0.5))
    return cover_count(n, d) / (1 << n)


def cover_count(n: int, d: int) -> int:
    """Return the number of separable labellings of n points in general position."""
    total = term = 1
    for i in range(1, min(d, n - 1) + 1):
        term = term * (n - i) // i
        total += term
    return 2 * total


def simulated_fraction(n: int, d: int, trials: int, seed: int = 0) -> float:
    """Return the separable share of random labellings of random points."""
    random, separable = np.random.default_rng([seed, n, d]), 0
    for _ in range(trials):
        checkpoint()
        X, y = random.normal(size=(n, d)), random.random(n) < 0.5
        separable += bool(y.all() or not y.any() or common_point(X[y], X[~y]).miss > 1e-9)
    return separable / trials


def separable_labellings(X: Floats) -> int:
    """Count the separable labellings of points in the plane, in general position or not.

    Apart from the two labellings with one class, there is one for each ordered pair of points that
    have no other between them: so, for each point, one for each direction in which others lie.
    """
    X, count = np.unique(X / feature_tolerances(X), axis=0), 2
    for part in batches(len(X) if len(X) > 1 else 0, 50_000 // len(X)):
        others = ~np.eye(len(X), dtype=bool)[part]
        offsets = ((X[:, 0] + 1j * X[:, 1]) - (X[part, 0] + 1j * X[part, 1])[:, None])[others]
        offsets = offsets.reshape(len(others), -1)
        offsets = np.take_along_axis(offsets, np.angle(offsets).argsort(axis=1), axis=1)
        angles, rounding = np.angle(offsets), 1 / np.abs(offsets)
        gaps = np.diff(angles, axis=1, append=angles[:, :1] + 2 * np.pi)
        count += int(np.count_nonzero(gaps > rounding + np.roll(rounding, -1, axis=1)))
    return count
