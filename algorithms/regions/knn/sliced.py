"""kNN on a plane through many features, as a search in three dimensions.

A point's distance from a place on the plane depends only on its foot on the plane and on its height
above it.
"""

import numpy as np

from ...accelerated.neighbour_search import DistinctPoints
from ...accelerated.voting import VoteResult
from ...arrays import Floats
from ...classifiers import KNN
from ...geometry.plane import Plane

# All heights are lowered alike, which keeps their order and widens the gaps between distances. So
# much is left that no distance shrinks, and no rounding error grows, more than tenfold.
_SHRINKAGE = 10


class SlicedKNN(KNN):
    """A kNN model of many features that takes places on a plane, and settles ties as before."""

    def __init__(self, whole: KNN, plane: Plane) -> None:
        super().__init__(whole.k, whole.metric)
        self.whole, self.plane = whole, plane
        self.classes, self.feature_count = whole.classes, 2
        self.p, self.k_used = whole.p, whole.k_used
        scaled = plane.scaled(0, whole.scales)
        self.scales, (feet, offsets) = scaled.lengths, scaled.feet(whole.distinct.points)
        powers = (np.abs(offsets) ** self.p).sum(axis=1)
        heights = (powers - powers.min() * (1 - _SHRINKAGE**-self.p)) ** (1 / self.p)
        self.distinct = DistinctPoints(
            np.column_stack([feet, heights]), whole.distinct.y, len(self.classes)
        )

    @staticmethod
    def suits(whole: KNN, plane: Plane) -> bool:
        """Return whether the plane's directions are at right angles, in the model's distance."""
        return plane.scaled(0, whole.scales).is_square and (whole.p == 2 or bool(plane.axes))

    def count_votes(self, Q: Floats) -> VoteResult:
        return self.whole.count_votes(self.plane.apply(Q))

    def tie_margin(self, size: float, distance: float) -> float:
        origin = float(np.abs(self.plane.origin * self.whole.scales).sum())
        return _SHRINKAGE * self.whole.tie_margin(size + origin, _SHRINKAGE * distance)
