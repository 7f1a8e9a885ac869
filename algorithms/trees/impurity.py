"""Gini impurity, by which a tree chooses each split."""

import numpy as np

from ..arrays import Floats, Indices


def gini(counts: Floats) -> Floats:
    """Return 1 − Σ p², given the number of points of each class along the last axis."""
    p = counts / counts.sum(axis=-1, keepdims=True)
    return np.asarray(1 - (p**2).sum(axis=-1))


def impurity_by_threshold(values: Floats, y: Indices) -> tuple[Floats, Floats]:
    """Return a feature's distinct values, and the impurity that a split in each gap would leave.

    >>> impurity_by_threshold(np.array([1.0, 2, 3]), np.array([0, 0, 1]))[1].round(3).tolist()
    [0.333, 0.0]
    """
    distinct, ranks = np.unique(values, return_inverse=True)
    counts = np.zeros((len(distinct), y.max() + 1))
    np.add.at(counts, (ranks, y), 1)
    below = counts.cumsum(axis=0)[:-1]
    above = counts.sum(axis=0) - below
    return distinct, (below.sum(axis=1) * gini(below) + above.sum(axis=1) * gini(above)) / len(y)
