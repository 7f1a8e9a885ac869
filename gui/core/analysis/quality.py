"""Precision, recall and ROC curves of a fit: on the test rows, or else on the training rows."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from algorithms.arrays import Indices, Mask
from algorithms.evaluation.roc import Outcomes, Roc
from algorithms.models.scoring import has_scores, score_for

from .result import Fitted


def positive_class(known: Sequence[int], chosen: int | None) -> int:
    """Return the chosen class if it is one of the model's, and otherwise the model's last."""
    return chosen if chosen is not None and chosen in known else known[-1]


@dataclass(frozen=True, eq=False)
class Quality:
    """The measures of one fit, for any one class against the rest."""

    fitted: Fitted
    predicted: Indices  # for each of the sample's rows
    is_test: bool

    @classmethod
    def of(cls, fitted: Fitted, predicted: Indices) -> "Quality":
        return cls(fitted, predicted, bool(fitted.sample.test.any()))

    @property
    def rows(self) -> Mask:
        return np.asarray(self.fitted.sample.test == self.is_test)

    def outcomes(self, positive: int) -> Outcomes:
        y = self.fitted.sample.y[self.rows]
        return Outcomes.of(y == positive, self.predicted[self.rows] == positive)

    def roc(self, positive: int) -> Roc | None:
        """Return the curve, unless scores, positive rows or negative rows are lacking."""
        core, is_positive = self.fitted.core, self.fitted.sample.y[self.rows] == positive
        if not (has_scores(type(core)) and positive in core.classes):
            return None
        if is_positive.all() or not is_positive.any():
            return None
        column = int(core.classes.searchsorted(positive))
        return Roc.of(score_for(core, self.fitted.sample_scores[self.rows], column), is_positive)

    def measures(self, positive: int | None) -> dict[str, float | None]:
        """Return precision, recall and F1 for a class, or for None their means over the classes."""
        if positive is not None:
            found = self.outcomes(positive)
            return {"precision": found.precision, "recall": found.recall, "f1": found.f1}
        present = np.union1d(self.fitted.sample.y[self.rows], self.predicted[self.rows])
        each = [self.measures(c) for c in present.tolist()]
        return {name: float(np.mean([it[name] or 0 for it in each])) for name in each[0]}

    def auc(self, positive: int | None) -> float | None:
        """Return the AUC for a class, or for None its mean over the classes that have a curve."""
        classes = self.fitted.core.classes.tolist() if positive is None else [positive]
        areas = [roc.auc for c in classes if (roc := self.roc(c))]
        return float(np.mean(areas)) if areas else None
