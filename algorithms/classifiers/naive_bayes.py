"""Gaussian naive Bayes, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

from ..arrays import Floats
from ..models.adapter import ProbabilityAdapter
from ..models.family import Family
from ..models.source import STANDARDISING, Source
from ..standardise import Scaling


@dataclass(eq=False)
class NaiveBayes(ProbabilityAdapter):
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
    family = Family.GAUSSIAN
    wants_standardising = True

    def cost(self, points: int) -> float:
        return 20 * points * self.feature_count

    def prepare(self, X: Floats) -> None:
        self._scaling = Scaling.standardising(X)

    def encoded(self, Q: Floats) -> Floats:
        # GaussianNB adds a share of the widest feature's variance to all, which drowns narrow ones.
        return self._scaling.apply(Q).clip(-1e100, 1e100)

    def build(self) -> Any:
        from sklearn.naive_bayes import GaussianNB

        return GaussianNB()

    def source_for_script(self) -> Source:
        return STANDARDISING + self.source_of_estimator("sklearn.naive_bayes")
