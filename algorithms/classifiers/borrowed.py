"""Classifiers from scikit-learn, which are shown but not stepped through."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np

from ..arrays import Extent, Floats, Indices
from ..geometry.lines import joined
from ..parameters import parameter
from .adapter import Adapter
from .base import Classifier
from .linear import LinearClassifier, Straight, scores

_DECADES = tuple(float(f"{n}e{power}") for power in range(-2, 3) for n in (1, 2, 5))
_STRICTNESS = "Higher fits the training points more closely."
_DEPTH = {"low": 1, "high": 100, "main": True, "stops": tuple(range(1, 16))}


@dataclass(eq=False)
class Logistic(LinearClassifier, Adapter):
    title = "Logistic regression"
    summary = "A straight boundary, with a probability that grows away from it"
    wants_standardising = True

    c: float = parameter(10.0, "C", _STRICTNESS, low=1e-6, high=1e6)

    def build(self) -> Any:
        from sklearn.linear_model import LogisticRegression

        return LogisticRegression(C=self.c, max_iter=300)

    def learn(self, X: Floats, y: Indices) -> None:
        super().learn(X, y)
        self.use(_own_weights(self))

    def probabilities(self, Q: Floats) -> Floats:
        f = scores(Q, self.discriminants)
        odds = np.exp(f - f.max(axis=0))
        return np.asarray(odds / odds.sum(axis=0)).T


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
    c: float = parameter(10.0, "C", _STRICTNESS, low=1e-6, high=1e4)

    def build(self) -> Any:
        from sklearn.svm import SVC

        gamma = self.gamma / self.feature_count
        return SVC(C=self.c, kernel=self.kernel, gamma=gamma, max_iter=500_000)

    def uses(self, name: str) -> bool:
        return name != "gamma" or self.kernel == "rbf"

    def simplest(self) -> Classifier:
        is_line = self.kernel == "linear" and len(self.classes) == 2
        return Straight.like(self, _own_weights(self)) if is_line else self

    def duels(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        """A kernel is a product or a sum over the two axes, so a grid is one matrix product."""
        svc, (middle, unit) = self.estimator, (self.scaling.mean, self.scaling.deviation[0])
        x, y = ((axis[:, None] - m) / unit for axis, m in zip((xs, ys), middle, strict=True))
        owner = np.arange(len(self.classes)).repeat(svc.n_support_)
        sign = 1 if len(self.classes) == 2 else -1  # scikit-learn turns it round for two classes
        for (i, j), b in zip(
            combinations(range(len(self.classes)), 2), svc.intercept_, strict=True
        ):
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


@dataclass(eq=False)
class Tree(Adapter):
    title = "Decision tree"
    summary = "Splits along one feature at a time"

    depth: int = parameter(4, "Depth", "The most splits on the way to an answer.", **_DEPTH)
    seed: int = parameter(0, "Seed", "Chooses between equally good splits.")

    def build(self) -> Any:
        from sklearn.tree import DecisionTreeClassifier

        return DecisionTreeClassifier(max_depth=self.depth, random_state=self.seed)

    def splits(self, extent: Extent) -> Floats:
        tree = self.estimator.tree_

        def cuts(node: int, box: Floats) -> Iterator[Floats]:
            if (axis := tree.feature[node]) < 0 or np.any(box[0] >= box[1]):
                return
            cut = tree.threshold[node] * self.scaling.deviation[axis] + self.scaling.mean[axis]
            low, high, line = box.copy(), box.copy(), box.copy()
            low[1, axis] = high[0, axis] = line[:, axis] = np.clip(cut, *box[:, axis])
            if box[0, axis] < cut < box[1, axis]:
                yield line
            yield from cuts(tree.children_left[node], low)
            yield from cuts(tree.children_right[node], high)

        return joined(cuts(0, np.reshape(extent, (2, 2)).T))


@dataclass(eq=False)
class Forest(Adapter):
    title = "Random forest"
    summary = "Many trees, each grown on a resample, vote"
    most_points = 50_000

    depth: int = parameter(8, "Depth", "Of each tree.", **_DEPTH)
    trees: int = parameter(30, "Trees", "How many vote.", low=1, high=300)
    seed: int = parameter(0, "Seed", "Fixes the resamples.")

    def build(self) -> Any:
        from sklearn.ensemble import RandomForestClassifier

        return RandomForestClassifier(self.trees, max_depth=self.depth, random_state=self.seed)


@dataclass(eq=False)
class NaiveBayes(Adapter):
    title = "Naive Bayes"
    summary = "A Gaussian for each class, with the features taken as independent"
    wants_standardising = True

    def build(self) -> Any:
        from sklearn.naive_bayes import GaussianNB

        return GaussianNB()


@dataclass(eq=False)
class MLP(Adapter):
    title = "Neural network"
    summary = "One hidden layer of tanh units"
    wants_standardising = True
    most_points = 20_000

    units: int = parameter(
        12,
        "Units",
        "In the hidden layer.",
        low=1,
        high=200,
        main=True,
        stops=(1, 2, 3, 4, 6, 8, 12, 16, 24, 32),
    )
    seed: int = parameter(0, "Seed", "Fixes the starting weights.")

    def build(self) -> Any:
        from sklearn.neural_network import MLPClassifier

        options = {"solver": "lbfgs", "alpha": 0.01, "max_iter": 400, "random_state": self.seed}
        return MLPClassifier([self.units], "tanh", **options)


def _own_weights(model: Adapter) -> Floats:
    W = model.scaling.raw_weights(
        np.column_stack([model.estimator.coef_, model.estimator.intercept_])
    )
    return np.vstack([np.zeros_like(W), W]) if len(W) == 1 else W
