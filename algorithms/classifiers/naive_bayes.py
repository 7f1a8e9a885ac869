"""Gaussian naive Bayes, by scikit-learn."""

from dataclasses import dataclass
from typing import Any

from .adapter import Adapter


@dataclass(eq=False)
class NaiveBayes(Adapter):
    title = "Naive Bayes"
    summary = "A Gaussian for each class, with the features taken as independent"
    wants_standardising = True

    def build(self) -> Any:
        from sklearn.naive_bayes import GaussianNB

        return GaussianNB()
