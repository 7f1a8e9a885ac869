"""After a small edit, kNN's answers change only within reach of the points that changed."""

from dataclasses import dataclass

import numpy as np

from ...accelerated.distance_rounding import tie_margin
from ...accelerated.neighbour_search import nearest, search_tree
from ...arrays import Floats, Indices, Mask, largest
from ...classifiers import KNN, Classifier
from ...rows import unchanged_rows
from ..grid import Grid, Image
from .blocks import TILE, Blocks
from .subdivision import fill

_MOST_CHANGES = 400  # beyond this, starting afresh is as quick


@dataclass(frozen=True, eq=False)
class Predictions:
    queries: Floats
    winners: Indices
    reach: Floats | None = None  # kNN: the distance to the k-th neighbour


@dataclass(frozen=True, eq=False)
class Change:
    """What parts a kNN model from an earlier one: the places that points left or came to."""

    model: KNN
    places: Floats

    @classmethod
    def between(cls, old: Classifier, new: Classifier) -> "Change | None":
        """None if the earlier model's answers are of no use."""
        if not (isinstance(old, KNN) and isinstance(new, KNN)):
            return None
        a, b = old.sites, new.sites
        if (old.settings(), old.voters) != (new.settings(), new.voters):
            return None
        if not np.array_equal(old.classes, new.classes):
            return None
        stayed_a, stayed_b = unchanged_rows((a.points, a.y), (b.points, b.y))
        places = np.concatenate([a.points.compress(~stayed_a, 0), b.points.compress(~stayed_b, 0)])
        return cls(new, places) if len(places) <= _MOST_CHANGES else None

    def within(self, points: Floats, reach: Floats) -> Mask:
        """Which points have a change within their reach."""
        if len(self.places) == 0:
            return np.zeros(len(points), bool)
        # The box round the changes rules out most points without a search.
        (x0, y0), (x1, y1) = self.places.min(axis=0), self.places.max(axis=0)
        x, y = points.T
        near: Mask = np.maximum(np.maximum(x0 - x, x - x1), np.maximum(y0 - y, y - y1)) <= reach
        gaps, _ = nearest(search_tree(self.places), points.compress(near, 0), 1, self.model.p)
        near[near] = gaps[:, 0] <= reach[near]
        return near

    def regions(self, grid: Grid, earlier: Image, shades: bool = False) -> Image:
        blocks, sites, k = Blocks(self.model, grid, shades), self.model.sites, self.model.voters
        blocks.image[:] = earlier
        size, (rows, columns) = TILE, blocks.tiles(TILE)
        while True:
            centres = blocks.centres(rows, columns, size)
            reach = sites.reach(*nearest(sites.tree, centres, min(k, len(sites)), self.model.p), k)
            touched = self.within(centres, reach + blocks.margin(size))
            rows, columns = rows[touched], columns[touched]
            if size <= 16 or len(rows) > 60 or len(rows) == 0:
                break
            rows, columns = blocks.quarters(rows, columns, size)
            size //= 2
        fill(blocks, rows, columns, size)
        return blocks.image

    def predictions(self, Q: Floats, earlier: Predictions) -> Predictions:
        assert earlier.reach is not None
        was, still = unchanged_rows((earlier.queries,), (Q,))
        winners, reach = np.empty(len(Q), np.intp), np.zeros(len(Q))
        winners[still], reach[still] = earlier.winners[was], earlier.reach[was]
        places = Q * self.model.stretch
        safe_reach = reach + 2 * tie_margin(largest(places) * Q.shape[1], reach)
        stale = ~still | self.within(places, safe_reach)
        poll = self.model.poll(Q.compress(stale, axis=0))
        winners[stale], reach[stale] = poll.winners, poll.reach
        return Predictions(Q, winners, reach)


def predictions(model: Classifier, Q: Floats) -> Predictions:
    if isinstance(model, KNN):
        poll = model.poll(Q)
        return Predictions(Q, poll.winners, poll.reach)
    return Predictions(Q, model.decide(Q))
