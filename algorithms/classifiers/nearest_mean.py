"""The class with the nearest mean wins."""

from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices
from ..models.family import Family
from ..models.linear import LinearClassifier
from ..models.source import Source, call
from ..scatter import class_means


@dataclass(eq=False)
class NearestMean(LinearClassifier):
    """Classify each query as the class whose mean is nearest.

    Attributes
    ----------
    classes : ndarray of shape (classes,)
        The labels, sorted.
    weights : ndarray of shape (features + 1,) or (classes, features + 1)
        (w, b) for two classes; with more, one such row for each class.

    Examples
    --------
    >>> model = NearestMean().fit([[0], [2], [7]], ["a", "a", "b"])
    >>> model.predict([[3.9], [4.1]]).tolist()
    ['a', 'b']
    """

    title = "Nearest mean"
    summary = "The class with the nearest mean wins"
    family = Family.DISTANCE

    def learn(self, X: Floats, y: Indices) -> None:
        self.require_two_classes()
        # Sums far from most of the points would lose digits, and one huge cell can drag the mean.
        centre = X.mean(axis=0).clip(*np.quantile(X, [0.25, 0.75], axis=0))
        means = class_means(X - centre, y)
        self.require_different(means + centre, X)
        self._means = means + centre
        # −½‖x − m‖² = m·x − ½‖m‖² − ½‖x‖², and the last term is the same for every class.
        biases = -np.sum(means * (means / 2 + centre), axis=1)
        self.use(np.column_stack([means, biases]))

    def class_means(self) -> Floats:
        return np.asarray(self._means)

    def distances_to_means(self, Q: Floats) -> Floats:
        return np.asarray(np.linalg.norm(Q[:, None] - self._means, axis=2))

    def source_for_script(self) -> Source:
        return call("sklearn.neighbors.NearestCentroid")
