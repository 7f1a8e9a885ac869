"""Fisher's directions: those that part the class means best, given the scatter."""

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, as_training_set, tolerance
from ..classifiers.base import NoModel
from .base import Projection
from .pca import leading_directions


class LDA(Projection):
    """C classes have C − 1 such directions at most. Further components are the main directions at
    right angles to them, so that two classes can be shown in a plane."""

    title, prefix = "LDA", "LD"

    def learn(self, X: Floats, y: ArrayLike | None) -> None:
        if y is None:
            raise ValueError("LDA needs the labels: call fit(X, y).")
        numbers = as_training_set(X, y)[1]
        sizes, noise, self.mean = (
            np.bincount(numbers),
            tolerance(X) * np.sqrt(X.size),
            X.mean(axis=0),
        )
        X = X - self.mean
        means = np.array([X[numbers == c].mean(axis=0) for c in range(len(sizes))])
        _, sigma, Vt = np.linalg.svd(X - means[numbers], full_matrices=False)
        sigma, Vt = sigma[sigma > noise], Vt[sigma > noise]

        # First the directions that part the means with no scatter at all. Then S_B's eigenvectors
        # where S_W is round, for what those leave of the means.
        weighted = means * np.sqrt(sizes)[:, None]
        rounded = weighted @ Vt.T / sigma
        leak = noise * np.sqrt(len(X)) * (1 + np.abs(rounded).sum(axis=1).max())
        U, gaps, perfect = np.linalg.svd(weighted - weighted @ Vt.T @ Vt, full_matrices=False)
        U, perfect = U[:, gaps > leak], perfect[gaps > leak]
        _, gaps, usual = np.linalg.svd(rounded - U @ (U.T @ rounded), full_matrices=False)
        usual = usual[gaps > 4 * noise / sigma.min(initial=np.inf)] / sigma @ Vt
        found = np.concatenate([perfect, usual])[: min(self.n, len(sizes) - 1)]
        if len(found) == 0:
            raise NoModel("LDA needs classes whose means differ.")
        self.discriminants = len(found)

        if len(found) < self.n:
            taken = np.linalg.qr(found.T)[0]
            rest = leading_directions(
                X - X @ taken @ taken.T, np.zeros(X.shape[1]), self.n - len(found)
            )[1]
            found = np.concatenate(
                [found, np.linalg.qr(np.hstack([taken, rest.T]))[0].T[len(found) :]]
            )
        self.components = found / np.linalg.norm(found, axis=1, keepdims=True)
        self.variances = (X @ self.components.T).var(axis=0, ddof=1)
