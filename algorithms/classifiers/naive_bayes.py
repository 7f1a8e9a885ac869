"""Gaussian naive Bayes, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

from ..arrays import Floats
from ..models.adapter import Adapter
from ..standardise import Scaling


@dataclass(eq=False)
class NaiveBayes(Adapter):
    title = "Naive Bayes"
    summary = "A Gaussian for each class, with the features taken as independent"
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
