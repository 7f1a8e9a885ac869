"""Bayes' rule for Gaussian classes: P(c | x) = P(c)·p(x | c) / p(x)."""

from abc import abstractmethod

import numpy as np
from numpy.typing import ArrayLike

from ..arrays import Floats, Indices
from ..progress import in_batches
from ..solvers.newton import log_softmax
from ..standardise import Scaling
from .base import Classifier
from .family import Family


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

    def _most_probable(self, Q: Floats) -> Indices:
        return np.asarray(self.scores(Q).argmax(axis=1))
