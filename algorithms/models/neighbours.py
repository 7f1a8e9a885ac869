"""Classifiers in which the nearest training points vote."""

from abc import abstractmethod
from typing import NamedTuple

import numpy as np

from ..accelerated.distance_rounding import tie_margin
from ..accelerated.neighbour_search import DistinctPoints
from ..accelerated.voting import VoteResult
from ..arrays import Floats, Indices
from ..geometry.plane import Plane
from .base import Classifier
from .slices import Sliced

# On a slice, all heights are lowered alike, which keeps their order and widens the gaps between
# distances. So much is left that no distance shrinks, and no rounding error grows, over tenfold.
_SHRINKAGE = 10


class Quota(NamedTuple):
    """A moved threshold: the share of the votes with which one class wins, and without loses."""

    column: int
    share: float


class NeighbourClassifier(Classifier):
    """A vote among the `k_used` points of `distinct` that are nearest to a query times `scales`."""

    k_used: int
    p: int  # the power in the distance
    scales: Floats
    distinct: DistinctPoints
    quota: Quota | None = None

    @abstractmethod
    def count_votes(self, Q: Floats) -> VoteResult: ...

    def decide(self, Q: Floats) -> Indices:
        return self.count_votes(Q).winners

    def tie_margin(self, size: float, distance: float) -> float:
        """Return the most by which two distances may differ and tie, for coordinates this large."""
        return float(tie_margin(size, distance))

    def measures_like(self, other: "NeighbourClassifier") -> bool:
        """Return whether the other model has the same classes and the same distance."""
        is_same = self.p == other.p and np.array_equal(self.scales, other.scales)
        return is_same and np.array_equal(self.classes, other.classes)

    def on_plane(self, plane: Plane) -> Classifier | None:
        is_square = plane.scaled(0, self.scales).is_square and (self.p == 2 or plane.axes)
        return _SlicedNeighbours(self, plane) if is_square else None


class _SlicedNeighbours(NeighbourClassifier, Sliced):
    """Neighbours on a plane whose directions are at right angles, as a search in three dimensions.

    A point's distance from a place on the plane depends only on its foot on the plane and on its
    height above it. The whole model still counts the votes, and so settles the ties.
    """

    last: NeighbourClassifier

    def __init__(self, whole: NeighbourClassifier, plane: Plane) -> None:
        super().__init__(whole, plane)
        self.p, self.k_used, self.quota = whole.p, whole.k_used, whole.quota
        scaled = plane.scaled(0, whole.scales)
        self.scales, (feet, offsets) = scaled.lengths, scaled.feet(whole.distinct.points)
        powers = (np.abs(offsets) ** self.p).sum(axis=1)
        heights = (powers - powers.min() * (1 - _SHRINKAGE**-self.p)) ** (1 / self.p)
        self.distinct = DistinctPoints(
            np.column_stack([feet, heights]), whole.distinct.y, len(self.classes)
        )

    def count_votes(self, Q: Floats) -> VoteResult:
        return self.last.count_votes(self.plane.apply(Q))

    def tie_margin(self, size: float, distance: float) -> float:
        origin = float(np.abs(self.plane.origin * self.last.scales).sum())
        return _SHRINKAGE * self.last.tie_margin(size + origin, _SHRINKAGE * distance)

    def measures_like(self, other: NeighbourClassifier) -> bool:
        is_same = isinstance(other, _SlicedNeighbours) and self.plane.equals(other.plane)
        return is_same and super().measures_like(other)
