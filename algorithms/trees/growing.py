"""Growing the many small trees of a forest or a boosted vote, with little work besides."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ..arrays import Floats, Indices
from ..libraries import load_scikit_learn
from ..models.adapter import quietly
from .voting_tree import VotingTree

SEEDS = 2**31 - 1  # scikit-learn's ensembles draw each tree's seed below this
_CLOSE = 1e-9  # a lead that rounding may have made, where the weights add up to 1
_MOST_SUMS = 2_000_000  # points × features × classes


class Grower:
    """Fits scikit-learn's trees to the same points under one set of weights after another."""

    def __init__(self, codes: Floats, y: Indices, **settings: Any) -> None:
        load_scikit_learn()
        from sklearn.tree import DecisionTreeClassifier

        self.codes, self.y = codes, y
        self._random = np.random.RandomState()  # far quicker to seed again than to make
        self._tree = DecisionTreeClassifier(random_state=self._random, **settings)

    def grow(self, weights: Floats, seed: int) -> VotingTree:
        from sklearn import config_context

        self._random.seed(seed)
        # The checks would take longer than the fit.
        with config_context(skip_parameter_validation=True, assume_finite=True):
            return VotingTree.of(self._tree.fit(self.codes, self.y, weights, check_input=False))


class StumpGrower(Grower):
    """Finds the same stumps from features that are sorted once. Close calls go to scikit-learn."""

    def __init__(self, codes: Floats, y: Indices) -> None:
        super().__init__(codes, y, max_depth=1)
        classes = np.arange(y.max() + 1)
        self._is_sorted = codes.size * len(classes) <= _MOST_SUMS
        if self._is_sorted:
            self._order = np.ascontiguousarray(codes.T.argsort(axis=1))
            self._values = np.take_along_axis(codes.T, self._order, axis=1).astype(float)
            self._is_member = y[self._order] == classes[:, None, None]
            self._is_gap = np.diff(self._values) > 0

    def grow(self, weights: Floats, seed: int) -> VotingTree:
        stump = self._clear_best(weights) if self._is_sorted else None
        with quietly():
            return stump or super().grow(weights, seed)

    def _clear_best(self, weights: Floats) -> VotingTree | None:
        """Return the stump of least Gini impurity, unless it or one of its votes is nearly tied."""
        shares = self._is_member * weights[self._order]  # classes × features × points
        left = shares[..., :-1].cumsum(axis=2)
        right = shares[..., :0:-1].cumsum(axis=2)[..., ::-1]
        purity = (_purity(left) + _purity(right)) * self._is_gap
        feature, gap = divmod(int(purity.argmax()), purity.shape[1])
        low, high = left[:, feature, gap], right[:, feature, gap]
        totals, near_best = np.array([low + high, low, high]), purity[feature, gap] - _CLOSE
        if np.count_nonzero(purity > near_best) > 1 or _purity(totals[0]) > near_best:
            return None
        if np.count_nonzero([low > low.max() - _CLOSE, high > high.max() - _CLOSE]) > 2:
            return None
        threshold = self._values[feature, gap : gap + 2].mean()
        nodes = _StumpNodes(np.array([feature, -2, -2]), np.array([threshold, -2, -2]))
        return VotingTree(nodes, totals / totals.sum(axis=1, keepdims=True))


def _purity(totals: Floats) -> Floats:
    """Return weight × (1 − Gini impurity), given each class's weight along the first axis."""
    return np.asarray(np.square(totals).sum(axis=0) / totals.sum(axis=0))


@dataclass(frozen=True, eq=False)
class _StumpNodes:
    """A root and two leaves, laid out as in scikit-learn's trees."""

    feature: Indices
    threshold: Floats

    node_count = 3
    children_left, children_right = np.array([1, -1, -1]), np.array([2, -1, -1])

    def apply(self, codes: Floats) -> Indices:
        return np.asarray(1 + (codes[:, self.feature[0]].astype(float) > self.threshold[0]))
