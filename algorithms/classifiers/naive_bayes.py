"""Gaussian naive Bayes: within a class, each feature has a Gaussian of its own."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..models.bayes_rule import GaussianClassifier
from ..models.source import STANDARDISING, Source, call
from ..progress import batches, checkpoint
from ..standardise import Scaling

_SMOOTHING = 1e-9  # added to every variance, as a share of the feature's own


@dataclass(eq=False)
class NaiveBayes(GaussianClassifier):
    """Classify by Bayes' rule, with an independent Gaussian for each class and feature.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    priors : ndarray of shape (classes,)
        Each class's share of the training points.

    Examples
    --------
    >>> model = NaiveBayes().fit([[0], [1], [5], [6]], ["a", "a", "b", "b"])
    >>> model.predict([[2], [4]]).tolist()
    ['a', 'b']
    """

    title = "Naive Bayes"
    summary = "A Gaussian for each class, with the features taken as independent"
    wants_standardising = True

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        self.require_spread(X)
        self.scaling, self.priors = Scaling.standardising(X), np.bincount(y) / len(y)
        self._means, self._variances = np.empty((2, len(self.priors), X.shape[1]))
        for c in range(len(self.priors)):
            checkpoint()
            Z = self.scaling.apply(X[y == c])
            self._means[c], self._variances[c] = Z.mean(axis=0), Z.var(axis=0) + _SMOOTHING

    def gaussians(self) -> tuple[Floats, Floats]:
        variances = self._variances * self.scaling.deviation**2
        return self.scaling.undo(self._means), np.array(list(map(np.diag, variances)))

    def standardised_gaussians(self) -> tuple[Floats, Floats]:
        return self._means, np.array(list(map(np.diag, 1 / self._variances)))

    def log_densities(self, Q: Floats) -> Floats:
        densities = np.empty((len(self.priors), len(Q)))
        for part in batches(len(Q), 500_000 // self._means.size):
            densities[:, part] = self.log_factors(Q[part]).sum(axis=1)
        return densities.T

    def log_factors(self, Q: Floats) -> Floats:
        """Return log p(xⱼ | c) for each feature j, as classes × features × queries."""
        z = np.ascontiguousarray(self.scaling.apply(Q).clip(-1e100, 1e100).T)
        mean, variance = self._means[..., None], self._variances[..., None]
        standardised = -((z - mean) ** 2 / variance + np.log(2 * np.pi * variance)) / 2
        return np.asarray(standardised - np.log(self.scaling.deviation)[:, None])

    def source_for_script(self) -> Source:
        # GaussianNB adds a share of the widest feature's variance to all, which drowns narrow ones.
        return STANDARDISING + call("sklearn.naive_bayes.GaussianNB")
