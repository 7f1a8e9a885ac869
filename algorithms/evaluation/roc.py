"""How well a score separates one class from the rest, at one threshold and at all of them."""

from dataclasses import dataclass
from itertools import count

import numpy as np

from ..arrays import Floats, Indices, Mask


@dataclass(frozen=True)
class Outcomes:
    """The four counts for one positive class. A share of no points at all is None."""

    true_positives: int
    false_positives: int
    false_negatives: int
    true_negatives: int

    @classmethod
    def of(cls, is_positive: Mask, is_called_positive: Mask) -> "Outcomes":
        cells = np.where(is_called_positive, 0, 2) + np.where(is_positive, 0, 1)
        return cls(*np.bincount(cells, minlength=4).tolist())

    @property
    def precision(self) -> float | None:
        return _share(self.true_positives, self.false_positives)

    @property
    def recall(self) -> float | None:
        return _share(self.true_positives, self.false_negatives)

    @property
    def false_positive_rate(self) -> float | None:
        return _share(self.false_positives, self.true_negatives)

    @property
    def f1(self) -> float | None:
        """The harmonic mean of precision and recall."""
        return _share(2 * self.true_positives, self.false_positives + self.false_negatives)


def _share(part: int, rest: int) -> float | None:
    return part / (part + rest) if part + rest else None


@dataclass(frozen=True, eq=False)
class Roc:
    """The counts as the threshold falls past each distinct score, from above them all.

    Points with equal scores turn positive together. Both kinds of point must be present.

    >>> Roc.of(np.array([0.1, 0.4, 0.4, 0.8]), np.array([False, True, False, True])).auc
    0.875
    """

    scores: Floats  # distinct, the highest first
    true_positives: Indices  # one more than the scores: the first is 0
    false_positives: Indices

    @classmethod
    def of(cls, scores: Floats, is_positive: Mask) -> "Roc":
        distinct, ranks = np.unique(-scores, return_inverse=True)
        true, false = (
            np.bincount(ranks[rows] + 1, minlength=len(distinct) + 1).cumsum()
            for rows in (is_positive, ~is_positive)
        )
        return cls(-distinct, true, false)

    @property
    def recall(self) -> Floats:
        return np.asarray(self.true_positives / self.true_positives[-1])

    @property
    def false_positive_rate(self) -> Floats:
        return np.asarray(self.false_positives / self.false_positives[-1])

    @property
    def precision(self) -> Floats:
        """The precision at each threshold; by convention 1 where nothing is called positive."""
        true, false = self.true_positives[1:], self.false_positives[1:]
        return np.append(1.0, true / (true + false))

    @property
    def auc(self) -> float:
        """The area under the curve: the chance that a positive point outscores a negative one."""
        heights = (self.recall[1:] + self.recall[:-1]) / 2
        return float(np.diff(self.false_positive_rate) @ heights)

    @property
    def average_precision(self) -> float:
        return float(np.diff(self.recall) @ self.precision[1:])

    def costs(self, false_positive: float, false_negative: float) -> Floats:
        """Return the total cost of the mistakes at each threshold."""
        missed = self.true_positives[-1] - self.true_positives
        return np.asarray(false_positive * self.false_positives + false_negative * missed, float)

    def threshold(self, at: int, is_probability: bool) -> float:
        """Return a short number that makes just the first `at` distinct scores positive."""
        highest, lowest = float(self.scores[0]), float(self.scores[-1])
        room = (highest - lowest) / 10 or abs(highest) or 1
        top, bottom = highest + room, lowest - room
        if is_probability:
            top, bottom = 1.0 if highest < 1 else 1.02, 0.0
        high = float(self.scores[at - 1]) if at > 0 else top
        low = float(self.scores[at]) if at < len(self.scores) else bottom
        return _short_number_between(low, high)


def _short_number_between(low: float, high: float) -> float:
    """Return a number of few digits in the middle half of the gap, clear of any rounding."""
    middle, reach = (low + high) / 2, (high - low) / 4
    if not low < middle < high:
        return high
    roundings = (float(f"{middle:.{digits}g}") for digits in count(1))
    return next(it for it in roundings if abs(it - middle) <= reach)
