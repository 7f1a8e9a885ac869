"""Updates kNN's answers after a small edit, only near the points that changed."""

from dataclasses import dataclass

import numpy as np

from ...accelerated.distance_rounding import tie_margin
from ...accelerated.neighbour_search import nearest, search_tree
from ...arrays import Floats, Indices, Mask, largest
from ...classifiers import Classifier
from ...models.neighbours import NeighbourClassifier
from ...rows import unchanged_rows
from ..grid import Grid, Image
from .blocks import TILE, Blocks
from .subdivision import fill

_MOST_CHANGES = 400  # beyond this, starting afresh is as quick
_MOST_PAIRS = 1000  # of a changed place and a voter, to be compared in each block


@dataclass(frozen=True, eq=False)
class Predictions:
    """A model's class at each of some queries."""

    queries: Floats
    winners: Indices
    radius: Floats | None = None  # kNN: the distance to the k-th neighbour


@dataclass(frozen=True, eq=False)
class PointChanges:
    """The places at which a kNN model has gained or lost points since an earlier one."""

    model: NeighbourClassifier
    places: Floats

    @classmethod
    def between(cls, old: Classifier, new: Classifier) -> "PointChanges | None":
        """Return the change between two models, or None if the earlier answers are of no use."""
        if not (isinstance(old, NeighbourClassifier) and isinstance(new, NeighbourClassifier)):
            return None
        a, b = old.distinct, new.distinct
        if (old.k_used, old.quota) != (new.k_used, new.quota) or not new.measures_like(old):
            return None
        stayed_a, stayed_b = unchanged_rows((a.points, a.y), (b.points, b.y))
        places = np.concatenate([a.points.compress(~stayed_a, 0), b.points.compress(~stayed_b, 0)])
        return cls(new, places) if len(places) <= _MOST_CHANGES else None

    def within(self, points: Floats, radius: Floats) -> Mask:
        """Mark the points that have a changed place within their radius."""
        if len(self.places) == 0:
            return np.zeros(len(points), bool)
        # The box round the changes rules out most points without a search.
        near = np.ones(len(points), bool)
        for x, changed in zip(points.T[:2], self.places.T, strict=False):
            near &= np.maximum(changed.min() - x, x - changed.max()) <= radius
        gaps, _ = nearest(search_tree(self.places), points.compress(near, 0), 1, self.model.p)
        near[near] = gaps[:, 0] <= radius[near]
        return near

    def regions(
        self, grid: Grid, image: Image, shades: Image | None = None
    ) -> tuple[Image, Image | None]:
        """Return the new classes and shades, repainting only what the change can affect."""
        blocks = Blocks(self.model, grid, shades is not None)
        blocks.image[:] = blocks.outcomes.joined(image, shades)
        size, (rows, columns) = TILE, blocks.tiles(TILE)
        while True:
            touched = self._touches(blocks, blocks.centres(rows, columns, size), size)
            rows, columns = rows[touched], columns[touched]
            if size <= 16 or len(rows) > 60 or len(rows) == 0:
                break
            rows, columns = blocks.quarters(rows, columns, size)
            size //= 2
        fill(blocks, rows, columns, size)
        return blocks.outcomes.parted(blocks.image)

    def _touches(self, blocks: Blocks, centres: Floats, size: int) -> Mask:
        """Mark the blocks in which a changed place may be among some pixel's nearest."""
        distinct, k = self.model.distinct, self.model.k_used
        distances, near = nearest(distinct.tree, centres, min(k, len(distinct)), self.model.p)
        touched = self.within(centres, distinct.radius(distances, near, k) + blocks.margin(size))
        if self.model.p == 2 and len(self.places) * k <= _MOST_PAIRS:
            voters = distinct.positions.take(near[touched], axis=0)
            behind = blocks.stay_farther(centres[touched], self.places[None], voters, size)
            touched[touched] = ~behind.all(axis=(0, 1))
        return touched

    def predictions(self, Q: Floats, earlier: Predictions) -> Predictions:
        """Return the new model's predictions, reusing those that the change cannot affect."""
        assert earlier.radius is not None
        was, still = unchanged_rows((earlier.queries,), (Q,))
        winners, radius = np.empty(len(Q), np.intp), np.zeros(len(Q))
        winners[still], radius[still] = earlier.winners[was], earlier.radius[was]
        places = Q * self.model.scales
        safe_radius = radius + 2 * tie_margin(largest(places) * Q.shape[1], radius)
        stale = ~still | self.within(places, safe_radius)
        result = self.model.count_votes(Q.compress(stale, axis=0))
        winners[stale], radius[stale] = result.winners, result.radius
        return Predictions(Q, winners, radius)


def predictions(model: Classifier, Q: Floats) -> Predictions:
    """Return a model's predictions, with the radii that a later update needs for kNN."""
    if isinstance(model, NeighbourClassifier):
        result = model.count_votes(Q)
        return Predictions(Q, result.winners, result.radius)
    return Predictions(Q, model.decide(Q))
