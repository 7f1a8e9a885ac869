"""A fitted classifier whose threshold for one class has been moved."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from ..accelerated.voting import VoteResult
from ..arrays import Floats, Indices
from ..errors import Refusal
from ..progress import in_batches
from .abilities import ScoresGrids
from .base import Classifier
from .linear import FixedLinear, LinearClassifier
from .neighbours import NeighbourClassifier, Quota
from .scoring import class_scores, has_probabilities, has_scores, score_for


class Thresholded(Classifier):
    """Predict the positive class wherever its score reaches a threshold.

    The score is the class's probability, or else the lead of its raw score over the best other
    class's. Below the threshold, the best of the other classes wins.

    Parameters
    ----------
    model : Classifier
        A fitted classifier that has scores.
    positive : label
        One of the model's classes.
    threshold : float
        The least score that counts as positive.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.

    Examples
    --------
    >>> from algorithms import KNN
    >>> model = KNN(k=3).fit([[0], [1], [2], [9]], ["a", "a", "b", "b"])
    >>> Thresholded(model, positive="b", threshold=0.3).predict([[0]]).tolist()
    ['b']
    """

    title = "Thresholded"

    def __init__(self, model: Classifier, positive: Any, threshold: float) -> None:
        model.require_fitted()
        if not has_scores(type(model)):
            raise Refusal(f"{model.title} has no scores, so it has no threshold to move.")
        if positive not in model.classes.tolist():
            raise Refusal(f"The model has no class {positive!r}.")
        self.model, self.positive, self.threshold = model, positive, threshold
        self.classes, self.feature_count = model.classes, model.feature_count
        self._column = model.classes.tolist().index(positive)

    def learn(self, X: Floats, y: Indices) -> None:
        self.model.fit(X, self.classes[y])
        self._column = self.classes.tolist().index(self.positive)

    def decide(self, Q: Floats) -> Indices:
        return in_batches(self._decide, Q, 8192) if len(Q) else np.empty(0, np.intp)

    def _decide(self, Q: Floats) -> Indices:
        return self._winners(class_scores(self.model, Q), lambda: self.model.decide(Q))

    def _winners(self, scores: Floats, own_winners: Callable[[], Indices]) -> Indices:
        positive = self._column
        is_positive = score_for(self.model, scores, positive) >= self.threshold
        others = np.where(np.arange(len(self.classes)) == positive, -np.inf, scores).argmax(axis=1)
        if len(self.classes) > 2:  # the model settles ties between the others by its own rule
            own = own_winners()
            others = np.where(own == positive, others, own)
        return np.asarray(np.where(is_positive, positive, others))

    def simplest(self) -> Classifier:
        """Return an equal classifier that has quick regions, if there is one."""
        model, level = self.model.simplest(), self.threshold
        if isinstance(model, NeighbourClassifier):
            return _ByVotes(model, self.positive, level)
        if len(self.classes) > 2:
            return self
        if has_probabilities(self.model):
            if not (isinstance(model, LinearClassifier) and 0 < level < 1):
                return self
            level = float(np.log(level / (1 - level)))  # the logistic function's inverse
        if isinstance(model, LinearClassifier):
            W, ties = model.discriminants.copy(), np.zeros_like(model.discriminants)
            W[self._column, -1] -= level
            ties[self._column, -1] = 1
            line = FixedLinear.like(model, W)
            line.tie_breakers = ties
            return line
        return _OnGrids(model, self.positive, level) if isinstance(model, ScoresGrids) else self


class _OnGrids(Thresholded):
    def pairwise_scores(self, xs: Floats, ys: Floats) -> Iterator[tuple[int, int, Floats]]:
        assert isinstance(self.model, ScoresGrids)
        level = self.threshold if self._column == 1 else -self.threshold
        for first, second, f in self.model.pairwise_scores(xs, ys):
            yield first, second, f - level


class _ByVotes(NeighbourClassifier, Thresholded):
    model: NeighbourClassifier

    def __init__(self, model: NeighbourClassifier, positive: Any, threshold: float) -> None:
        super().__init__(model, positive, threshold)
        self.k_used, self.p, self.scales = model.k_used, model.p, model.scales
        self.distinct, self.quota = model.distinct, Quota(self._column, threshold)

    def count_votes(self, Q: Floats) -> VoteResult:
        plain = self.model.count_votes(Q)
        winners = self._winners(plain.votes / self.k_used, lambda: plain.winners)
        return replace(plain, winners=winners)
