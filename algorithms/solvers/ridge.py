"""Ridge regression: minimise Σ (y − w·x − b)² + λ·‖w‖², for any λ from one factoring."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats


class RidgeProblem:
    """The centred features as X = Q·R, from which each fit needs only the small R."""

    def __init__(self, X: Floats, y: Floats) -> None:
        self._means, self._mean_y = X.mean(axis=0), y.mean()
        centred = np.column_stack([X - self._means, y - self._mean_y])
        factored = np.asarray(np.linalg.qr(centred, mode="r"))
        self._R, self._y = factored[:, :-1], factored[:, -1]

    def solve(self, strengths: ArrayLike, features: int) -> Floats:
        """Return a row (b, w) for each positive λ, fitted on that many of the first features."""
        U, s, Vt = np.linalg.svd(self._R[:, :features], full_matrices=False)
        w = (s / (s**2 + np.reshape(strengths, (-1, 1))) * (U.T @ self._y)) @ Vt
        return np.column_stack([self._mean_y - w @ self._means[:features], w])
