"""Logistic regression, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Indices
from ..parameters import parameter
from .adapter import STRICTNESS, Adapter
from .linear import LinearClassifier, scores

_FEW_WEIGHTS = 200  # up to here Newton's method is the quicker, and by far with basis functions


@dataclass(eq=False)
class Logistic(LinearClassifier, Adapter):
    title = "Logistic regression"
    summary = "A straight boundary, with a probability that grows away from it"
    wants_standardising = True

    c: float = parameter(10.0, "C", STRICTNESS, low=1e-6, high=1e6)

    def build(self) -> Any:
        from sklearn.linear_model import LogisticRegression

        weights = (self.feature_count + 1) * len(self.classes)
        solver = "newton-cholesky" if weights <= _FEW_WEIGHTS else "lbfgs"
        return LogisticRegression(C=self.c, max_iter=300, solver=solver)

    def learn(self, X: Floats, y: Indices) -> None:
        super().learn(X, y)
        self.use(self.linear_weights())

    def probabilities(self, Q: Floats) -> Floats:
        f = scores(Q, self.discriminants)
        odds = np.exp(f - f.max(axis=0))
        return np.asarray(odds / odds.sum(axis=0)).T
