"""kNN's errors for many k, from one search."""

import numpy as np
from numpy.typing import NDArray

from ..arrays import Floats, Indices
from ..progress import batches
from .distance_rounding import distance_errors
from .neighbour_search import DistinctPoints, nearest
from .voting import may_tie_beyond, vote


def error_rates(
    distinct: DistinctPoints, Q: Floats, y: Indices, ks: Indices, p: int, leave_out: bool
) -> Floats:
    """Return the error rate at each k. With `leave_out`, Q is the training points themselves."""
    skipped = 1 if leave_out else 0  # each query's nearest point is then itself
    ks, back = np.unique(np.minimum(ks, len(distinct.points) - skipped), return_inverse=True)
    reach = int(ks[-1]) + skipped
    table, classes = np.column_stack([Q, y]), distinct.class_count
    repeats = np.ones(len(Q))
    if len(distinct) < 0.9 * len(distinct.points):  # on a lattice, the queries repeat too
        merged = DistinctPoints(table, np.zeros(len(Q), np.intp), 1)
        table, repeats = merged.positions, merged.sizes.astype(float)
    # Queries near each other reach the same parts of the tree, which are then still in the cache.
    rows = np.argsort(table[:, 0])
    wrong, count = np.zeros(len(ks)), reach + 1
    while len(rows):
        count, again = min(count, len(distinct)), []
        for part in batches(len(rows), 500_000 // (count * classes)):
            at = rows[part]
            queries, own = table[at, :-1], table[at, -1].astype(np.intp)
            distances, near = nearest(distinct.tree, queries, count, p)
            errors = distance_errors(queries, distinct.positions, near, distances, p)
            radius = distinct.radius(distances, near, reach)
            is_open = may_tie_beyond(queries, distances, radius) & (count < len(distinct))
            winners = _winners(distinct, distances, errors, near, ks, own if leave_out else None)
            wrong += (winners != own) @ (repeats[at] * ~is_open)
            again.append(at[is_open])
        rows, count = np.concatenate(again), 2 * count
    return np.asarray(wrong[back] / len(Q))


def _winners(
    distinct: DistinctPoints,
    distances: Floats,
    errors: Floats,
    near: Indices,
    ks: Indices,
    left_out: Indices | None,
) -> Indices:
    """Return the winning class as k × queries. Without ties, running totals give every k."""
    winners = np.empty((len(ks), len(near)), np.intp)
    is_plain = (np.diff(distances, axis=1) > errors[:, 1:] + errors[:, :-1]).all(axis=1)
    if len(distinct) < len(distinct.points):
        is_plain &= (distinct.sizes[near] == 1).all(axis=1)
    if is_plain.any():
        voters = near[is_plain] if left_out is None else near[is_plain, 1:]
        classes = distinct.counts.argmax(axis=1).astype(np.int32)
        winners[:, is_plain] = _running_winners(classes[voters.T], ks, distinct.class_count)
    if len(rest := np.flatnonzero(~is_plain)):
        counts = distinct.counts.take(near[rest], axis=0)
        if left_out is not None:
            counts[np.arange(len(rest)), 0, left_out[rest]] -= 1
        totals = counts.sum(axis=2).cumsum(axis=1)
        for index, k in enumerate(ks.tolist()):
            radius = distances[rest, (totals >= k).argmax(axis=1)]
            winners[index, rest] = vote(distances[rest], errors[rest], counts, radius, k)[1]
    return winners


def _running_winners(ranked: NDArray[np.int32], ks: Indices, classes: int) -> Indices:
    """Return the winners as k × queries, from the neighbours' classes as ranks × queries."""
    best = np.full((len(ks), ranked.shape[1]), -1, np.int64)
    for c in range(classes):
        votes = (ranked == c).cumsum(axis=0, dtype=np.int32)
        # Votes first; then the nearest member, as the ranks from which the class has votes.
        nearness = np.count_nonzero(votes, axis=0)
        merit = votes[ks - 1].astype(np.int64) * (len(ranked) + 1) + nearness
        np.maximum(best, merit * classes + c, out=best)
    return best % classes
