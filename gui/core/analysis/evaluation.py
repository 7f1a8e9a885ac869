"""A classifier's errors on any number of features, without a picture."""

from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Indices
from gui.core.document.document import Pane

from .pipeline import Fitted, Sample, fit


@dataclass(frozen=True, eq=False)
class Evaluation:
    sample: Sample
    fitted: Fitted
    predicted: Indices  # for the sample's rows

    @classmethod
    def of(cls, sample: Sample, pane: Pane) -> "Evaluation":
        fitted = fit(sample, pane)
        return cls(sample, fitted, fitted.predict(sample.X))

    @property
    def training_score(self) -> tuple[int, int]:
        """How many training rows are right, and of how many."""
        table = self.confusion(test=False)
        return int(table.trace()), int(table.sum())

    def confusion(self, test: bool) -> Indices:
        return confusion(self.sample, self.predicted, test)


def confusion(sample: Sample, predicted: Indices, test: bool) -> Indices:
    """Counts of the test or the training rows: true class down, predicted class across."""
    classes = len(sample.dataset.classes)
    cells = (sample.y * classes + predicted)[sample.test == test]
    return np.bincount(cells, minlength=classes**2).reshape(classes, classes)


def for_every_row(sample: Sample, predicted: Indices) -> Indices:
    """−1 where a row was left out."""
    spread = np.full(len(sample.dataset), -1)
    spread[sample.rows] = predicted
    return spread
