"""Classifiers whose boundaries are straight."""

import copy
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import EPSILON, Floats, Indices, Mask, feature_tolerances
from ..errors import NoModel
from ..geometry.plane import Plane
from ..progress import in_batches
from .base import Classifier
from .family import Family
from .parameters import parameter

_SURE_LEAD = 1e-9  # as a share of the scores' terms, which is far beyond their rounding


_PENALTIES = (0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0, 10.0, 30.0, 100.0, 300.0, 1000.0)


def penalty_parameter(**options: Any) -> float:
    """Declare C, which weighs the loss on the training points against ½‖w‖²."""
    help = "Higher fits the training points more closely."
    return parameter(10.0, "C", help, low=1e-250, high=1e250, stops=_PENALTIES, **options)


def scores(X: Floats, W: Floats) -> Floats:
    """Return f(x) = w·x + b for each row (w, b) of W, as rows × points."""
    # Unlike BLAS, einsum rounds a point the same way whichever batch it is in.
    result: Floats = np.einsum("cd,nd->cn", W[:, :-1], np.ascontiguousarray(X)) + W[:, -1:]
    return result


def _leads(Q: Floats, W: Floats, among: Mask | None = None) -> Mask:
    f = scores(Q, W) if among is None else np.where(among, scores(Q, W), -np.inf)
    rounding = 8 * EPSILON * scores(np.abs(Q), np.abs(W).max(axis=0, keepdims=True))
    leads = np.asarray(f >= f.max(axis=0) - rounding)
    if len(W) > 2 and np.count_nonzero(leads) > len(Q):
        # One class's huge weights must not make a tie of others that are far ahead of it.
        tied = np.flatnonzero(leads.sum(axis=0) > 1)
        sizes = np.where(leads[:, tied], scores(np.abs(Q[tied]), np.abs(W)), 0).max(axis=0)
        leads[:, tied] &= f[:, tied] >= f[:, tied].max(axis=0) - _SURE_LEAD * sizes
    return leads


def _differences(W: Floats) -> Floats:
    differences = W[:, None] - W[None, :]
    differences[np.all(np.abs(differences) <= 8 * EPSILON * np.abs(W).max(axis=0), axis=2)] = 0
    return differences


class LinearClassifier(Classifier):
    """A classifier in which the class with the highest w·x + b wins.

    `discriminants` has a row (w, b) for each class. With two classes the first row is zero, so
    the second is the textbook's f, and f = 0 goes to the first class.
    """

    may_be_linear = True
    family = Family.LINEAR

    discriminants: Floats
    tie_breakers: Floats | None = None  # rows like those, for the places where they tie

    @property
    def weights(self) -> Floats:
        """The weights (w₁ … w_d, b) for two classes; with more, one such row for each class."""
        self.require_fitted()
        return self.discriminants[1] if len(self.classes) == 2 else self.discriminants

    def decide(self, Q: Floats) -> Indices:
        return in_batches(self._highest, Q, 500_000 // max(self.discriminants.shape))

    def decision_function(self, Q: ArrayLike) -> Floats:
        """Return w·x + b as queries × classes; for two classes, one score for each query."""
        f = scores(self.as_queries(Q), self.discriminants)
        return f[1] if len(self.classes) == 2 else f.T

    def _highest(self, Q: Floats) -> Indices:
        """Return the first class with the highest score, counting rounding as no difference."""
        leads = _leads(Q, self.discriminants)
        if self.tie_breakers is not None:
            leads = _leads(Q, self.tie_breakers, leads)
        winners: Indices = leads.argmax(axis=0)
        return winners

    def tied_classes(self, Q: Floats) -> Mask:
        """Mark the classes that share the highest score, as queries × classes."""
        return _leads(Q, self.discriminants).T

    def pairwise_weights(self) -> Floats:
        """Return an array whose [i, j] is the (w, b) that is positive where class i beats j."""
        first = _differences(self.discriminants)
        if self.tie_breakers is not None:
            differs = first.any(axis=2, keepdims=True)
            first = np.where(differs, first, _differences(self.tie_breakers))
        # Of two classes that always score alike, the later never wins.
        i, j = np.nonzero(~first.any(axis=2))
        first[i, j, -1] = np.sign(j - i)
        return first

    def on_plane(self, plane: Plane) -> Self:
        flat = copy.copy(self)
        flat.discriminants, flat.feature_count = plane.weights_on(self.discriminants), 2
        if self.tie_breakers is not None:
            flat.tie_breakers = plane.weights_on(self.tie_breakers)
        return flat

    def use(self, W: Floats) -> None:
        self.discriminants = W - W[0] if len(W) == 2 else W

    def require_different(self, means: Floats, X: Floats) -> None:
        if np.all(np.ptp(means, axis=0) <= 4 * feature_tolerances(X)):
            raise NoModel("The class means are equal, so no direction separates them.")


@dataclass(eq=False)
class FixedLinear(LinearClassifier):
    """A linear classifier with the weights that another classifier found."""

    @classmethod
    def like(cls, fitted: Classifier, W: Floats) -> "FixedLinear":
        model = cls()
        model.classes, model.feature_count = fitted.classes, fitted.feature_count
        model.stopped = fitted.stopped
        model.use(W)
        return model

    def learn(self, X: Floats, y: Indices) -> None:
        raise NoModel("These weights were learnt by another classifier; fit that one.")
