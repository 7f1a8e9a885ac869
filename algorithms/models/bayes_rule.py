"""Bayes' rule for Gaussian classes: P(c | x) = P(c)·p(x | c) / p(x)."""

from abc import abstractmethod

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Indices
from ..geometry.plane import Plane
from ..progress import in_batches
from ..solvers.newton import log_softmax
from ..standardise import Scaling
from .base import Classifier
from .family import Family
from .slices import Sliced

_MOST_SLICED_FEATURES = 200  # the inverse covariances are written out


class GaussianClassifier(Classifier):
    """A classifier in which each class has a prior and a Gaussian density."""

    family = Family.GAUSSIAN

    priors: Floats
    scaling: Scaling  # standardises the features before the Gaussians are fitted

    @abstractmethod
    def gaussians(self) -> tuple[Floats, Floats]:
        """Return each class's mean and covariance matrix."""

    @abstractmethod
    def standardised_gaussians(self) -> tuple[Floats, Floats]:
        """Return each class's mean and inverse covariance matrix, after `scaling`."""

    @abstractmethod
    def log_densities(self, Q: Floats) -> Floats:
        """Return log p(x | c), as queries × classes."""

    def scores(self, Q: Floats) -> Floats:
        """Return log P(c) + log p(x | c), as queries × classes."""
        return np.asarray(np.log(self.priors) + self.log_densities(Q))

    def probabilities(self, Q: Floats) -> Floats:
        """Return P(c | x), as queries × classes."""
        return np.exp(log_softmax(self.scores(Q).T)).T

    def decide(self, Q: Floats) -> Indices:
        return in_batches(self._most_probable, Q, max(30_000 // Q.shape[1], 64))

    def predict_proba(self, Q: ArrayLike) -> Floats:
        """Return the probability of each class, as queries × classes."""
        return self.probabilities(self.as_queries(Q))

    def on_plane(self, plane: Plane) -> Classifier | None:
        is_small = self.feature_count <= _MOST_SLICED_FEATURES
        return _SlicedGaussians(self, plane) if is_small else None

    def _most_probable(self, Q: Floats) -> Indices:
        return np.asarray(self.scores(Q).argmax(axis=1))


class _SlicedGaussians(Sliced, GaussianClassifier):
    """Gaussian classes on a plane, where each density is a multiple of a 2-D Gaussian."""

    last: GaussianClassifier

    def __init__(self, whole: GaussianClassifier, plane: Plane) -> None:
        super().__init__(whole, plane)
        self.priors = whole.priors
        self._seen = seen = plane.scaled(whole.scaling.mean, 1 / whole.scaling.deviation)
        middle = np.linalg.lstsq(seen.directions.T, -seen.origin)[0]
        self.scaling = Scaling(middle.astype(float), 1 / seen.lengths)

    def standardised_gaussians(self) -> tuple[Floats, Floats]:
        means, precisions = self.last.standardised_gaussians()
        along = self._seen.directions / self._seen.lengths[:, None]
        offsets = means - self._seen.apply(self.scaling.mean)
        flat = along @ precisions @ along.T
        centres = np.linalg.solve(flat, along @ precisions @ offsets[:, :, None])
        return centres[:, :, 0].astype(float), flat

    def gaussians(self) -> tuple[Floats, Floats]:
        (means, precisions), units = self.standardised_gaussians(), self.scaling.deviation
        return self.scaling.undo(means), np.linalg.inv(precisions) * np.outer(units, units)

    def log_densities(self, Q: Floats) -> Floats:
        return self.last.log_densities(self.plane.apply(Q))
