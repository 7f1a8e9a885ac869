"""Support vector machines, by scikit-learn."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ..arrays import Floats, Indices
from ..parameters import parameter
from .adapter import STRICTNESS, Adapter
from .base import Classifier
from .linear import Straight

_DECADES = tuple(float(f"{n}e{power}") for power in range(-2, 3) for n in (1, 2, 5))


@dataclass(eq=False)
class SVM(Adapter):
    title = "SVM"
    summary = "The boundary with the widest margin, held by its support vectors"
    wants_standardising = may_be_linear = True
    most_points = 10_000

    gamma: float = parameter(
        1.0,
        "γ",
        "Higher bends the boundary more tightly.",
        low=1e-6,
        high=1e6,
        main=True,
        stops=_DECADES,
    )
    kernel: str = parameter(
        "rbf",
        "Kernel",
        "Straight, or curved by radial basis functions.",
        choices=("rbf", "linear"),
        titles=("RBF", "Linear"),
        shown="always",
    )
    c: float = parameter(10.0, "C", STRICTNESS, low=1e-6, high=1e4)

    def build(self) -> Any:
        from sklearn.svm import SVC

        gamma = self.gamma / self.feature_count
        return SVC(C=self.c, kernel=self.kernel, gamma=gamma, max_iter=500_000)

    def uses(self, name: str) -> bool:
        return name != "gamma" or self.kernel == "rbf"

    def simplest(self) -> Classifier:
        is_line = self.kernel == "linear" and len(self.classes) == 2
        return Straight.like(self, self.linear_weights()) if is_line else self

    def duels(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        """A kernel is a product or a sum over the two axes, so a grid is one matrix product."""
        svc, (middle, unit) = self.estimator, (self.scaling.mean, self.scaling.deviation[0])
        x, y = ((axis[:, None] - m) / unit for axis, m in zip((xs, ys), middle, strict=True))
        owner = np.arange(len(self.classes)).repeat(svc.n_support_)
        sign = 1 if len(self.classes) == 2 else -1  # scikit-learn turns it round for two classes
        pairs = combinations(range(len(self.classes)), 2)
        for (i, j), b in zip(pairs, svc.intercept_, strict=True):
            alpha = np.r_[svc.dual_coef_[j - 1, owner == i], svc.dual_coef_[i, owner == j]]
            u, v = svc.support_vectors_[(owner == i) | (owner == j)].T
            if self.kernel == "linear":
                f = y * (alpha @ v) + x.T * (alpha @ u)
            else:
                across, up = (np.exp(-np.minimum(svc.gamma * d**2, 200)) for d in (x - u, y - v))
                f = up * alpha @ across.T
            yield i, j, sign * (f + b)

    def support(self) -> Indices:
        return np.asarray(self.estimator.support_, np.intp)

    def margin_scores(self, Q: Floats) -> Floats:
        return np.asarray(self.estimator.decision_function(self.scaled(Q)))
