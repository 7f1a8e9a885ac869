"""Well-scaled coordinates in which to minimise Σ loss(w·x + b) + ‖w‖² / 2C.

Raw features and their powers differ in size by many orders, and are nearly parallel. A change of
coordinates cures both, and moves neither the loss nor the penalty, so the optimum stays the same.
"""

import numpy as np

from ..arrays import Floats, feature_tolerances
from ..low_rank import thin_qr


class Conditioned:
    """Coordinates in which weights v score the points as `Z @ v`, with the bias last."""

    def __init__(self, X: Floats, c: float) -> None:
        self._centre = np.median(X, axis=0)
        # Without this floor on the penalty, a fit could lean on the features' rounding errors.
        ridge = np.hypot(c**-0.5, 16 * feature_tolerances(X))
        A = (X - self._centre) / ridge
        if len(X) < X.shape[1]:  # the best weights are a combination of the points
            span, R = thin_qr(A.T)
            A = R.T
        else:
            span = np.eye(X.shape[1])
        Q, R = np.linalg.qr(np.vstack([A, np.eye(A.shape[1])]))
        inverse = np.linalg.inv(R)
        self._back = span @ inverse / ridge[:, None]
        self.Z = np.column_stack([Q[: len(X)], np.full(len(X), len(X) ** -0.5)])
        self._root = np.pad(inverse, (0, 1))
        self.penalty = self._root.T @ self._root  # the Hessian of `cost`

    def cost(self, V: Floats) -> float:
        """Return ‖w‖² / 2C, summed over the rows v."""
        return float(np.sum((V @ self._root.T) ** 2) / 2)

    def cost_gradient(self, V: Floats) -> Floats:
        return np.asarray(V @ self._root.T @ self._root)

    def raw_weights(self, V: Floats) -> Floats:
        """Return the rows (w, b) on the features that score as these rows v do."""
        w = V[:, :-1] @ self._back.T
        return np.column_stack([w, V[:, -1] * self.Z[0, -1] - w @ self._centre])


def solve_positive(matrix: Floats, target: Floats) -> Floats:
    """Solve a positive definite system, also where rounding has made it singular."""
    lift = np.diag(1e-15 * np.abs(np.diag(matrix)) + 1e-300)
    return np.asarray(np.linalg.solve(matrix + lift, target))
