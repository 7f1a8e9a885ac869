"""Classifiers whose boundaries are straight."""

import numpy as np

from ..arrays import Floats, Indices
from .base import Classifier, NoModel


def scores(X: Floats, W: Floats) -> Floats:
    """f(x) = w·x + b for each row (w, b) of W, as rows × points."""
    # Unlike BLAS, einsum rounds a point the same way whichever batch it is in.
    result: Floats = np.einsum("cd,nd->cn", W[:, :-1], np.ascontiguousarray(X)) + W[:, -1:]
    return result


class LinearClassifier(Classifier):
    """The class with the highest w·x + b wins.

    `discriminants` has a row (w, b) for each class. With two classes the first row is zero, so
    the second is the textbook's f, and f = 0 goes to the first class.
    """

    discriminants: Floats

    @property
    def weights(self) -> Floats:
        """(w₁ … w_d, b) for two classes; with more, one such row for each class."""
        self.require_fitted()
        return self.discriminants[1] if len(self.classes) == 2 else self.discriminants

    def decide(self, Q: Floats) -> Indices:
        winners: Indices = scores(Q, self.discriminants).argmax(axis=0)
        return winners

    def contests(self) -> Floats:
        """[i, j] is the (w, b) whose f is positive where class i beats class j."""
        return self.discriminants[:, None] - self.discriminants[None, :]

    def require_two_classes(self) -> None:
        if len(self.classes) < 2:
            raise NoModel(f"{self.title} needs points of at least two classes.")
