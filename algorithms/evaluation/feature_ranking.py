"""Which features, alone or in pairs, separate the classes best. A missing value is NaN."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import combinations

import numpy as np

from ..arrays import Floats, Indices
from ..classifiers.qda import QDA
from ..errors import NoModel
from ..progress import checkpoint
from ..standardise import Scaling


def between_class_shares(X: Floats, y: Indices) -> Floats:
    """Return the share of each feature's variance that lies between the class means, η².

    A missing value counts as the feature's mean, so gaps lower the share.
    """
    is_known = ~np.isnan(X)
    means = np.nansum(X, axis=0) / is_known.sum(axis=0).clip(1)
    filled = np.where(is_known, X, means)
    Z = Scaling.standardising(filled).apply(filled)
    between = sum(np.sum(y == c) * Z[y == c].mean(axis=0) ** 2 for c in np.unique(y))
    return np.asarray(between / len(y))


def best_pair(X: Floats, y: Indices, columns: Sequence[int]) -> tuple[int, int]:
    """Return the two columns on which a Gaussian for each class tells the classes apart best."""
    return max(combinations(columns, 2), key=lambda pair: _expected_accuracy(X[:, pair], y))


def _expected_accuracy(X: Floats, y: Indices) -> float:
    """Return QDA's mean probability of the true class. A row with a gap gets its class's share."""
    checkpoint()
    chances, is_complete = np.bincount(y)[y] / len(y), ~np.isnan(X).any(axis=1)
    X, y = X[is_complete], y[is_complete]
    if len(np.unique(y)) < 2 or not np.ptp(X, axis=0).all():
        return 0
    with suppress(NoModel):
        Z = Scaling.standardising(X).apply(X)
        model = QDA().fit(Z, y)
        columns = model.classes.searchsorted(y)
        chances[is_complete] = model.probabilities(Z)[np.arange(len(y)), columns]
    return float(chances.mean())
