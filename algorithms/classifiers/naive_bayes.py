"""Gaussian naive Bayes, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Indices
from ..models.adapter import ProbabilityAdapter
from ..models.bayes_rule import GaussianClassifier
from ..models.source import STANDARDISING, Source
from ..standardise import Scaling


@dataclass(eq=False)
class NaiveBayes(GaussianClassifier, ProbabilityAdapter):
    """Classify by Bayes' rule, with an independent Gaussian for each class and feature.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    estimator : sklearn.naive_bayes.GaussianNB
        The model, fitted to the standardised features.

    Examples
    --------
    >>> model = NaiveBayes().fit([[0], [1], [5], [6]], ["a", "a", "b", "b"])
    >>> model.predict([[2], [4]]).tolist()
    ['a', 'b']
    """

    title = "Naive Bayes"
    summary = "A Gaussian for each class, with the features taken as independent"
    wants_standardising = True

    def train(self, X: Floats, y: Indices, cost: float) -> None:
        super().train(X, y, cost)
        self.priors = self.estimator.class_prior_

    def gaussians(self) -> tuple[Floats, Floats]:
        variances = self.estimator.var_ * self.scaling.deviation**2
        return self.scaling.undo(self.estimator.theta_), np.array(list(map(np.diag, variances)))

    def standardised_gaussians(self) -> tuple[Floats, Floats]:
        return self.estimator.theta_, np.array(list(map(np.diag, 1 / self.estimator.var_)))

    def log_densities(self, Q: Floats) -> Floats:
        return np.asarray(self.log_factors(Q).sum(axis=1).T)

    def log_factors(self, Q: Floats) -> Floats:
        """Return log p(xⱼ | c) for each feature j, as classes × features × queries."""
        z = np.ascontiguousarray(self.encoded(Q).T)
        mean, variance = self.estimator.theta_[..., None], self.estimator.var_[..., None]
        standardised = -((z - mean) ** 2 / variance + np.log(2 * np.pi * variance)) / 2
        return np.asarray(standardised - np.log(self.scaling.deviation)[:, None])

    def cost(self, points: int) -> float:
        return 20 * points * self.feature_count

    def prepare(self, X: Floats) -> None:
        self.scaling = Scaling.standardising(X)

    def encoded(self, Q: Floats) -> Floats:
        # GaussianNB adds a share of the widest feature's variance to all, which drowns narrow ones.
        return self.scaling.apply(Q).clip(-1e100, 1e100)

    def build(self) -> Any:
        from sklearn.naive_bayes import GaussianNB

        return GaussianNB()

    def source_for_script(self) -> Source:
        return STANDARDISING + self.source_of_estimator("sklearn.naive_bayes")
