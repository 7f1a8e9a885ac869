"""Nearest neighbours in many dimensions, where a tree rules out nothing.

A matrix product, in single precision where that will do, makes a shortlist, whose distances are
then taken exactly.
"""

import numpy as np

from ..arrays import Floats, Indices
from ..progress import batches

_GROUP = 16  # points; the least of each group is all that needs ranking
_MOST_ROUGH_FEATURES = 5000  # beyond, single precision leaves nearly every distance in doubt


class BruteForce:
    """A search for nearest neighbours that compares each query with every point."""

    def __init__(self, points: Floats) -> None:
        self.points, self._centre = points, points.mean(axis=0)
        self._unit = float(np.ptp(points, axis=0).max()) or 1
        self._type = np.float32 if points.shape[1] <= _MOST_ROUGH_FEATURES else np.float64
        rough, squares = self._rough(points)
        self._groups, self._longest = -(-len(points) // _GROUP), float(squares.max())
        # Times a query with 1 appended, a row gives ‖p‖² − 2·p·q. The padding is out of reach.
        self._table: np.ndarray = np.zeros((self._groups * _GROUP, rough.shape[1]), self._type)
        np.multiply(rough, -2, out=self._table[: len(points)])
        self._table[: len(points), -1], self._table[len(points) :, -1] = squares, 1e38

    def nearest(self, Q: Floats, count: int, p: int, precise: bool) -> tuple[Floats, Indices]:
        """Return the distances and rows of each query's nearest points, nearest first.

        Unless `precise` is set, only the distances that are close to another are exact.
        """
        distances, rows = np.empty((len(Q), count)), np.empty((len(Q), count), np.intp)
        for part in batches(len(Q), max(1_000_000 // len(self.points), 64)):
            queries = Q[part]
            if p == 2:
                query, row, exact = self._euclidean(queries, count, precise)
            else:
                query, row, exact = self._manhattan(queries, count)
            order = np.lexsort((exact, query))
            firsts = query[order].searchsorted(np.arange(len(queries)))
            best = order[firsts[:, None] + np.arange(count)]
            distances[part], rows[part] = exact[best], row[best]
        return distances, rows

    def _rough(self, X: Floats) -> tuple[np.ndarray, np.ndarray]:
        """Return the points centred, scaled and with 1 appended, and their squared lengths."""
        rough: np.ndarray = np.ones((len(X), X.shape[1] + 1), self._type)
        for part in batches(len(X), 50_000 // X.shape[1]):
            rough[part, :-1] = ((X[part] - self._centre) * (1 / self._unit)).clip(-1e12, 1e12)
        return rough, np.einsum("nd,nd->n", rough[:, :-1], rough[:, :-1])

    def _euclidean(self, Q: Floats, count: int, precise: bool) -> tuple[Indices, Indices, Floats]:
        (rough, squares), features = self._rough(Q), Q.shape[1]
        values = (rough @ self._table.T).reshape(len(Q), _GROUP, self._groups)
        least = values.min(axis=1)
        ranked = least if count <= self._groups // 2 else values.reshape(len(Q), -1)
        last = np.partition(ranked, count - 1, axis=1)[:, count - 1]
        # Far outliers round badly, but no neighbour is much longer than the query and its radius.
        radius = np.sqrt((last + squares + _rounding(self._longest, squares, features)).clip(min=0))
        longest = np.minimum(4 * (np.sqrt(squares) + radius) ** 2, self._longest)
        rounding = _rounding(longest, squares, features)
        limit = last + rounding
        query, group = np.divmod(np.flatnonzero(least <= limit[:, None]), self._groups)
        pair, member = np.nonzero(values[query, :, group] <= limit[query, None])
        query, group = query[pair], group[pair]
        found = values[query, member, group].astype(np.float64)
        order = np.lexsort((found, query))
        query, row, found = query[order], (member * self._groups + group)[order], found[order]
        is_close = (np.diff(found) <= rounding[query[1:]]) & (np.diff(query) == 0)
        found = (found + squares[query]).clip(min=0) * self._unit**2
        doubtful = np.flatnonzero(np.r_[is_close, False] | np.r_[False, is_close] | precise)
        for part in batches(len(doubtful), 40_000 // features):
            gaps = self.points.take(row[doubtful[part]], axis=0)
            gaps -= Q.take(query[doubtful[part]], axis=0)
            found[doubtful[part]] = np.einsum("nd,nd->n", gaps, gaps)
        return query, row, np.sqrt(found)

    def _manhattan(self, Q: Floats, count: int) -> tuple[Indices, Indices, Floats]:
        from scipy.spatial.distance import cdist

        distances = cdist(Q, self.points, "cityblock")
        limit = np.partition(distances, count - 1, axis=1)[:, count - 1, None]
        query, row = np.nonzero(distances <= limit)
        return query, row, distances[query, row]


def _rounding(point_squares: Floats | float, query_squares: Floats, features: int) -> Floats:
    """Return twice the largest rounding error in the squared distance of such vectors."""
    lengths = np.sqrt(point_squares) + np.sqrt(query_squares)
    return np.asarray(np.finfo(query_squares.dtype).eps * (features + 8) * lengths**2)
