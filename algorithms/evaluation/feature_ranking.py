"""Which features, alone or in pairs, separate the classes best. A missing value is NaN."""

from collections.abc import Iterable
from contextlib import suppress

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


def best_pair(X: Floats, y: Indices, pairs: Iterable[tuple[int, int]]) -> tuple[int, int]:
    """Return the pair of columns on which a Gaussian for each class predicts the classes best."""
    return min(pairs, key=lambda pair: _brier_score(X[:, pair], y))


def _brier_score(X: Floats, y: Indices) -> float:
    """Return the squared error of QDA's probabilities. A row with a gap gets the priors."""
    checkpoint()
    truth, is_complete = np.eye(y.max() + 1)[y], ~np.isnan(X).any(axis=1)
    chances = np.tile(truth.mean(axis=0), (len(y), 1))
    X, y = X[is_complete], y[is_complete]
    if len(np.unique(y)) < 2 or not np.ptp(X, axis=0).all():
        return np.inf
    with suppress(NoModel):
        Z = Scaling.standardising(X).apply(X)
        model = QDA().fit(Z, y)
        chances[is_complete] = 0
        chances[np.ix_(is_complete, model.classes)] = model.probabilities(Z)
    return float(np.sum((chances - truth) ** 2, axis=1).mean())
