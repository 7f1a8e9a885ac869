"""kNN's vote for many queries at once, with ties that neither row order nor rounding decides."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from ..arrays import Floats, Indices, Mask
from ..progress import batches
from .brute_force import BruteForce
from .distance_rounding import distance_errors, tie_margin
from .neighbour_search import DistinctPoints, nearest


@dataclass(frozen=True)
class VoteResult:
    """The votes, the winning class and the neighbourhood's radius at each query."""

    votes: Floats  # queries × classes
    winners: Indices
    radius: Floats  # the distance to the k-th nearest point


@dataclass(frozen=True)
class Voters:
    """The points that vote on one query, nearest first."""

    rows: Indices
    distances: Floats
    shares: Floats  # 1, or less for those tied at the k-th distance


def vote_on_queries(distinct: DistinctPoints, Q: Floats, k: int, p: int) -> VoteResult:
    """Return the result of the vote among the k nearest points at each query."""
    votes = np.empty((len(Q), distinct.class_count))
    winners, radius = np.empty(len(Q), np.intp), np.empty(len(Q))
    for at, distances, errors, near, kth in _neighbourhoods(distinct, Q, k, p):
        votes[at], winners[at] = vote(distances, errors, distinct.counts.take(near, axis=0), kth, k)
        if isinstance(distinct.tree, BruteForce):  # whose distances serve only to rank the points
            last = near[np.arange(len(at)), (distances == kth[:, None]).argmax(axis=1)]
            kth = np.linalg.norm(distinct.positions[last] - Q[at], p, axis=1)
        radius[at] = kth
    return VoteResult(votes, winners, radius)


def possible_winners(distinct: DistinctPoints, Q: Floats, k: int, p: int) -> Mask:
    """Mark the classes that no other outvotes, for some choice among equally far neighbours."""
    possible = np.empty((len(Q), distinct.class_count), bool)
    for at, distances, errors, near, radius in _neighbourhoods(distinct, Q, k, p):
        counts = distinct.counts.take(near, axis=0)
        inside, on_edge = _inside_and_on_edge(distances, errors, radius)
        sure = np.einsum("qs,qsc->cq", inside.astype(np.intp), counts)
        offered = np.einsum("qs,qsc->cq", on_edge.astype(np.intp), counts)
        for c in range(distinct.class_count):
            # The class takes all the votes that it can. The rest must fit in without passing it.
            best = sure[c] + np.minimum(offered[c], k - sure.sum(axis=0))
            fits = np.minimum(sure + offered, best).sum(axis=0) >= k
            possible[at, c] = fits & (sure.max(axis=0) <= best)
    return possible


def _neighbourhoods(
    distinct: DistinctPoints, Q: Floats, k: int, p: int
) -> Iterator[tuple[Indices, Floats, Floats, Indices, Floats]]:
    """Yield rows of Q, their neighbours' distances, errors and positions, and the k-th distance.

    A row may come again with more neighbours, and its last coming counts.
    """
    rows, count = np.arange(len(Q)), k + 1
    while len(rows):  # fetch more neighbours wherever a tie at the k-th distance may go on
        count, again = min(count, len(distinct)), []
        for part in batches(len(rows), 200_000 // (count * distinct.class_count)):
            at = rows[part]
            queries = Q.take(at, axis=0)
            distances, near = nearest(distinct.tree, queries, count, p, precise=False)
            radius = distinct.radius(distances, near, k)
            errors = distance_errors(queries, distinct.positions, near, distances, p)
            yield at, distances, errors, near, radius
            again.append(at[may_tie_beyond(queries, distances, radius)])
        rows = np.concatenate(again) if count < len(distinct) else rows[:0]
        count *= 2


def find_voters(distinct: DistinctPoints, query: Floats, k: int, p: int) -> Voters:
    """Return the k nearest points of one query, and all the points that tie with the k-th."""
    Q, count = query[None], k
    while True:
        count = min(2 * count, len(distinct.points))
        distances, rows = nearest(distinct.point_tree, Q, count, p)
        radius = distances[:, k - 1]
        if count == len(distinct.points) or not may_tie_beyond(Q, distances, radius)[0]:
            break
    errors = distance_errors(Q, distinct.points, rows, distances, p)
    inside, on_edge = _inside_and_on_edge(distances, errors, radius)
    shares = np.where(on_edge, (k - inside.sum()) / on_edge.sum(), 1.0)
    is_voter = inside | on_edge
    return Voters(rows[is_voter], distances[is_voter], shares[is_voter])


def may_tie_beyond(Q: Floats, distances: Floats, radius: Floats) -> Mask:
    """Mark the queries for which a point beyond these neighbours may tie with the k-th."""
    return np.asarray(distances[:, -1] <= radius + tie_margin(np.abs(Q).sum(axis=1), radius))


def _inside_and_on_edge(distances: Floats, errors: Floats, radius: Floats) -> tuple[Mask, Mask]:
    """Mark the neighbours that are nearer than the k-th, and those that are as far."""
    gaps = distances - radius[:, None]
    if errors.any():
        errors = errors + (errors * (gaps == 0)).max(axis=1, keepdims=True)
    return gaps < -errors, np.abs(gaps) <= errors


def vote(
    distances: Floats, errors: Floats, counts: Indices, radius: Floats, k: int
) -> tuple[Floats, Indices]:
    """Return each query's votes and winner, from its neighbours' distances and class counts."""
    inside, on_edge = _inside_and_on_edge(distances, errors, radius)
    whole = np.einsum("qs,qsc->cq", inside.astype(np.intp), counts)
    shared = np.einsum("qs,qsc->cq", on_edge.astype(np.intp), counts)

    # Points tied at the k-th distance share the votes that are left. Counting in parts of a vote
    # keeps the comparison exact.
    parts = shared.sum(axis=0)
    votes = np.ascontiguousarray(whole * parts + shared * (k - whole.sum(axis=0)))
    leads = votes == votes.max(axis=0)

    # A tied vote goes to the class with the nearest member, and then to the first class.
    tied = np.flatnonzero(leads.sum(axis=0) > 1)
    members = (counts[tied] > 0) & leads.T[tied, None]
    least = np.where(members.any(axis=2), distances[tied], np.inf).min(axis=1)
    _, as_near = _inside_and_on_edge(distances[tied], errors[tied], least)
    leads[:, tied] = (members & as_near[..., None]).any(axis=1).T
    return (votes / parts).T, leads.argmax(axis=0)
