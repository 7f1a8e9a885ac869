"""The class with the nearest mean wins."""

from dataclasses import dataclass

from ..arrays import Floats, Indices
from ..models.linear import LinearClassifier, nearest_mean_weights
from ..scatter import class_means


@dataclass(eq=False)
class NearestMean(LinearClassifier):
    title = "Nearest mean"
    summary = "The class with the nearest mean wins"

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        centre = X.mean(axis=0)
        means = class_means(X - centre, y)
        self.require_different(means + centre, X)
        self.use(nearest_mean_weights(means, centre))
