"""Runs a scikit-learn estimator as one of our classifiers."""

import warnings
from abc import abstractmethod
from typing import Any, ClassVar

import numpy as np

from ..arrays import Floats, Indices
from ..progress import batches, checkpoint
from ..standardise import Scaling
from .base import Classifier, NoModel

STRICTNESS = "Higher fits the training points more closely."  # the help for C


class Adapter(Classifier):
    """The estimator sees the points centred and at one common scale, so that its defaults suit
    any data, while angles and circles stay what they are on the canvas."""

    most_points: ClassVar[int] = 1_000_000  # its fit cannot be interrupted, so it must be short

    @abstractmethod
    def build(self) -> Any:
        """Imports the estimator, which is slow the first time, and makes it."""

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        if len(X) > self.most_points:
            raise NoModel(f"{self.title} takes up to {self.most_points:,} training points.")
        if not np.ptp(X, axis=0).any():
            raise NoModel("All the points are in one place, so nothing parts them.")
        self.scaling = Scaling(X.mean(axis=0), np.full(X.shape[1], np.sqrt(X.var(axis=0).mean())))
        self.estimator = self.build()
        checkpoint()
        # Stopping at the iteration limit is by design, and tiny classes are ordinary here.
        warnings.filterwarnings("ignore", module=r"sklearn\.")
        self.estimator.fit(self.scaled(X), y)

    def scaled(self, Q: Floats) -> Floats:
        return self.scaling.apply(Q).clip(-1e30, 1e30)  # trees work in single precision

    def decide(self, Q: Floats) -> Indices:
        winners = np.empty(len(Q), np.intp)
        for part in batches(len(Q), 8192):
            winners[part] = self.estimator.predict(self.scaled(Q[part]))
        return winners

    def linear_weights(self) -> Floats:
        """A linear estimator's row (w, b) for each class, in the points' own units."""
        found = np.column_stack([self.estimator.coef_, self.estimator.intercept_])
        W = self.scaling.raw_weights(found)
        return np.vstack([np.zeros_like(W), W]) if len(W) == 1 else W
