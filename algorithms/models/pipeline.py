"""A classifier behind stages that transform its input."""

from collections.abc import Sequence
from typing import Protocol

from ..arrays import Floats, Indices
from ..progress import in_batches
from .base import Classifier


class Stage(Protocol):
    def apply(self, X: Floats) -> Floats: ...


def through(stages: Sequence[Stage], X: Floats) -> Floats:
    for stage in stages:
        X = stage.apply(X)
    return X


class Pipeline(Classifier):
    """Fitted stages and the classifier that was fitted after them, as one classifier."""

    def __init__(self, stages: Sequence[Stage], last: Classifier, feature_count: int) -> None:
        self.stages, self.last = stages, last
        self.classes, self.feature_count = last.classes, feature_count

    def learn(self, X: Floats, y: Indices) -> None:
        self.last.fit(through(self.stages, X), self.classes[y])

    def decide(self, Q: Floats) -> Indices:
        size = 200_000 // self.last.feature_count
        return in_batches(lambda part: self.last.decide(through(self.stages, part)), Q, size)
