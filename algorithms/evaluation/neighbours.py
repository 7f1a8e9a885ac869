"""kNN's test error as k grows."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats
from ..classifiers.knn import KNN
from ..errors import Refusal


def knn_error_rates(
    X_train: ArrayLike, y_train: ArrayLike, X_test: ArrayLike, y_test: ArrayLike, kmax: int
) -> Floats:
    """Return the share of the test points that kNN gets wrong, for k = 1, 3 … kmax.

    Parameters
    ----------
    X_train, X_test : array-like of shape (points, features)
        The points that vote, and the points to classify.
    y_train, y_test : array-like of shape (points,)
        Their labels.
    kmax : int
        The largest k.

    Returns
    -------
    ndarray of shape ((kmax + 1) // 2,)
        The error rate for each odd k.

    Examples
    --------
    >>> X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], ["no", "no", "no", "yes"]
    >>> knn_error_rates(X, y, X, y, kmax=3).tolist()
    [0.0, 0.25]
    """
    KNN.parameters()["k"].checked("kmax", kmax)
    model, labels = KNN().fit(X_train, y_train), np.asarray(y_test)
    Q = model.as_queries(X_test)
    if labels.shape != (len(Q),) or len(Q) == 0:
        raise Refusal("X_test must have points, and y_test one label for each.")
    return model.sweep_losses(Q, labels, range(1, kmax + 1, 2))
